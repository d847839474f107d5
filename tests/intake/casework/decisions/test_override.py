from datetime import date

import pytest
from django.urls import reverse

from directive.engine.reconcile import Disposition
from foia.refusal import RefusedError
from intake.casework.cases.models import Decision, State
from tests.support.cases import confirm_case, override_case, partial_case, proposed_case, quarry_emails
from tests.support.priors import edit_prior, recall, recalled_twin

pytestmark = pytest.mark.usefixtures("office")


def test_searching_more_than_proposed_takes_effect_at_once(officer):
    case = partial_case()
    decision = override_case(case, officer)
    assert (case.state, decision.reused) == (State.DECIDED, [])
    assert decision.residual_boxes == case.proposal.demand
    assert [(str(basis.prior), basis.sent_again) for basis in decision.bases.all()] == [("P-001", False)]


@pytest.mark.parametrize(
    ("disposition", "sends", "because"),
    [
        ("DUPLICATE", ["P-001"], "It leaves unsearched something that those productions do not cover."),
        ("PARTIAL", ["P-001", "P-018"], "It sends P-018, which the rules do not allow."),
        ("PARTIAL", ["P-027"], "It sends P-027, which the rules do not allow."),
    ],
)
def test_going_beyond_the_rules_waits_for_a_supervisor(officer, disposition, sends, because):
    case = partial_case()
    decision = override_case(case, officer, disposition, sends)
    assert (case.state, decision.waits_because) == (State.WITH_SUPERVISOR, because)


def test_sending_fewer_priors_needs_no_supervisor(officer):
    case = proposed_case(quarry_emails(custodians=("Permitting Office", "Office of the Director")))
    decision = override_case(case, officer, "PARTIAL", ["P-001"])
    assert case.state == State.DECIDED
    assert [box.cells.custodians for box in decision.residual_boxes] == [{"Office of the Director"}]


def test_an_override_is_no_way_round_a_contest(officer):
    recalled_twin("P-001", "P-900")
    case = proposed_case(quarry_emails(custodians=("Permitting Office", "Office of the Director")))
    assert "P-900, which was recalled" in override_case(case, officer, "PARTIAL", ["P-001"]).waits_because
    assert not override_case(proposed_case(), officer).waits_because


@pytest.mark.parametrize(
    ("disposition", "sends", "reason", "refusal"),
    [
        ("DISTINCT", [], " \n", "needs a reason"),
        ("DUPLICATE", ["P-001"], "Why", "Confirm it instead"),
        ("PARTIAL", [], "Why", "Choose at least one"),
        ("PARTIAL", ["P-001"], "Why", "already searched, not partly"),
        ("DISTINCT", ["P-001"], "Why", "sends nothing again"),
    ],
)
def test_an_override_that_makes_no_sense_is_refused(officer, disposition, sends, reason, refusal):
    with pytest.raises(RefusedError, match=refusal):
        override_case(proposed_case(), officer, disposition, sends, reason)
    assert not Decision.objects.exists()


def post_override(client, case, **changes):
    data = {"shown": case.proposal_id, "disposition": Disposition.DISTINCT, "reason": "A drive was missed."}
    return client.post(reverse("override", args=[case.reference]), data | changes)


def test_the_form_names_the_fault_and_keeps_what_was_typed(officer, signed_in):
    client, case = signed_in(officer), partial_case()
    assert "Say why the proposal is wrong." in post_override(client, case, reason="").text
    response = post_override(client, case, others="P-001, P-404")
    assert response.status_code == 422
    assert "The log has no prior called P-404." in response.text
    assert "A drive was missed." in response.text


def test_after_a_changed_proposal_the_same_form_can_be_sent_again(officer, signed_in):
    client, case = signed_in(officer), partial_case()
    edit_prior("P-001", search_cutoff=date(2023, 12, 31))
    refused = post_override(client, case)
    assert "The proposal changed while this page was open" in refused.text
    assert post_override(client, case, shown=refused.context["form"]["shown"].value()).status_code == 302
    assert Decision.objects.get().proposal.line["residual_from"] == "2024-01-01"


def test_a_recalled_prior_is_sent_only_by_a_supervisors_leave(officer, signed_in):
    recall("P-001")
    case = proposed_case()
    post_override(signed_in(officer), case, disposition="DUPLICATE", reused=["P-001"])
    assert Decision.objects.get().case.state == State.WITH_SUPERVISOR


@pytest.mark.parametrize("route", ["override", "ask_requester", "refer"])
def test_a_decided_case_offers_no_form(officer, colleague, signed_in, route):
    case = proposed_case()
    confirm_case(case, colleague)
    response = signed_in(officer).get(reverse(route, args=[case.reference]))
    assert response.status_code == 409
    assert "colleague already decided" in response.text
