from datetime import date

from django.urls import reverse

from intake.casework.searches.actions.closing import close_as_repeat, close_as_withdrawn
from intake.casework.searches.actions.withdrawing import withdraw_file
from intake.casework.searches.models import FileStatus
from tests.support.cases import partial_case, proposed_case, quarry_emails
from tests.support.closing import attach, close_now, closed, confirmed, record, released, searched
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
    assert "A refusal states its exemptions and the right of appeal" in page.text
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
    stranger = write(proposed_case(foundry, subject="As sent to Clean Air Cascadia"), "acknowledgment")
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
