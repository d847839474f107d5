from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError

from foia.refusal import RefusedError
from intake.casework.cases.models import State, Verdict
from intake.casework.decisions import actions
from tests.support.cases import confirm_case, override_case, partial_case, proposed_case
from tests.support.priors import edit_prior, recall

pytestmark = pytest.mark.usefixtures("office")
either_verdict = pytest.mark.parametrize("give", [actions.uphold, actions.send_back])


@pytest.fixture
def waiting(office, officer):
    return override_case(partial_case(), officer, "PARTIAL", ["P-001", "P-027"])


def test_upholding_lets_it_take_effect(waiting, supervisor):
    assert not waiting.case.searches.exists()
    actions.uphold(waiting, "", actor=supervisor)
    waiting.case.refresh_from_db()
    assert (waiting.case.state, waiting.case.decision) == (State.DECIDED, waiting)
    assert waiting.case.searches.get().custodian == "Permitting Office"


def test_sending_back_returns_the_case_to_its_author_and_the_next_decision_supersedes(
    waiting, supervisor, officer
):
    actions.send_back(waiting, "They did not ask for the Director's.", actor=supervisor)
    case = waiting.case
    case.refresh_from_db()
    assert (case.state, case.decision, case.assignee) == (State.PROPOSED, None, officer)
    assert confirm_case(case, officer).supersedes == waiting


def test_sending_back_says_why(waiting, supervisor):
    with pytest.raises(RefusedError, match="Say why"):
        actions.send_back(waiting, " ", actor=supervisor)


@either_verdict
def test_an_officer_gives_no_verdict(waiting, colleague, give):
    with pytest.raises(PermissionDenied):
        give(waiting, "Fine", actor=colleague)


@either_verdict
def test_nobody_reviews_their_own(admin, give):
    with pytest.raises(RefusedError, match="another supervisor must review it"):
        give(override_case(partial_case(), admin), "Fine", actor=admin)


def test_the_database_too_refuses_a_self_review(waiting, officer):
    with pytest.raises(IntegrityError):
        Verdict.objects.create(decision=waiting, supervisor=officer, decided_by=officer, upheld=True)


@either_verdict
def test_a_decision_gets_one_verdict(waiting, supervisor, admin, give):
    actions.uphold(waiting, "", actor=supervisor)
    with pytest.raises(RefusedError, match=r"supervisor has already reviewed this decision \(upheld\)"):
        give(waiting, "No", actor=admin)


@pytest.mark.parametrize("reference", ["P-001", "P-027"])
def test_what_waited_is_not_upheld_once_a_prior_that_it_sends_is_recalled(waiting, supervisor, reference):
    recall(reference)
    with pytest.raises(RefusedError, match="Send it back"):
        actions.uphold(waiting, "", actor=supervisor)


def test_a_case_that_is_sent_back_is_proposed_from_todays_log(officer, supervisor):
    case = proposed_case()
    decision = confirm_case(case, officer)
    edit_prior("P-001", search_cutoff=date(2023, 12, 31))
    actions.send_back(decision, "The cut-off was wrong.", actor=supervisor)
    case.refresh_from_db()
    assert case.proposal.disposition == "PARTIAL"


def test_a_referral_is_not_reviewed(officer, supervisor):
    with pytest.raises(RefusedError, match="is not reviewed"):
        actions.send_back(actions.refer(proposed_case(), "Police", "", actor=officer), "No", actor=supervisor)
