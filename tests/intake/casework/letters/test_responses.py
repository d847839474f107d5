from datetime import date

import pytest
from django.urls import reverse

from intake.casework.decisions.as_written import search_as_written
from intake.casework.searches.actions.closing import close_as_repeat, close_as_withdrawn
from intake.casework.searches.actions.withdrawing import withdraw_file
from intake.casework.searches.models import FileStatus
from tests.support.cases import QUARRY_TEXT, partial_case, proposed_case, quarry_emails, read, unread_case
from tests.support.closing import (
    attach,
    close_now,
    closed,
    confirmed,
    marina_emails,
    record,
    released,
    searched,
)
from tests.support.letters import REQUESTER

APPEAL = "You have the right to appeal this response. Write to the Office of General Counsel within 90 days"
FIRST = {"requester_name": "Odile Farrant", "requester_org": "Quarry Watch"}


def closed_with(status, officer, name="memo.pdf", **particulars):
    case = confirmed(partial_case(**particulars), officer)
    attach(case, officer, name, search=record(case.searches.get(), officer), status=status)
    close_now(case, officer, exemptions=["Section 6(c), privacy"])
    return case


def test_a_refusal_states_its_exemptions_and_the_right_of_appeal(write, officer):
    writing = write(closed_with(FileStatus.WITHHELD, officer), "final_response")
    body = writing.body
    assert "- Section 6(c), privacy" in body
    assert APPEAL in body
    assert "memo.pdf" not in body
    writing.press("preview", body=body.replace(APPEAL, "Write"))
    page = writing.press("download", accepted=writing.page.context["warnings_digest"])
    assert "The law requires these words" in page.text
    assert not writing.case.letters.exists()


def test_a_part_release_sent_again_repeats_its_exemptions(write, officer):
    closed_with(FileStatus.REDACTED, officer, **FIRST)
    case = confirmed(partial_case(**REQUESTER), officer)
    released(case, officer)
    body = write(case, "re_release").body
    assert "- P-001, first released on August 12, 2024\n" in body
    assert "with some material withheld" in body
    assert "- Section 6(c), privacy" in body
    assert APPEAL in body


def test_a_part_release_from_before_the_desk_needs_its_exemptions_typed(write, officer):
    case = confirmed(proposed_case(quarry_emails(custodians=("Office of the Director",))), officer)
    released(case, officer)
    writing = write(case, "re_release")
    assert "None is on file for P-027" in writing.page.text
    assert writing.press("download").status_code == 422
    writing.press("preview", exemptions="Section 5\nSection 7")
    assert "- Section 5\n- Section 7" in writing.body


def test_no_letter_names_an_earlier_requester(write, officer, inbox):
    closed_with(FileStatus.REDACTED, officer, "reply_to_odile_farrant.pdf", **FIRST)
    case = closed(partial_case(subject="What Quarry Watch was sent", **REQUESTER), officer)
    writing = write(case, "final_response")
    body = writing.body
    assert "take out “Odile Farrant”" in writing.press("send", body=f"{body}\nAs for Odile Farrant.").text
    writing.press("send", body=body)
    assert list(inbox.attachments) == ["reply_to.pdf"]
    for name in ("odile", "farrant", "quarry watch"):
        assert name not in inbox.text.lower()


def test_an_earlier_requester_from_the_log_is_kept_out_but_one_who_asks_again_is_addressed(write, officer):
    foundry = quarry_emails(matters=("harlow-foundry",))
    stranger = write(proposed_case(foundry), "clarification", question="As sent to Clean Air Cascadia?")
    assert "As sent to another requester" in stranger.body
    same = write(proposed_case(foundry, requester_org="Clean Air Cascadia"), "acknowledgment")
    assert "Dear Clean Air Cascadia," in same.body


def test_a_withdrawn_file_is_in_no_later_letter(write, officer, inbox):
    case = closed(partial_case(**REQUESTER), officer, {"right.pdf": b"right\r\n\n", "wrong.pdf": b"wrong"})
    writing = write(case, "final_response")
    stale = writing.body
    withdraw_file(case.files.get(name="wrong.pdf"), "Another case's.", actor=officer)
    assert "changed after its last preview" in writing.press("send").text
    fresh = writing.body
    assert "The file wrong.pdf was withdrawn" in writing.press("send", body=stale).text
    writing.press("send", body=fresh)
    assert "wrong.pdf" not in inbox.text
    assert inbox.attachments == {"right.pdf": b"right\r\n\n"}


def test_the_final_response_waits_for_the_closing(write, officer, signed_in):
    case = searched(confirmed(partial_case(), officer), officer)
    for kind in ("final_response", "re_release"):
        assert signed_in(officer).get(reverse("write_letter", args=[case, kind])).status_code == 409
    close_now(case, officer)
    body = write(case, "final_response").body
    assert "in full" in body
    assert "The records released before as P-001 come to you separately." in body
    assert "exemptions" not in body


def test_a_request_that_was_not_answered_is_told_why(write, officer):
    first, second = (proposed_case(received_on=date(2026, 3, day), **REQUESTER) for day in (3, 4))
    close_as_repeat(second, first, "", actor=officer)
    assert f"It repeats request {first}" in write(second, "final_response").body
    close_as_withdrawn(first, "", actor=officer)
    assert "The request was withdrawn" in write(first, "final_response").body


def marina(officer, **stated):
    return confirmed(proposed_case(marina_emails(**stated), **REQUESTER), officer)


def test_a_letter_quotes_the_requester_and_not_the_desks_title(write):
    case = read(unread_case(f"Dear Sir,\n\n{QUARRY_TEXT}\n\nSincerely,\nMara Quill"))
    body = write(case, "acknowledgment").body
    assert f"“{QUARRY_TEXT}”" in body
    assert case.subject not in body


def test_a_whole_search_is_described(write, officer):
    case = closed(marina(officer, people=("Dana Whitfield",)), officer)
    body = write(case, "final_response").body
    assert "in full.\n\nWe searched:\n- Records (Email)" in body
    assert "Dana Whitfield" in body
    assert "dated January 1, 2025 to December 31, 2025" in body
    assert "did not search" not in body


@pytest.mark.parametrize("found", [True, False])
@pytest.mark.parametrize(
    ("result", "searched_part", "the_rest"),
    [
        (
            {"cutoff": date(2025, 1, 31)},
            "January 1, 2025 to January 31, 2025",
            "February 1, 2025 to December 31",
        ),
        ({"narrowed_to": "benzene"}, "limited to “benzene”", "that fall outside “benzene”"),
    ],
)
def test_a_partial_search_is_not_called_whole(write, officer, found, result, searched_part, the_rest):
    close_now(case := searched(marina(officer), officer, found=found, **result), officer)
    body = write(case, "final_response").body
    before, after = body.split("We did not search:")
    assert (searched_part in before, the_rest in after) == (True, True)
    assert "We did not search all that you asked for." in before
    assert "in full" not in body
    assert "found no records" not in body


def test_a_search_as_written_claims_no_scope(write, officer):
    case = proposed_case(marina_emails(), **REQUESTER)
    search_as_written(case, case.proposal.demand[0].cells.custodians, actor=officer)
    body = write(closed(case, officer), "final_response").body
    assert "for what you asked in your own words, up to" in body
    assert "Records (" not in body
    assert "did not search" not in body


def test_a_response_with_a_withdrawn_file_is_not_in_full(write, officer):
    case = closed(marina(officer), officer, {"right.pdf": b"right", "wrong.pdf": b"wrong"})
    withdraw_file(case.files.get(name="wrong.pdf"), "A home address", actor=officer)
    body = write(case, "final_response").body
    assert "in full" not in body
    assert "One file that had been released has been withdrawn" in body


def test_an_instalment_has_a_covering_letter_with_its_own_files(write, officer, inbox):
    case = marina(officer)
    assert write(case, "instalment").page.status_code == 409
    for name, status in (("first.pdf", FileStatus.WHOLE), ("second.pdf", FileStatus.REDACTED)):
        attach(case, officer, name, name.encode(), case.searches.get(), status)
        released(case, officer)
    writing = write(case, "instalment")
    assert "State the exemptions for the redacted files" in writing.page.text
    writing.press("preview", exemptions="Section 6(c)")
    writing.press("send")
    assert "This is instalment 2. It is not our final response." in inbox.text
    assert inbox.attachments == {"second.pdf": b"second.pdf"}
    write(case, "instalment", release="1").press("send")
    assert inbox.attachments == {"first.pdf": b"first.pdf"}
