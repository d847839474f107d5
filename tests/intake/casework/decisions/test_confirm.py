from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.urls import reverse

from foia.audit.models import Event
from foia.refusal import RefusedError
from intake.casework.cases.models import Case, Decision, State
from intake.casework.decisions import actions
from tests.support.cases import (
    caution_keys,
    confirm_case,
    partial_case,
    proposed_case,
    quarry_emails,
    unread_case,
)
from tests.support.priors import edit_prior, recall, recalled_twin

pytestmark = pytest.mark.usefixtures("office")


def post_confirm(client, case, **changes):
    data = {"shown": case.proposal_id, "acknowledged": caution_keys(case), "stay": ""} | changes
    return client.post(reverse("confirm", args=[case.reference]), data, follow=True)


def test_confirming_records_what_is_sent_and_what_is_left(officer):
    case = partial_case()
    decision = confirm_case(case, officer)
    assert (case.state, case.decision, case.assignee) == (State.DECIDED, decision, officer)
    assert [prior.reference for prior in decision.reused] == ["P-001"]
    assert [box.window.first for box in decision.residual_boxes] == [date(2024, 7, 1)]
    event = Event.objects.get(action="case.confirm")
    assert (event.actor, event.details["after"]["reused"]) == (officer, ["P-001"])


def test_someone_who_has_left_cannot_decide(officer):
    case, officer.is_active = proposed_case(), False
    with pytest.raises(PermissionDenied):
        confirm_case(case, officer)


def test_no_decision_survives_without_its_audit_event(officer, monkeypatch):
    case = proposed_case()
    monkeypatch.setattr(Case, "audit", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        confirm_case(case, officer)
    assert not Decision.objects.exists()
    assert Case.objects.get().state == State.PROPOSED


@pytest.mark.django_db(transaction=True)
def test_two_officers_at_once_give_one_decision_and_one_notice(officer, colleague, signed_in):
    case, together = partial_case(), Barrier(2)

    def press_confirm(client):
        together.wait()
        try:
            return post_confirm(client, case).text
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        pages = list(pool.map(press_confirm, [signed_in(officer), signed_in(colleague)]))
    winner = Decision.objects.get().author
    notice = f"{winner} already decided {case} (Confirmed: Partly searched). Nothing more was recorded."
    assert [notice in page for page in pages] == [winner != officer, winner != colleague]
    assert Event.objects.filter(action="case.confirm").count() == 1


def test_a_double_click_decides_once(officer, signed_in):
    case, client = proposed_case(), signed_in(officer)
    post_confirm(client, case)
    assert "You already decided" in post_confirm(client, case).text
    assert Decision.objects.count() == 1


def test_a_changed_answer_is_shown_and_not_confirmed(officer, signed_in):
    case = proposed_case()
    recall("P-001")
    page = post_confirm(signed_in(officer), case).text
    assert "It was: Already searched. Send P-001 again." in page
    assert "It is now: Searched but not reusable." in page
    assert not Decision.objects.exists()


def test_an_edited_prior_stops_the_confirmation_even_if_the_answer_is_the_same(officer):
    case = proposed_case()
    edit_prior("P-001", pages=12)
    with pytest.raises(RefusedError, match="a prior that it rests on, was edited"):
        confirm_case(case, officer)


def test_another_cases_proposal_cannot_be_confirmed(officer):
    case, other = proposed_case(), proposed_case()
    with pytest.raises(RefusedError, match="no such proposal"):
        actions.confirm(case, other.proposal_id, actor=officer)


def test_a_case_with_no_disposition_cannot_be_confirmed(officer):
    backwards = proposed_case(quarry_emails(window_from=date(2025, 1, 1)))
    with pytest.raises(RefusedError, match="Settle the reading first"):
        actions.confirm(backwards, backwards.proposal_id, actor=officer)
    with pytest.raises(RefusedError, match="is being read"):
        actions.confirm(unread_case(), 1, actor=officer)


@pytest.mark.parametrize("shown", ["", "x", "-1", "9" * 30])
def test_a_mangled_form_is_explained(officer, signed_in, shown):
    assert "did not say which proposal" in post_confirm(signed_in(officer), proposed_case(), shown=shown).text


def test_a_contested_proposal_waits_for_a_supervisor_even_when_one_confirms_it(supervisor):
    recalled_twin("P-001", "P-900")
    case = proposed_case()
    decision = confirm_case(case, supervisor)
    assert case.state == State.WITH_SUPERVISOR
    assert decision.waits_because == "P-001 overlaps P-900, which was recalled."
