from decimal import Decimal

import pytest
from django.urls import reverse

from directive.clocks import ClockEvent, EventKind
from directive.in_force import in_force
from foia.refusal import RefusedError
from intake.casework.billing.actions import record_invoice, record_payment
from intake.casework.cases.actions.clock import enter_event
from intake.casework.cases.models import State
from intake.casework.decisions.actions import ask_requester, record_answer
from intake.casework.letters.standard_texts import CLOSINGS
from intake.casework.searches.actions.closing import close_without_search
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.actions.withholding import Withheld, cite_for_files
from intake.casework.searches.models import WITHOUT_SEARCH, ClosingKind, FileStatus, Release
from intake.casework.tracks.actions import determine
from intake.casework.tracks.models import DeterminationResult, RequestKind
from priors.models import Prior
from tests.support.cases import RECEIVED, override_case, partial_case, proposed_case, unread_case
from tests.support.closing import attach, closed, confirmed, marina_case, released, searched
from tests.support.letters import Writing
from tests.support.pages import form_values, words

ADDRESS = "https://example.org/minutes?year=2025&page=2"
APPEAL = "You have the right to appeal this response."


def page_for(case, kind):
    return reverse("close_without_search", args=[case, kind])


def send(desk, case, kind, typed):
    return desk.post(page_for(case, kind), form_values(desk.get(page_for(case, kind))) | typed)


@pytest.mark.parametrize("kind", WITHOUT_SEARCH)
def test_each_has_its_letter_and_leaves_nothing_to_reuse(kind, officer, signed_in):
    """Even when a search has found records, and they are ready to go."""
    case, desk = searched(confirmed(marina_case(), officer), officer), signed_in(officer)
    priors = Prior.objects.count()
    assert page_for(case, kind) in desk.get(reverse("closing", args=[case])).text
    typed = {"explanation": "As we said.", "address": ADDRESS, "exemptions": "Section 9", "note": "Internal"}
    response = send(desk, case, kind, typed)

    assert response.url == reverse("write_letter", args=[case, "final_response"])
    assert (Prior.objects.count(), Release.objects.count()) == (priors, 0)
    assert marina_case().proposal.disposition == "DISTINCT"
    letter = Writing(desk, case, "final_response")
    body = letter.body
    assert [text for text in (CLOSINGS[kind], "As we said.", APPEAL) if text not in body] == []
    assert [word for word in ("Internal", "searched", ".pdf", "withheld") if word in body] == []
    assert (ADDRESS in body) == (kind == ClosingKind.ALREADY_PUBLIC)
    letter.press("download")
    assert case.letters.get().body == body
    assert "As we said." in words(desk.get(reverse("case_record", args=[case])))


def test_it_can_be_done_from_any_open_state_and_undone(officer):
    asked, overridden = proposed_case(), partial_case()
    ask_requester(asked, "Which quarry?", RECEIVED, actor=officer)
    override_case(overridden, officer, "DUPLICATE", ["P-001"])
    cases = [unread_case(), proposed_case(), asked, overridden, confirmed(marina_case(), officer)]
    for case in cases:
        case.refresh_from_db()
    before = [case.status for case in cases]
    assert len(set(before)) == 5
    for case in cases:
        close_without_search(case, ClosingKind.FEES_UNPAID, actor=officer)
        assert case.state == State.CLOSED
        with pytest.raises(RefusedError, match="has been closed"):
            close_without_search(case, ClosingKind.NO_REPLY, actor=officer)
        reopen(case, "They paid", actor=officer)
    assert [case.status for case in cases] == before


def test_what_it_produced_before_it_was_reopened_is_not_reused(officer):
    case = closed(marina_case(), officer)
    reopen(case, "It should not have been confirmed", actor=officer)
    close_without_search(case, ClosingKind.NEITHER_CONFIRM_NOR_DENY, exemptions=["(b)(1)"], actor=officer)
    assert marina_case().proposal.disposition == "NO_REUSE_PRIOR"


@pytest.mark.parametrize(
    ("kind", "typed", "error"),
    [
        ("other", {}, "Tell the requester why."),
        ("neither_confirm_nor_deny", {}, "Cite the exemption"),
        ("already_public", {"address": "example.org/minutes"}, "starting with https://"),
        ("already_public", {"address": "javascript://example.org/%0Aalert(1)"}, "starting with https://"),
        ("already_public", {"address": "https://[oops"}, "starting with https://"),
    ],
)
def test_what_the_letter_needs_is_asked_for_and_nothing_typed_is_lost(kind, typed, error, officer, signed_in):
    case = proposed_case()
    response = send(signed_in(officer), case, kind, typed | {"note": "Rang twice"})
    assert (response.status_code, case.closings.count()) == (422, 0)
    assert error in words(response)
    assert "Rang twice" in response.text


def test_neither_confirm_nor_deny_reads_the_same_whether_or_not_records_exist(officer, signed_in):
    has_none, has_some = marina_case(), searched(confirmed(marina_case(), officer), officer)
    secret = attach(has_some, officer, "informant.pdf", b"%PDF secret", status=FileStatus.WITHHELD)
    cite_for_files(has_some, {secret: Withheld(exemptions=["(b)(7)(D)"], pages_withheld=3)}, actor=officer)
    letters = set()
    for case in (has_none, has_some):
        close_without_search(case, ClosingKind.NEITHER_CONFIRM_NOR_DENY, exemptions=["(b)(6)"], actor=officer)
        letters.add(Writing(signed_in(officer), case, "final_response").body.replace(case.reference, ""))
    (letter,) = letters
    assert "- (b)(6)" in letter


def test_an_instalment_stands_with_its_exemptions(officer, signed_in):
    case = confirmed(marina_case(), officer)
    file = attach(case, officer, "first.pdf", status=FileStatus.REDACTED)
    cite_for_files(case, {file: Withheld(exemptions=["(b)(6)"])}, actor=officer)
    released(case, officer)
    assert close_without_search(case, ClosingKind.FEES_UNPAID, actor=officer).exemptions == ["(b)(6)"]
    body = Writing(signed_in(officer), case, "final_response").body
    assert "What we have already released to you stands." in body
    assert "first.pdf: released in part, under (b)(6)" in body


def test_the_letter_dates_the_question_and_cannot_lose_the_right_of_appeal(officer, signed_in):
    case = proposed_case()
    ask_requester(case, "Which quarry?", RECEIVED, actor=officer)
    assert close_without_search(case, ClosingKind.NO_REPLY, actor=officer).closed_on == in_force().today()
    letter = Writing(signed_in(officer), case, "final_response")
    assert "We asked our question on March 4, 2026." in letter.body
    assert (
        "The law requires these words" in letter.press("preview", body=letter.body.replace(APPEAL, "")).text
    )


def test_an_answer_that_came_while_the_page_was_open_is_not_closed_on_unseen(officer, signed_in):
    case, desk = proposed_case(), signed_in(officer)
    ask_requester(case, "Which quarry?", RECEIVED, actor=officer)
    page = form_values(desk.get(page_for(case, "no_reply"))) | {"note": "Rang twice"}
    record_answer(case, "The north one", RECEIVED, actor=None)
    refused = desk.post(page_for(case, "no_reply"), page)
    assert "while the page was open" in words(refused)
    assert "Rang twice" in refused.text
    assert not case.closings.exists()


def test_a_reason_that_the_record_contradicts_is_refused(officer):
    answered, paid, waived = (proposed_case(fee_waiver=asks) for asks in (False, False, True))
    today = in_force().today()
    ask_requester(answered, "Which quarry?", RECEIVED, actor=officer)
    record_answer(answered, "The north one", RECEIVED, actor=officer)
    record_invoice(paid, Decimal(40), "$", today, actor=officer)
    record_payment(paid, Decimal(40), today, actor=officer)
    determine(waived, RequestKind.FEE_WAIVER, DeterminationResult.GRANTED, today, "Press", actor=officer)
    for case, kind, why, asked_since in [
        (answered, ClosingKind.NO_REPLY, "answered the last question", EventKind.CLARIFICATION_ASKED),
        (paid, ClosingKind.FEES_UNPAID, "has been paid", EventKind.FEE_ASKED),
        (waived, ClosingKind.FEES_UNPAID, "waived in full", EventKind.FEE_ASKED),
    ]:
        with pytest.raises(RefusedError, match=why):
            close_without_search(case, kind, actor=officer)
        enter_event(case, ClockEvent(asked_since, today), "By telephone", actor=officer)
        assert close_without_search(case, kind, actor=officer).kind == kind


def test_the_letter_gives_what_is_unpaid(officer, signed_in):
    case = confirmed(marina_case(), officer)
    record_invoice(case, Decimal("40.50"), "$", in_force().today(), actor=officer)
    close_without_search(case, ClosingKind.FEES_UNPAID, actor=officer)
    assert "$40.50 is unpaid" in Writing(signed_in(officer), case, "final_response").body


def test_an_office_can_reword_a_paragraph_and_put_it_back(officer, admin, signed_in):
    case, desk, address = proposed_case(), signed_in(admin), reverse("office_closings")
    close_without_search(case, ClosingKind.FEES_UNPAID, actor=officer)
    for typed, given in (("Rule {7} applies.", "Rule {7} applies."), ("", CLOSINGS[ClosingKind.FEES_UNPAID])):
        desk.post(address, form_values(desk.get(address)) | {"fees_unpaid": typed})
        assert given in Writing(desk, case, "final_response").body
