from datetime import date

import pytest
from django.urls import reverse

from foia.audit.models import Event
from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.searches.actions.closing import close_as_withdrawn
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.actions.waiting import stop_waiting, use_log, wait_for
from intake.casework.searches.models import SearchState
from intake.oversight.review.actions import set_aside
from intake.triage.reading.result import Evidence, Question, Reading, ReadItem, Span
from tests.support.cases import RECEIVED
from tests.support.closing import (
    close_now,
    closed,
    confirmed,
    marina_case,
    marina_emails,
    outgoing,
    priors_of,
    record,
    searched,
    zip_bytes,
)


@pytest.fixture
def first(officer):
    return confirmed(marina_case(), officer)


@pytest.fixture
def second(first, officer):
    case = confirmed(marina_case(), officer)
    wait_for(case.searches.get(), first.searches.get(), actor=officer)
    return case


def standing(case):
    return [(one.state, str(one.period.first), str(one.period.last)) for one in outgoing(case).searches]


def test_both_cases_say_that_they_search_the_same_records(first, officer, signed_in):
    same, apart = confirmed(marina_case(), officer), confirmed(marina_case(record_types=("memo",)), officer)
    client = signed_in(officer)
    assert f"{same}</a> is also searching" in client.get(first.get_absolute_url()).text
    assert f"{first}</a> is also searching" in client.get(same.get_absolute_url()).text
    assert "is also searching" not in client.get(apart.get_absolute_url()).text
    client.post(reverse("wait_for_search", args=[same, same.searches.get().pk, first.searches.get().pk]))
    assert "is waiting for this case" in client.get(first.get_absolute_url()).text
    assert "Waiting for the search" in client.get(same.get_absolute_url()).text


def test_a_case_that_waited_sends_the_other_production_and_makes_no_prior(first, second, officer):
    due = second.due_on
    with pytest.raises(RefusedError, match="no result yet"):
        close_now(second, officer)
    closed(first, officer)
    assert (outgoing(second).case.is_open, second.due_on) == (True, due)
    close_now(second, officer)
    assert zip_bytes(second) == zip_bytes(first)
    assert priors_of(second) == []


@pytest.mark.parametrize(
    "end",
    [
        lambda case, actor: closed(case, actor, fit_for_anyone=False),
        lambda case, actor: close_now(searched(case, actor, narrowed_to="benzene"), actor),
        lambda case, actor: close_now(searched(case, actor, found=False), actor),
        lambda case, actor: close_as_withdrawn(case, "", actor=actor),
        lambda case, actor: set_aside(case.decision, "Misread", actor=actor),
    ],
    ids=["requester only", "narrowed", "nothing found", "withdrawn", "undecided"],
)
def test_with_nothing_reusable_the_wait_ends_in_a_search_of_its_own(first, second, officer, end):
    end(first, officer)
    assert standing(second) == [(SearchState.PENDING, "2025-01-01", "2025-12-31")]
    assert outgoing(second).is_empty


def test_only_the_shared_part_waits_and_what_it_misses_comes_back(first, officer):
    wider = confirmed(marina_case(window_to=date(2026, 2, 28)), officer)
    wait_for(wider.searches.get(), first.searches.get(), actor=officer)
    assert standing(wider) == [
        ("pending", "2026-01-01", "2026-02-28"),
        ("waiting", "2025-01-01", "2025-12-31"),
    ]
    close_now(searched(first, officer, cutoff=date(2025, 9, 30)), officer)
    assert standing(wider) == [
        ("pending", "2025-10-01", "2026-02-28"),
        ("covered", "2025-01-01", "2025-09-30"),
    ]


def test_a_result_cannot_vouch_for_a_scope_that_grew_meanwhile(first, officer):
    wider = confirmed(marina_case(window_to=date(2026, 2, 28)), officer)
    waiting = wait_for(wider.searches.get(), first.searches.get(), actor=officer)
    as_shown = wider.searches.get(state=SearchState.PENDING)
    stop_waiting(waiting, actor=officer)
    assert standing(wider) == [("pending", "2025-01-01", "2026-02-28")]
    with pytest.raises(RefusedError, match="changed"):
        record(as_shown, officer)


def test_two_cases_cannot_wait_for_each_other(officer):
    one, other = (
        confirmed(marina_case(custodians=("Enforcement Division", "Permitting Office")), officer)
        for _ in "ab"
    )
    wait_for(one.searches.first(), other.searches.first(), actor=officer)
    with pytest.raises(RefusedError, match="itself waiting"):
        wait_for(other.searches.last(), one.searches.last(), actor=officer)


def test_what_was_waited_for_is_checked_again_at_release(first, second, officer):
    reopen(closed(first, officer), "A mailbox was missed", actor=officer)
    with pytest.raises(RefusedError, match="open again"):
        close_now(second, officer)


def test_a_production_made_since_the_decision_can_replace_a_search(first, officer):
    later = confirmed(marina_case(), officer)
    with pytest.raises(RefusedError, match="Nothing in the log"):
        use_log(later.searches.get(), actor=officer)
    closed(first, officer)
    use_log(later.searches.get(), actor=officer)
    assert zip_bytes(closed(later, officer)) == zip_bytes(first)


def test_what_the_other_search_did_not_reach_comes_back_as_a_search(first, second, officer):
    close_now(searched(first, officer, cutoff=date(2025, 6, 30)), officer)
    assert sorted(standing(second)) == [
        ("covered", "2025-01-01", "2025-06-30"),
        ("pending", "2025-07-01", "2025-12-31"),
    ]


def test_the_log_answers_only_the_part_of_a_search_that_it_covers(first, officer):
    closed(marina_case(window_to=date(2025, 6, 30)), officer)
    use_log(first.searches.get(), actor=officer)
    assert sorted(standing(first)) == [
        ("covered", "2025-01-01", "2025-06-30"),
        ("pending", "2025-07-01", "2025-12-31"),
    ]


@pytest.mark.parametrize(
    ("evidence", "questions"),
    [
        ((), (Question("special_copy", "Unredacted."),)),
        ((Evidence("matters", "sunset-marina", Span(0, 0), "meaning"),), ()),
    ],
    ids=["a question", "a guessed matter"],
)
def test_a_doubtful_reading_is_not_answered_by_waiting(first, officer, evidence, questions):
    doubtful = Reading("offline", (ReadItem(marina_emails(), evidence),), questions)
    case = confirmed(open_case("", Particulars(received_on=RECEIVED), scope=doubtful, actor=None)[0], officer)
    wait_for(case.searches.get(), first.searches.get(), actor=officer)
    closed(first, officer)
    assert standing(case) == [("pending", "2025-01-01", "2025-12-31")]
    assert "too unsure" in Event.objects.get(action="case.search_resumed").details["summary"]
