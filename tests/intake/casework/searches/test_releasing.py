import hashlib
from datetime import date
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from directive.engine.reconcile import Disposition
from foia import storage
from foia.audit.models import Event
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.decisions.actions import override, uphold
from intake.casework.searches.actions.files import add_production_files, review_file
from intake.casework.searches.actions.releasing import release
from intake.casework.searches.actions.withdrawing import recall, withdraw_file
from intake.casework.searches.bundle import released_files
from intake.casework.searches.file_names import public_name, safe_name
from intake.casework.searches.models import FileStatus, Release
from priors.actions import change_prior, lift, restrict
from priors.models import Prior
from tests.support.cases import partial_case, proposed_case
from tests.support.closing import (
    attach,
    close_now,
    closed,
    confirmed,
    marina_case,
    marina_emails,
    outgoing,
    priors_of,
    record,
    released,
    searched,
    zip_bytes,
)
from tests.support.request_files import word


def contents(case, number=None):
    if not released_files(case, number):
        return {}
    archive = ZipFile(BytesIO(zip_bytes(case, number)))
    return {name: archive.read(name) for name in archive.namelist() if name != "MANIFEST.txt"}


@pytest.fixture
def search(officer):
    return record(confirmed(marina_case(), officer).searches.get(), officer)


def test_only_releasable_files_go_out_or_join_the_production(search, officer):
    for status in FileStatus:
        file = attach(search.case, officer, f"{status}.pdf", status.encode(), search, status)
    released(search.case, officer)
    assert set(contents(search.case)) == {"whole.pdf", "redacted.pdf"}
    with pytest.raises(RefusedError, match=r"Review unreviewed\.pdf"):
        close_now(search.case, officer)
    review_file(search.files.get(status=FileStatus.UNREVIEWED), file.status, search, actor=officer)
    close_now(search.case, officer, exemptions=["Privacy"])
    assert contents(closed(marina_case(), officer)) == {"whole.pdf": b"whole", "redacted.pdf": b"redacted"}


def test_the_same_upload_again_is_one_file_with_the_later_review(search, officer):
    for status in (FileStatus.WHOLE, FileStatus.WITHHELD, FileStatus.UNREVIEWED):
        attach(search.case, officer, search=search, status=status)
    assert search.files.get().status == FileStatus.WITHHELD


def test_instalments_say_who_received_what(search, officer):
    case = search.case
    for number in (1, 2):
        Case.objects.update(requester_email=f"address{number}@example.org")
        attach(case, officer, f"{number}.pdf", bytes([number]), search)
        released(case, officer)
    with pytest.raises(RefusedError, match="Nothing is ready"):
        released(case, officer)
    close_now(case, officer)
    assert [one.recipient for one in case.releases.all()] == ["address1@example.org", "address2@example.org"]
    assert (list(contents(case, 2)), list(contents(case))) == (["2.pdf"], ["1.pdf", "2.pdf"])
    assert priors_of(case)[0].production.files.count() == 2


def test_every_copy_matches_the_upload(search, officer, signed_in):
    upload, client = word("Minutes"), signed_in(officer)
    file = attach(search.case, officer, "minutes.docx", upload, search)
    close_now(search.case, officer)
    [prior] = priors_of(search.case)
    archive = ZipFile(BytesIO(client.get(reverse("release_zip", args=[search.case])).getvalue()))
    assert {
        client.get(reverse("case_file", args=[search.case, file.pk])).getvalue(),
        client.get(reverse("production_file", args=[prior.pk, prior.production.files.get().pk])).getvalue(),
        archive.read("minutes.docx"),
    } == {upload}
    assert f"{hashlib.sha256(upload).hexdigest()}  minutes.docx\n" in archive.read("MANIFEST.txt").decode()


def test_a_re_release_names_no_earlier_requester(officer):
    first = proposed_case(marina_emails(), requester_name="Odile Farrant", subject="Farrant's request")
    closed(first, officer, {"Odile_Farrant - emails.pdf": b"emails"})
    again = closed(marina_case(), officer)
    assert zip_bytes(again) == zip_bytes(first)
    assert b"Farrant" not in zip_bytes(again)
    assert "Farrant" not in str(priors_of(first)[0].snapshot())


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("../../etc/passwd", "passwd"),
        ("C:\\scans\\a:b\u202e\n.pdf", "a_b .pdf"),
        ("..", "file"),
        ("nul.txt", "_nul.txt"),
        ("é" * 200 + ".pdf", "é" * 90 + ".pdf"),
        ("FARRANT, Odile 2.pdf", "2.pdf"),
        ("OdileFarrant.pdf", "file.pdf"),
        ("to o.f@example.org.eml", "to.eml"),
        ("crocodile.pdf", "crocodile.pdf"),
    ],
)
def test_the_name_a_file_goes_out_under(given, sent):
    case = Case(requester_name="Odile Farrant", requester_email="o.f@example.org")
    assert public_name(safe_name(given), case) == sent


def test_files_of_one_name_all_survive_in_the_zip(search, officer):
    for number, name in enumerate(["a.pdf", "A.pdf", "a.pdf", "manifest.txt"]):
        attach(search.case, officer, name, bytes([number]), search)
    released(search.case, officer)
    assert sorted(contents(search.case).values()) == [b"\0", b"\1", b"\2", b"\3"]
    assert len({name.casefold() for name in contents(search.case)} - {"manifest.txt"}) == 4


def test_a_file_added_after_the_page_was_drawn_does_not_slip_out(search, officer, colleague):
    attach(search.case, officer, search=search)
    shown = outgoing(search.case).token
    attach(search.case, colleague, "other.pdf", b"other", search)
    with pytest.raises(RefusedError, match="changed while"):
        release(search.case, shown, actor=officer)


@pytest.mark.parametrize("reason", ["recalled", "under_appeal", "reopened", "requester_only", "narrowed"])
def test_reusability_is_checked_at_the_moment_of_release(officer, reason):
    case, production = confirmed(proposed_case(), officer), Prior.objects.get(reference="P-001").production
    restrict(production, reason, actor=officer)
    for send in (released, close_now):
        with pytest.raises(RefusedError, match="P-001 cannot be reused"):
            send(case, officer)
    assert not Release.objects.exists()
    lift(production, reason, actor=None)
    assert close_now(case, officer).outcome == "released_in_full"


def test_a_prior_whose_scope_shrank_does_not_go_out(officer):
    case, prior = confirmed(proposed_case(), officer), Prior.objects.get(reference="P-001")
    change_prior(prior, prior.entry().model_copy(update={"search_cutoff": date(2023, 6, 30)}), actor=None)
    with pytest.raises(RefusedError, match="scope of P-001"):
        close_now(case, officer)


def test_an_overlapping_recall_since_the_decision_stops_the_release(officer):
    one, other = confirmed(marina_case(), officer), confirmed(marina_case(), officer)
    closed(one, officer)
    again = confirmed(marina_case(), officer)
    recall(priors_of(closed(other, officer))[0].production, "Unredacted names", actor=officer)
    with pytest.raises(RefusedError, match="which was recalled"):
        close_now(again, officer)


def test_an_upheld_override_sends_a_narrowed_production_but_not_past_a_new_bar(officer, supervisor):
    first = searched(confirmed(marina_case(), officer), officer, narrowed_to="benzene")
    close_now(first, officer)
    cases = [marina_case(), marina_case()]
    for case in cases:
        decision = override(
            case, case.proposal_id, Disposition.DUPLICATE, priors_of(first), "Same keyword", actor=officer
        )
        uphold(decision, "", actor=supervisor)
    assert zip_bytes(closed(cases[0], officer)) == zip_bytes(first)
    recall(priors_of(first)[0].production, "Unredacted names", actor=officer)
    with pytest.raises(RefusedError, match="recalled"):
        close_now(cases[1], officer)
    assert contents(cases[0]) == {}


@pytest.mark.parametrize(
    ("damage", "fault"),
    [(lambda path: path.unlink(), "is gone"), (lambda path: path.write_bytes(b"x"), "fails its checksum")],
)
def test_a_damaged_file_stops_the_release_and_the_zip(officer, damage, fault):
    first = closed(marina_case(), officer)
    again = confirmed(marina_case(), officer)
    damage(storage.path_of(first.files.get().checksum))
    for attempt in (lambda: close_now(again, officer), lambda: zip_bytes(first)):
        with pytest.raises(RefusedError, match=fault):
            attempt()
    assert again.is_open


def test_a_file_withheld_here_does_not_go_out_with_an_earlier_production(officer):
    closed(marina_case(), officer, {"memo.pdf": b"memo"})
    again = confirmed(marina_case(), officer)
    attach(again, officer, "privileged.pdf", b"memo", status=FileStatus.WITHHELD)
    with pytest.raises(RefusedError, match="same file is withheld"):
        released(again, officer)


def test_the_officer_is_told_what_goes_beyond_the_request_and_where_files_are(officer, signed_in):
    prior = Prior.objects.get(reference="P-001")
    change_prior(prior, prior.entry().model_copy(update={"location": "Archive box 12"}), actor=None)
    page = signed_in(officer).get(reverse("closing", args=[confirmed(proposed_case(), officer)])).text
    assert "beyond what was asked" in page
    assert "(Permit file)" in page
    assert "Archive box 12" in page


def test_only_a_supervisor_stores_files_and_only_with_an_older_production(officer, supervisor):
    production, file = Prior.objects.get(reference="P-001").production, storage.keep([b"old"])
    with pytest.raises(PermissionDenied):
        add_production_files(production, [("old.pdf", file)], actor=officer)
    add_production_files(production, [("old.pdf", file)], actor=supervisor)
    case = closed(partial_case(), officer, {"new.pdf": b"new"})
    assert contents(case) == {"old.pdf": b"old", "new.pdf": b"new"}
    assert [file.name for file in priors_of(case)[0].production.files.all()] == ["new.pdf"]
    with pytest.raises(RefusedError, match="Reopen it"):
        add_production_files(priors_of(case)[0].production, [("old.pdf", file)], actor=supervisor)


def test_the_wrong_pdf_is_withdrawn_before_it_goes_out(search, officer, signed_in):
    elsewhere = closed(marina_case(record_types=("memo",)), officer, {"right there.pdf": b"wrong"})
    case, client = search.case, signed_in(officer)
    wrong = attach(case, officer, "wrong.pdf", b"wrong", search)
    attach(case, officer, "right.pdf", b"right", search)
    client.post(reverse("withdraw_file", args=[case, wrong.pk]), {"reason": "Another case's"})
    close_now(case, officer)
    assert client.get(reverse("case_file", args=[case, wrong.pk])).status_code == 404
    assert list(contents(case)) == ["right.pdf"]
    assert "Withdrew wrong.pdf" in client.get(case.get_absolute_url()).text
    assert priors_of(elsewhere)[0].production.restricted == []


def test_a_released_file_is_withdrawn_from_everything_that_holds_it(search, officer, signed_in):
    files = {"slip.pdf": b"slip", "fine.pdf": b"fine"}
    memos, contracts = (
        closed(marina_case(record_types=(kind,)), officer, files) for kind in ("memo", "contract")
    )
    again = closed(marina_case(record_types=("memo",)), officer)
    attach(search.case, officer, "about to go.pdf", b"slip", search)
    withdraw_file(memos.files.get(name="slip.pdf"), "Shows a home address", actor=officer)
    held = [priors_of(case)[0] for case in (memos, contracts)]
    assert [prior.production.restricted for prior in held] == [["recalled"], ["recalled"]]
    assert (list(contents(contracts)), contents(again)) == (["fine.pdf"], {})
    assert outgoing(search.case).is_empty
    link = reverse("production_file", args=[held[1].pk, held[1].production.files.get(name="slip.pdf").pk])
    assert signed_in(officer).get(link).status_code == 404
    assert Event.objects.filter(subject=again.audit_subject, action="case.file_withdrawn").exists()
