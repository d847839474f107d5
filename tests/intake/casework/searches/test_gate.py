"""Nothing that is stopped leaves, by any channel and under any name."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import reverse
from lxml import html

from foia import storage
from foia.refusal import RefusedError
from foia.ui.paging import PAGE_SIZE
from intake.casework.cases.models import Case
from intake.casework.searches import gate
from intake.casework.searches.actions.withdrawing import recall, withdraw_file
from intake.casework.searches.models import Channel, Clearance, Disclosure, FileStatus, Inspection
from intake.casework.searches.recipients import recipients_of_file
from priors.models import Prior
from tests.support import documents
from tests.support.cases import proposed_case
from tests.support.closing import (
    attach,
    close_now,
    closed,
    confirmed,
    marina_case,
    marina_emails,
    priors_of,
    record,
    released,
    zip_bytes,
)
from tests.support.letters import REQUESTER, Writing
from tests.support.mail_server import mail_server
from tests.support.pages import words
from tests.support.priors import store_file
from tests.support.routes import routes
from tests.support.services import CHECKOUT

SLIP, FINE = b"a home address, left in", b"harmless minutes"

# Each of these may find a stored file on the disk, and none sends it to anybody.
MAY_OPEN_STORED_FILES = {
    "foia/settings.py": "says where they are",
    "foia/storage.py": "keeps them",
    "foia/ops/backup/saving.py": "copies the whole desk, for its operator",
    "foia/ops/checkup.py": "checks them",
    "intake/api/public/library/indexing.py": "indexes the text of those that the gate let into the library",
    "intake/casework/arrivals/tasks.py": "parses an uploaded mailbox",
    "intake/casework/cautions/files.py": "checks them",
    "intake/casework/searches/gate.py": "is the way out",
    "intake/casework/searches/migrations/0004_earlier_history.py": "lists them",
    "intake/office/imports/actions/drafting.py": "deletes an uploaded log",
    "intake/office/imports/running.py": "parses an uploaded log",
    "intake/office/imports/views/importing.py": "parses an uploaded log",
    "intake/office/retention/actions.py": "deletes them",
    "intake/oversight/file_index/actions.py": "indexes their identifiers",
}
REACHES_STORED_BYTES = re.compile(
    r"\bpath_of\b|\bpages_of\b|MEDIA_ROOT|storage\.read\b"
    r"|from foia\.storage import (\([^)]*|.*)\bread\b|\bParcel\("
)


def test_no_new_module_reaches_stored_bytes_without_the_gate():
    sources = (
        path for top in ("foia", "intake", "priors", "directive") for path in (CHECKOUT / top).rglob("*.py")
    )
    found = {
        one.relative_to(CHECKOUT).as_posix()
        for one in sources
        if REACHES_STORED_BYTES.search(one.read_text())
    }
    assert found - MAY_OPEN_STORED_FILES.keys() == set(), "To send a stored file, call gate.let_out."


def addresses_that_give(content, client, case):
    """Of every route, tried with this case, its prior and its files."""
    prior = priors_of(case)[0]
    numbers = {
        1,
        prior.pk,
        *case.files.values_list("pk", flat=True),
        *prior.production.files.values_list("pk", flat=True),
    }
    giving = set()
    for name, pattern, _ in routes():
        if (
            pattern.startswith(("/admin/", "/api/"))
            or "logout" in name
            or not re.search("<(str:reference|int)", pattern)
        ):
            continue
        for number in numbers if "<int" in pattern else [1]:
            address = pattern.replace("<str:reference>", case.reference).replace(
                "priors/<int:pk>", f"priors/{prior.pk}"
            )
            with transaction.atomic():
                response = client.get(re.sub(r"<\w+:\w+>", str(number), address))
                giving |= {name} if content in response.getvalue() else set()
                transaction.set_rollback(True)
    return giving


@pytest.fixture
def first(office, officer):
    case = proposed_case(marina_emails(), **REQUESTER)
    return closed(case, officer, {"slip.txt": SLIP, "fine.txt": FINE})


@pytest.fixture
def search(office, officer):
    return record(confirmed(marina_case(record_types=("memo",)), officer).searches.get(), officer)


def upload(client, search, name, content):
    values = {"uploads": SimpleUploadedFile(name, content), "search": search.pk, "status": "whole"}
    return client.post(reverse("files", args=[search.case]), values, follow=True)


def say_yes(client, page):
    ticks = html.fromstring(page.text).xpath("//input[@name='ticked']/@value")
    return client.post(page.request["PATH_INFO"], {"ticked": ticks, "reason": "Examined"}, follow=True)


@pytest.mark.slow
def test_no_route_gives_the_bytes_of_a_recalled_production(first, officer, signed_in):
    client = signed_in(officer)
    assert addresses_that_give(SLIP, client, first) >= {"case_file", "production_file", "release_zip"}
    recall(priors_of(first)[0].production, "Unredacted", actor=officer)
    assert addresses_that_give(SLIP, client, first) == set()


def test_a_recall_stops_the_zip_the_letter_and_a_copy_on_another_case(
    first, search, officer, settings, signed_in
):
    client = signed_in(officer)
    with mail_server(settings) as inbox:
        letter = Writing(client, first, "final_response")
        recall(priors_of(first)[0].production, "Unredacted names", actor=officer)
        assert "was recalled" in letter.press("send").text
    assert (inbox.messages, first.letters.count()) == ([], 0)
    assert client.get(reverse("release_zip", args=[first])).status_code == 409
    page = upload(client, search, "another name.txt", SLIP)
    assert "another name.txt It is in RQ-0001-1, which was recalled. Unredacted names" in words(page)
    with pytest.raises(RefusedError, match=r"another name\.txt is in RQ-0001-1"):
        close_now(search.case, officer)
    assert not search.case.releases.exists()


def test_a_withdrawn_file_goes_out_again_only_on_a_supervisors_yes(
    first, search, officer, supervisor, signed_in
):
    withdraw_file(first.files.get(name="slip.txt"), "Shows a home address", actor=officer)
    client = signed_in(supervisor)
    page = upload(client, search, "batch 7.txt", SLIP)
    assert "batch 7.txt It is the same as a file that was released by mistake" in words(page)
    assert "Shows a home address" in words(page)
    with pytest.raises(RefusedError, match="released by mistake"):
        released(search.case, supervisor)
    assert "cannot be let out by you" in say_yes(signed_in(officer), page).text
    assert "Tick each file" in client.post(page.request["PATH_INFO"], {"reason": "Fine"}).text
    say_yes(client, page)
    assert "changed while this page was open" in say_yes(client, page).text
    close_now(search.case, officer)
    assert SLIP in zip_bytes(search.case)
    assert (SLIP in zip_bytes(first), FINE in zip_bytes(first)) == (False, True)
    withdraw_file(search.case.files.get(), "Still wrong", actor=officer)
    third = confirmed(marina_case(record_types=("contract",)), officer)
    attach(third, officer, content=SLIP)
    with pytest.raises(RefusedError, match="released by mistake"):
        released(third, officer)


def test_a_production_recalled_for_one_file_can_still_be_recalled_whole(first, officer):
    withdraw_file(first.files.get(name="slip.txt"), "Address", actor=officer)
    recall(priors_of(first)[0].production, "All of it was wrong", actor=officer)
    with pytest.raises(RefusedError, match="no zip"):
        zip_bytes(first)


def test_what_was_for_one_requester_is_stopped_for_another(search, officer, signed_in):
    theirs = closed(marina_case(), officer, {"my file.txt": SLIP}, fit_for_anyone=False)
    client = signed_in(officer)
    assert SLIP in zip_bytes(theirs)
    page = upload(client, search, "found.txt", SLIP)
    assert "only for the person or company that it is about" in page.text
    say_yes(client, page)
    assert released(search.case, officer).files.count() == 1
    with pytest.raises(RefusedError, match="only for the person"):
        gate.let_out(list(theirs.files.all()), Channel.ZIP, case=None, actor=None)


def test_a_false_redaction_stops_with_its_page_shown(search, officer, signed_in):
    client, case = signed_in(officer), search.case
    page = upload(client, search, "complaint.pdf", documents.false_redaction(pages_before=1))
    assert "It has text under a black box, on page 2." in words(page)
    assert documents.SECRET in page.text
    assert 'alt="Page 2 of complaint.pdf"' in page.text
    assert 'name="ticked"' not in page.text
    file = case.files.get()
    assert client.get(reverse("case_file", args=[case, file.pk])).status_code == 409
    assert client.get(f"{page.request['PATH_INFO']}?file={file.checksum}&examine").status_code == 200
    with pytest.raises(RefusedError, match="text under a black box"):
        close_now(case, officer)
    withdraw_file(file, "Badly redacted", actor=officer)
    page = upload(client, search, "complaint.pdf", documents.pdf(documents.box()))
    assert page.request["PATH_INFO"] == reverse("files", args=[case])
    close_now(case, officer)


def test_an_officer_may_release_comments_knowingly(search, officer, signed_in):
    client = signed_in(officer)
    page = upload(client, search, "sites.xlsx", documents.workbook(documents.cell_comment))
    assert "sites.xlsx It has comments." in words(page)
    say_yes(client, page)
    assert Clearance.objects.get().author == officer
    assert released(search.case, officer).files.count() == 1


def test_a_file_that_was_never_inspected_is_inspected_before_it_goes_out_again(office, officer, signed_in):
    store_file("P-001", documents.false_redaction())
    case = confirmed(proposed_case(), officer)
    assert not Inspection.objects.exists()
    with pytest.raises(RefusedError, match="text under a black box"):
        close_now(case, officer)
    client = signed_in(officer)
    assert "See why" in client.get(reverse("closing", args=[case])).text
    address = reverse("stopped_production_files", args=[Prior.objects.get(reference="P-001").pk])
    assert documents.SECRET in client.get(address).text


def test_every_recipient_of_a_withdrawn_file_is_listed(office, officer, supervisor, settings, signed_in):
    files = {f"{letter}.txt": letter.encode() for letter in "abcdef"} | {"slip.txt": SLIP}
    first = closed(proposed_case(marina_emails(), **REQUESTER), officer, files)
    client, slip = signed_in(supervisor), first.files.get(name="slip.txt")
    form = reverse("withdraw_file", args=[first, slip.pk])
    assert "Mara Quill" in words(client.get(form), "//table")
    closed(proposed_case(marina_emails(), requester_name="Odile Farrant"), officer)
    client.get(reverse("release_zip", args=[first]))
    Case.objects.filter(pk=first.pk).update(requester_email="quill@example.net")
    with mail_server(settings) as inbox:
        inbox.refusal = "552 Too large"
        Writing(client, first, "final_response").press("send")
        inbox.refusal = None
        Writing(client, first, "final_response").press("send")
    client.post(form, {"reason": "Shows a home address"})
    assert [(one.channel, one.recipient) for one in recipients_of_file(slip.checksum)] == [
        ("release", "Mara Quill, mara@example.org"),
        ("release", "Odile Farrant"),
        ("zip", ""),
        ("letter", "Mara Quill, quill@example.net"),
    ]
    assert "1 released file was withdrawn" in words(client.get(reverse("reviews")))
    listed = words(client.get(reverse("withdrawn_files")))
    assert re.search("slip.txt Withdrawn.*mara@example.org.*Odile Farrant.*quill@example.net", listed)
    assert "slip.txt Withdrawn , a.txt" in words(client.get(reverse("impact")))


def test_a_priors_page_lists_who_received_it_a_page_at_a_time(first, officer, signed_in):
    for number in range(1, PAGE_SIZE + 1):
        files = list(first.files.filter(releases__isnull=False))
        gate.let_out(files, Channel.LETTER, case=first, actor=officer, recipient=f"Reader {number}")
    client, address = signed_in(officer), priors_of(first)[0].get_absolute_url()
    one, two = (words(client.get(address, {"page": page}), "//*[@id='received']") for page in (1, 2))
    assert f"Reader {PAGE_SIZE - 1}" in one
    assert f"Reader {PAGE_SIZE}" not in one
    assert "Next" in one
    assert f"Reader {PAGE_SIZE}" in two


def test_the_record_names_only_the_withdrawn_file_as_withdrawn(first, officer, signed_in):
    again = closed(marina_case(), officer)
    withdraw_file(first.files.get(name="slip.txt"), "Address", actor=officer)
    archive = ZipFile(BytesIO(signed_in(officer).get(f"/requests/{again}/record/download/").getvalue()))
    page = archive.read("record.html").decode()
    assert ("fine.txt" in page, "slip.txt" in page) == (True, False)
    assert "Not in the download, as it has been taken back" in page
    assert [name for name in archive.namelist() if name.endswith("fine.txt")] == []


def test_the_record_says_when_a_release_was_for_one_requester(office, officer, signed_in):
    case = closed(marina_case(), officer, fit_for_anyone=False)
    assert "for this requester only" in signed_in(officer).get(f"/requests/{case}/record/").text


def test_working_papers_are_not_disclosures(search, officer, signed_in):
    file = attach(search.case, officer, content=documents.false_redaction(), status=FileStatus.WORKING)
    assert signed_in(officer).get(reverse("case_file", args=[search.case, file.pk])).status_code == 200
    assert not Disclosure.objects.exists()


def test_a_large_damaged_file_never_arrives_whole_and_is_then_refused_in_words(first, monkeypatch):
    monkeypatch.setattr(gate, "MOST_BYTES_READ_FIRST", 0)
    storage.path_of(first.files.get(name="slip.txt").checksum).write_bytes(SLIP.upper())
    with pytest.raises(RefusedError, match=r"checksum\. Restore"):
        zip_bytes(first)
    with pytest.raises(RefusedError, match="so nothing went out"):
        zip_bytes(first)
