from datetime import date

import pytest
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.cases.models import State
from intake.casework.decisions.actions import refer
from intake.casework.searches.actions.closing import close_as_withdrawn
from intake.casework.searches.actions.reopening import reopen
from intake.oversight.asked_before.joining import why_not_together, work_together
from tests.support.closing import close_now, closed, confirmed, marina_case, searched
from tests.support.letters import Writing
from tests.support.pages import form_values, words

pytestmark = pytest.mark.usefixtures("office")


def joined(leader, officer, **changes):
    case = marina_case(**changes)
    work_together(case, leader, leader.number, actor=officer)
    return case


def state(case):
    case.refresh_from_db()
    return case.state


def test_one_search_serves_both_and_each_keeps_its_clock_and_letters(officer, signed_in):
    first, second, client = marina_case(), marina_case(), signed_in(officer)
    address = f"{reverse('work_together', args=[second.reference])}?earlier={first}"
    due, values = second.due_on, form_values(client.get(address))
    assert f"{second} , due" in words(client.post(address, values, follow=True))
    assert "already worked together" in client.post(address, values).text
    assert (state(second), second.leader, second.due_on) == (State.DECIDED, first, due)
    for page in ("case", "searches", "files", "closing", "letters", "clock", "case_record"):
        assert client.get(reverse(page, args=[second.reference])).status_code == 200
    assert second.reference in Writing(client, second, "acknowledgment").body
    with pytest.raises(RefusedError, match=f"waits for {first}"):
        close_now(second, officer)
    closed(first, officer)
    assert (state(second), second.proposal.disposition) == (State.PROPOSED, "DUPLICATE")


def test_what_the_engine_cannot_prove_is_offered_to_be_answered_from(officer, signed_in):
    second = joined(first := confirmed(marina_case(), officer), officer)
    close_now(searched(first, officer, narrowed_to="dock master"), officer)
    assert f"Answer from {first}" in signed_in(officer).get(second.get_absolute_url()).text


def test_what_the_search_did_not_reach_is_still_to_search(officer):
    second = joined(first := confirmed(marina_case(), officer), officer)
    close_now(searched(first, officer, cutoff=date(2025, 6, 30)), officer)
    assert (state(second), second.proposal.line["residual_from"]) == (State.PROPOSED, "2025-07-01")


@pytest.mark.parametrize(
    "end",
    [
        lambda case, officer: close_as_withdrawn(case, "", actor=officer),
        lambda case, officer: refer(case, "The county", "", actor=officer),
    ],
)
def test_a_follower_comes_back_however_its_leader_ends(officer, end):
    second, third = joined(first := marina_case(), officer), joined(first, officer)
    close_as_withdrawn(third, "", actor=officer)
    end(first, officer)
    reopen(third, "It was not withdrawn.", actor=officer)
    assert (state(second), state(third)) == (State.PROPOSED, State.PROPOSED)


def test_it_can_be_worked_separately_again(officer, colleague, signed_in):
    second = joined(marina_case(), officer)
    signed_in(colleague).post(reverse("work_separately", args=[second.reference]))
    assert state(second) == State.PROPOSED


def test_of_two_decided_cases_the_one_with_no_results_gives_up_its_searches(officer, colleague):
    first, second = confirmed(marina_case(), officer), searched(confirmed(marina_case(), officer), officer)
    assert "Only a supervisor" in why_not_together(first, second, colleague)
    with pytest.raises(RefusedError, match="while this page was open"):
        work_together(first, second, first.number, actor=officer)
    work_together(first, second, second.number, actor=officer)
    assert (state(first), first.leader, first.searches.get().state) == (State.DECIDED, second, "cancelled")
