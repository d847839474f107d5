"""What happens to searches and releases when a decision, a date or the vocabulary changes under them."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.urls import reverse

from directive.actions import merge_terms
from directive.in_force import in_force
from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, correct_particulars
from intake.casework.cases.actions.proposing import correct_reading
from intake.casework.decisions.actions import refer, send_back
from intake.casework.letters.drafting import occasion_of, why_not
from intake.casework.letters.kinds import LetterKind
from intake.casework.searches.actions.closing import close_as_withdrawn
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.actions.waiting import use_log, wait_for
from intake.casework.searches.bundle import released_files
from intake.casework.searches.models import SearchState
from intake.oversight.review.actions import set_aside
from intake.triage.reading.result import Reading, ReadItem
from tests.support.cases import RECEIVED, override_case, proposed_case, quarry_emails, read, unread_case
from tests.support.closing import (
    close_now,
    closed,
    confirmed,
    marina_case,
    marina_emails,
    outgoing,
    record,
    released,
)
from tests.support.priors import recall, recalled_twin, store_file


def names(case):
    return [file.name for file in released_files(case)]


def decided_again(case, actor, *items):
    case.refresh_from_db()
    set_aside(case.decision, "It was misread.", actor=actor)
    case.refresh_from_db()
    if items:
        correct_reading(case, Reading("form", items), case.proposal.reading_id, actor=actor)
    return confirmed(case, actor)


def test_what_a_superseded_decision_sent_again_does_not_go_with_the_new_answer(officer, supervisor):
    store_file("P-001")
    case = closed(proposed_case(), officer)
    decided_again(case, supervisor, ReadItem(marina_emails()))
    assert names(closed(case, officer, {"marina.pdf": b"%PDF marina"})) == ["marina.pdf"]


def test_it_stands_again_if_the_new_decision_sends_it_too(officer, supervisor):
    store_file("P-001")
    case = decided_again(closed(proposed_case(), officer), supervisor)
    assert (names(case), outgoing(case).is_empty) == (["records.pdf"], True)


@pytest.mark.parametrize("finish", [released, close_now])
def test_a_re_release_that_is_sent_back_leaves_the_zip_and_the_letters(
    officer, supervisor, signed_in, finish
):
    store_file("P-001")
    case = confirmed(proposed_case(), officer)
    finish(case, officer)
    send_back(case.decision, "Another quarry.", actor=supervisor)
    case.refresh_from_db()
    assert signed_in(officer).get(reverse("release_zip", args=[case.reference])).status_code == 409
    assert all(
        why_not(kind, occasion_of(case)) for kind in (LetterKind.RE_RELEASE, LetterKind.FINAL_RESPONSE)
    )


def test_no_letter_calls_an_answer_whole_once_a_part_of_it_is_recalled(officer):
    case = closed(proposed_case(), officer)
    assert not why_not(LetterKind.FINAL_RESPONSE, occasion_of(case))
    recall("P-001")
    assert "P-001 may no longer be sent" in why_not(LetterKind.FINAL_RESPONSE, occasion_of(case))


def test_closing_again_for_this_requester_only_stops_what_was_on_its_way_to_another(officer):
    first = closed(marina_case(), officer)
    second = closed(marina_case(), officer)
    assert names(second)
    reopen(first, "It is her own file.", actor=officer)
    close_now(first, officer, fit_for_anyone=False)
    assert not names(second)


def test_a_prior_that_an_override_refused_does_not_come_back_to_answer_the_search(officer):
    first, second = proposed_case(), proposed_case()
    theirs, mine = (override_case(case, officer).searches.get() for case in (first, second))
    with pytest.raises(RefusedError, match="Nothing in the log"):
        use_log(mine, actor=officer)
    wait_for(mine, theirs, actor=officer)
    close_as_withdrawn(first, "", actor=officer)
    assert (second.searches.get().state, outgoing(second).reuses) == (SearchState.PENDING, [])


def test_an_assumed_value_that_was_not_searched_is_not_vouched_for_by_stating_it(officer):
    case = confirmed(marina_case(record_types=()), officer)
    record(case.searches.get(), officer).update(confirmed=["record_types:email"])
    every = tuple(term.key for term in in_force().policy.record_types)
    decided_again(case, officer, ReadItem(marina_emails(record_types=every)))
    assert [search.state for search in outgoing(case).searches] == [SearchState.PENDING]


def test_a_search_for_one_word_is_not_kept_for_a_request_for_two(officer):
    one_word = ReadItem(marina_emails(), limits=("benzene",))
    case = decided_again(confirmed(marina_case(), officer), officer, one_word)
    record(outgoing(case).searches[0], officer)
    decided_again(case, officer, replace(one_word, limits=("benzene", "toluene")))
    assert [search.state for search in outgoing(case).searches] == [SearchState.PENDING]


def test_a_later_date_of_receipt_has_its_days_searched(officer):
    text = "Please send the Permitting Office's emails about personnel at Sunset Marina, from 2025 to date."
    case, later = confirmed(read(unread_case(text)), officer), RECEIVED + timedelta(10)
    correct_particulars(case, Particulars(received_on=later), actor=officer)
    assert "asks for other days" in outgoing(case).stale[0]
    set_aside(case.decision, "It came later.", actor=officer)
    assert [search.period.last for search in outgoing(confirmed(read(case), officer)).searches] == [later]
    assert not outgoing(case).stale


def test_a_fixed_period_does_not_hang_on_the_date_of_receipt(officer):
    case = confirmed(marina_case(), officer)
    correct_particulars(case, Particulars(received_on=RECEIVED + timedelta(10)), actor=officer)
    assert not outgoing(case).stale


def test_a_merger_does_not_hide_a_contest_from_the_check_at_release(officer, admin):
    case = confirmed(proposed_case(), officer)
    merge_terms("custodians", ["Permitting Office", "Enforcement Division"], "Regulation", actor=admin)
    recalled_twin("P-001", "P-900")
    with pytest.raises(RefusedError, match="P-900, which was recalled"):
        released(case, officer)


def test_a_merger_does_not_make_a_production_seem_to_hold_more_than_was_asked(officer, admin):
    kinds = {"record_types": ("email", "permit_file"), "window_to": date(2024, 6, 30)}
    merge_terms("record_types", kinds["record_types"], "Mail and permits", actor=admin)
    (reuse,) = outgoing(confirmed(proposed_case(quarry_emails(**kinds)), officer)).reuses
    assert reuse.beyond == []


def test_a_referral_is_answered_by_its_letter_and_can_be_taken_back(officer):
    case = proposed_case()
    due_on, decision = case.due_on, refer(case, "The county", "", actor=officer)
    assert not why_not(LetterKind.REFERRAL, occasion_of(case))
    assert "referral letter" in why_not(LetterKind.FINAL_RESPONSE, occasion_of(case))
    again = decided_again(case, officer)
    assert (again.is_open, again.due_on, again.decision.supersedes) == (True, due_on, decision)
