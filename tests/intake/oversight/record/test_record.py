import hashlib
from datetime import date
from io import BytesIO
from zipfile import ZipFile

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from directive.actions import set_clock
from directive.clocks.regimes import PRESETS
from foia import storage
from foia.audit.models import Event
from intake.casework.appeals.actions import appeal_case
from intake.casework.arrivals.actions import receive_file
from intake.casework.cases.actions.opening import add_note
from intake.casework.cases.actions.proposing import refresh_proposal
from intake.casework.decisions import actions as decide
from intake.casework.searches.actions.withdrawing import withdraw_file
from intake.casework.searches.models import FileStatus
from tests.support.cases import (
    QUARRY_TEXT,
    RECEIVED,
    confirm_case,
    partial_case,
    proposed_case,
    quarry_emails,
    read,
    unread_case,
)
from tests.support.closing import attach, close_now, closed, marina_emails, searched
from tests.support.documents import word_file
from tests.support.letters import REQUESTER, Writing
from tests.support.pages import words
from tests.support.priors import edit_prior

DOCX = word_file()


def shown(browser, case):
    return words(browser.get(reverse("case_record", args=[case])), "//article")


def downloaded(browser, case):
    response = browser.get(reverse("download_record", args=[case]))
    with ZipFile(BytesIO(b"".join(response.streaming_content))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def everything(browser, case):
    files = downloaded(browser, case)
    return " ".join(
        [shown(browser, case), *files, *(content.decode("latin-1") for content in files.values())]
    )


def test_the_record_tells_a_case_from_request_to_appeal(browser, office, officer, supervisor):
    set_clock(PRESETS["us-ca"], actor=None)
    case = read(unread_case(QUARRY_TEXT + " <script>x</script>", **REQUESTER))
    decide.ask_requester(case, "Drafts too?", RECEIVED, actor=officer)
    decide.record_answer(case, "Yes.", RECEIVED, actor=officer)
    wrong = decide.override(case, case.proposal_id, "DISTINCT", [], "<b>Distrust</b> P-001.", actor=officer)
    decide.send_back(wrong, "It is sound.", actor=supervisor)
    closed(case, officer, {"found.docx": DOCX})
    Writing(browser, case, "final_response").press("download")
    appeal_case(case, office.today(), "Too little was found.", actor=officer)

    record = shown(browser, case)
    for part in (
        QUARRY_TEXT + " <script>x</script>",
        "Read by the offline reader",
        "Proposal 1: Partly searched",
        "RAD-4.3",
        "Same on replay",
        "Overridden: New search",
        "superseded <b>Distrust</b> P-001.",
        "Sent back by supervisor",
        "Confirmed: Partly searched",
        "Due on 16 Mar 2026",
        "Mailboxes and the shared drive",
        f"SHA-256 {hashlib.sha256(DOCX).hexdigest()}",
        "To Mara Quill, mara@example.org. P-001 went out again",
        " ".join(case.letters.get().body.split()),
        "Closed on",
        "Appeal AP-0001, lodged on",
        *Event.objects.filter(subject=case.audit_subject).values_list("hash", flat=True),
    ):
        assert part in record
    assert "altered" not in record.lower()


def test_the_download_holds_each_file_byte_for_byte_and_is_audited(browser, officer):
    letter = QUARRY_TEXT.encode("utf-16")
    (receipt,) = receive_file("letter.txt", letter, RECEIVED, actor=officer)
    case = read(receipt.case)
    confirm_case(case, officer)
    searched(case, officer, {"found.docx": DOCX})
    attach(case, officer, "found.docx", b"the officer's draft", status=FileStatus.WORKING)
    close_now(case, officer)

    files = downloaded(browser, case)
    assert {name: files[name] for name in files if "-" in name} == {
        "request/01-letter.txt": letter,
        "release-1/02-found.docx": DOCX,
        "not-released/03-found.docx": b"the officer's draft",
    }
    listed = dict(reversed(line.split("  ")) for line in files.pop("MANIFEST.txt").decode().splitlines())
    assert listed == {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    assert case.trace_id in files["record.html"].decode()
    assert (Event.objects.last().action, Event.objects.last().actor) == ("case.record_exported", officer)


def test_a_withdrawn_file_is_nowhere_but_its_withdrawal_is_told(browser, officer):
    case = partial_case()
    withdraw_file(
        attach(case, officer, "payroll & tax.pdf", b"wages", status=FileStatus.WORKING), "No.", actor=officer
    )
    closed(case, officer, {"slip.pdf": b"home addresses", "final slip.pdf": b"harmless"})
    withdraw_file(case.files.get(name="slip.pdf"), "Not redacted.", actor=officer)

    told = everything(browser, case)
    for gone in (
        "payroll",
        "wages",
        "Withdrew slip.pdf",
        "home addresses",
        hashlib.sha256(b"wages").hexdigest(),
    ):
        assert gone not in told
    assert "Withdrew [a withdrawn file], which was released by mistake" in told
    assert downloaded(browser, case)["release-1/01-final slip.pdf"] == b"harmless"


def test_only_the_file_that_was_withdrawn_is_called_so(browser, officer):
    first = closed(proposed_case(marina_emails()), officer, {"slip.pdf": b"addresses", "maps.pdf": b"maps"})
    second = closed(proposed_case(marina_emails(), **REQUESTER), officer)
    add_note(second, "Sent slip.pdf and maps.pdf.", actor=officer)
    withdraw_file(first.files.get(name="slip.pdf"), "Not redacted.", actor=officer)
    assert "Sent [a withdrawn file] and maps.pdf." in shown(browser, second)


def test_it_gives_the_names_in_the_scope_and_says_who_may_have_the_records(browser, officer):
    asked = marina_emails(matters=(), subjects=("Gull Ferries",), people=("Ana Reyes",))
    record = shown(browser, closed(proposed_case(asked), officer, fit_for_anyone=False))
    assert "Gull Ferries: Email of Ana Reyes," in record
    assert "for this requester only" in record


def test_an_earlier_requester_is_never_named(browser, officer):
    first = proposed_case(
        marina_emails(), requester_name="Odile O'Farrant", requester_org="Farrant & Daughters"
    )
    closed(first, officer)
    second = closed(proposed_case(marina_emails(), **REQUESTER), officer)
    add_note(second, "Odile O'Farrant of Farrant & Daughters had these.", actor=officer)

    told = everything(browser, second)
    assert "Farrant" not in told
    assert "another requester of another requester had these." in told
    assert "Farrant" in shown(browser, first)


def test_nor_is_the_organisation_on_an_imported_prior(browser):
    edit_prior("P-001", requester_org="Valley Gazette", subject="For the Valley Gazette")
    assert "Gazette" not in everything(browser, partial_case())


def test_a_withdrawn_file_named_with_a_plain_word_does_not_blank_that_word(browser, officer):
    case = partial_case()
    withdraw_file(attach(case, officer, "2024", status=FileStatus.WORKING), "No.", actor=officer)
    record = shown(browser, case)
    assert "Withdrew [a withdrawn file]" in record
    assert "1 Jul 2024 to 31 Dec 2025" in record


def test_a_damaged_file_stops_the_download_and_is_named(browser, officer):
    case = partial_case()
    storage.path_of(attach(case, officer, status=FileStatus.WORKING).checksum).write_bytes(b"rot")
    response = browser.get(reverse("download_record", args=[case]))
    assert (response.status_code, "records.pdf fails its checksum" in words(response)) == (409, True)
    assert Event.objects.last().action != "case.record_exported"


def test_an_event_that_no_longer_matches_its_digest_is_pointed_out(browser):
    case = partial_case()
    event = Event.objects.get(action="case.opened")
    detail = event.detail
    detail.delete()
    detail.event, detail.content = event, detail.content.replace("Opened", "Forged")
    detail.save(force_insert=True)
    assert f"Event {event.number} no longer matches" in shown(browser, case)


def test_a_request_that_is_still_being_read_has_a_record(browser):
    assert "The request has not been read." in everything(browser, unread_case())


def test_a_longer_history_takes_no_more_queries(browser, officer):
    def queries(case, changes):
        for _ in range(changes):
            edit_prior("P-001", pages=Event.objects.count())
            refresh_proposal(case)
        closed(case, officer, {f"{number}.pdf": f"{case} {number}".encode() for number in range(changes)})
        shown(browser, case)
        with CaptureQueriesContext(connection) as made:
            shown(browser, case)
        return len(made)

    long = partial_case()
    short = proposed_case(quarry_emails(window_to=date(2025, 12, 31), record_types=("email", "memo")))
    assert queries(long, 4) <= queries(short, 1)
