import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.cases.models import State
from intake.casework.decisions.actions import refer
from intake.casework.searches.models import SearchState
from intake.oversight.review.actions import set_aside
from tests.support.cases import confirm_case, override_case, partial_case, proposed_case
from tests.support.closing import closed
from tests.support.pages import words
from tests.support.priors import recall

pytestmark = pytest.mark.usefixtures("office")


def test_a_closed_cases_decision_is_superseded_and_both_stay_visible(officer, supervisor, signed_in):
    case, client = closed(proposed_case(), officer), signed_in(supervisor)
    first = case.decision
    recall("P-001")
    client.post(reverse("supersede", args=[first.pk]), {"reason": "P-001 held a witness's name."})
    second = confirm_case(case, supervisor)
    assert (second.supersedes, second.disposition, case.state) == (first, "NO_REUSE_PRIOR", State.DECIDED)
    assert case.searches.get().state == SearchState.PENDING
    panel = words(client.get(case.get_absolute_url()), "//*[@id='decisions']")
    assert "Confirmed: Searched but not reusable by supervisor In effect" in panel
    assert "Confirmed: Already searched by officer Superseded Send P-001 again." in panel
    assert "P-001 held a witness's name." in panel


def test_sending_back_on_a_closed_case_leads_to_superseding(officer, supervisor, signed_in):
    decision, client = closed(proposed_case(), officer).decision, signed_in(supervisor)
    response = client.post(reverse("review", args=[decision.pk]), {"send_back": "", "comment": "Wrong site."})
    assert response.url == reverse("supersede", args=[decision.pk])
    assert (
        client.post(response.url, {"reason": "Wrong site."}, follow=True).context["case"].state == "proposed"
    )


def test_an_officer_takes_back_only_their_own_and_only_until_closing(officer, colleague):
    decision = confirm_case(partial_case(), officer)
    for refused, actor in ((decision, colleague), (closed(proposed_case(), officer).decision, officer)):
        with pytest.raises(PermissionDenied):
            set_aside(refused, "A slip.", actor=actor)
    set_aside(decision, "A slip.", actor=officer)
    assert decision.case.searches.get().state == SearchState.CANCELLED


def test_a_referral_can_be_superseded(officer):
    case = proposed_case()
    referral = refer(case, "County Recorder", "", actor=officer)
    set_aside(referral, "We do hold these.", actor=officer)
    assert confirm_case(case, officer).supersedes == referral


def test_superseding_is_no_way_round_a_supervisor(supervisor):
    case = partial_case()
    set_aside(override_case(case, supervisor, "DUPLICATE", ["P-001"]), "Again.", actor=supervisor)
    override_case(case, supervisor, "DUPLICATE", ["P-001"])
    assert case.state == State.WITH_SUPERVISOR


def test_it_needs_a_reason_and_happens_once(officer, supervisor):
    decision = confirm_case(proposed_case(), officer)
    with pytest.raises(RefusedError, match="Say why"):
        set_aside(decision, " ", actor=supervisor)
    set_aside(decision, "Wrong site.", actor=supervisor)
    with pytest.raises(RefusedError, match="not the decision in effect"):
        set_aside(decision, "Wrong site.", actor=supervisor)
