from datetime import date

import pytest
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.cases.models import Kind, State
from intake.casework.decisions.actions import ask_requester, confirm
from intake.casework.decisions.as_written import search_as_written
from intake.casework.decisions.custodians import assumed_custodians
from intake.casework.searches.actions.waiting import use_log
from intake.oversight.review.actions import set_aside
from tests.support.cases import RECEIVED, caution_keys, proposed_case, quarry_emails, read, unread_case
from tests.support.closing import marina_case, marina_emails

pytestmark = pytest.mark.usefixtures("office")
PERMITS, ENFORCEMENT = "Permitting Office", "Enforcement Division"


def tasked(case):
    return sorted(case.searches.values_list("custodian", flat=True))


def waiting_on_the_requester(officer):
    case = proposed_case()
    ask_requester(case, "Which year?", RECEIVED, actor=officer)
    return case


@pytest.mark.parametrize(
    "make",
    [
        lambda officer: open_case("", Particulars(received_on=RECEIVED), problem="A scan.", actor=None)[0],
        lambda officer: unread_case(),
        lambda officer: proposed_case(quarry_emails(window_from=date(2025, 1, 1))),
        waiting_on_the_requester,
    ],
    ids=["unreadable", "being read", "backward dates", "waiting"],
)
def test_any_undecided_case_can_be_searched_as_written(officer, signed_in, make):
    case, client = make(officer), signed_in(officer)
    address = reverse("search_as_written", args=[case.reference])
    assert "Choose at least one" in client.post(address).text
    page = client.post(address, {"custodians": [PERMITS, ENFORCEMENT]}, follow=True)
    assert ("still stops the clock" in page.text) == (make is waiting_on_the_requester)
    assert (read(case).status, case.decision.kind) == (State.DECIDED, Kind.AS_WRITTEN)
    assert "You already decided" in client.post(address, {"custodians": [PERMITS]}).text
    assert tasked(case) == [ENFORCEMENT, PERMITS]
    for page in ("case", "closing", "case_record"):
        assert client.get(reverse(page, args=[case.reference])).status_code == 200


def test_the_log_never_answers_a_search_as_written(officer):
    case = proposed_case()
    assert search_as_written(case, [PERMITS], actor=officer).reused == []
    with pytest.raises(RefusedError, match="Nothing in the log"):
        use_log(case.searches.get(), actor=officer)


def test_deciding_again_goes_back_to_the_reading(officer):
    case = proposed_case()
    proposal = case.proposal
    set_aside(search_as_written(case, [PERMITS], actor=officer), "Too wide.", actor=officer)
    case.refresh_from_db()
    assert (case.state, case.proposal) == (State.PROPOSED, proposal)


def choose(case, officer, *custodians):
    return confirm(
        case, case.proposal_id, acknowledged=caution_keys(case), custodians=custodians, actor=officer
    )


def test_choosing_among_assumed_custodians_is_no_override(officer):
    case = proposed_case(
        marina_emails(matters=(), subjects=("Kestrel",), custodians=(), topics=()),
        marina_emails(record_types=("memo",)),
    )
    assert len(assumed_custodians(case.proposal)) > 2
    with pytest.raises(RefusedError, match="at least one custodian to search for item 1"):
        choose(case, officer)
    decision = choose(case, officer, ENFORCEMENT)
    assert (decision.kind, case.state, tasked(case)) == (Kind.CONFIRM, State.DECIDED, [ENFORCEMENT, PERMITS])


@pytest.mark.parametrize(
    "make",
    [marina_case, lambda: proposed_case(quarry_emails(custodians=(), topics=()))],
    ids=["stated", "reused"],
)
def test_there_is_no_choice_where_they_were_stated_or_something_is_reused(officer, make):
    with pytest.raises(RefusedError, match="no assumed custodians"):
        choose(make(), officer, ENFORCEMENT)
