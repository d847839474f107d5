import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from foia import storage
from foia.audit.models import Event
from foia.refusal import RefusedError
from intake.casework.cases.models import Decision
from intake.casework.decisions.actions import confirm, uphold
from tests.support.cases import (
    caution_keys,
    confirm_case,
    override_case,
    partial_case,
    proposed_case,
    quarry_emails,
)
from tests.support.pages import words
from tests.support.priors import edit_prior, store_file

pytestmark = pytest.mark.usefixtures("office")


def lose_a_file(reference):
    storage.path_of(store_file(reference).checksum).unlink()


def clear_case():
    return proposed_case(quarry_emails(topics=("personnel",)))


def test_a_clear_proposal_needs_nothing_acknowledged(officer):
    case = clear_case()
    assert confirm(case, case.proposal_id, actor=officer) == case.decision


def test_every_caution_must_be_acknowledged_and_the_trail_says_so(officer):
    case = proposed_case(quarry_emails(custodians=()))
    keys = caution_keys(case)
    with pytest.raises(RefusedError, match="First acknowledge that an assumed value decides the answer"):
        confirm(case, case.proposal_id, acknowledged=keys[1:], actor=officer)
    confirm(case, case.proposal_id, acknowledged=keys, actor=officer)
    details = Event.objects.get(action="case.confirm").details
    assert "Acknowledged that an assumed value decides the answer" in details["summary"]
    assert details["after"]["acknowledged"][-1].endswith(
        "P-001 has no stored files and no recorded location."
    )


def test_evidence_that_came_after_the_page_was_drawn_has_not_been_acknowledged(officer):
    override_case(partial_case(), officer)
    case = proposed_case()
    seen = caution_keys(case)
    override_case(partial_case(), officer)
    with pytest.raises(RefusedError, match="an officer overrode a similar case"):
        confirm(case, case.proposal_id, acknowledged=seen, actor=officer)


def test_a_blocker_cannot_be_confirmed_or_sent_by_override_but_can_be_searched_again(officer, signed_in):
    lose_a_file("P-001")
    case = partial_case()
    assert "Confirm and go to next" not in signed_in(officer).get(case.get_absolute_url()).text
    with pytest.raises(RefusedError, match="which is gone"):
        confirm_case(case, officer)
    with pytest.raises(RefusedError, match="which is gone"):
        override_case(case, officer, "DUPLICATE", ["P-001"])
    assert not Decision.objects.exists()
    assert override_case(case, officer) == case.decision


def test_a_file_lost_while_a_decision_waits_stops_the_supervisor(officer, supervisor):
    decision = override_case(partial_case(), officer, "DUPLICATE", ["P-001"])
    lose_a_file("P-001")
    with pytest.raises(RefusedError, match="which is gone"):
        uphold(decision, "", actor=supervisor)


def test_a_supervisor_sees_that_a_prior_changed_while_a_decision_waited(officer, supervisor, signed_in):
    decision = override_case(partial_case(), officer, "DUPLICATE", ["P-001"])
    edit_prior("P-001", pages=7)
    page = signed_in(supervisor).get(reverse("review", args=[decision.pk])).text
    assert "A prior that it rests on has changed" in page
    assert 'name="uphold"' not in page


def test_a_lost_file_that_the_override_does_not_send_stops_nobody(officer, supervisor, signed_in):
    lose_a_file("P-027")
    case = proposed_case(quarry_emails(custodians=("Permitting Office", "Office of the Director")))
    decision = override_case(case, officer, "DUPLICATE", ["P-001"])
    assert 'name="uphold"' in signed_in(supervisor).get(reverse("review", args=[decision.pk])).text


def test_the_queue_marks_each_proposal_in_a_fixed_number_of_queries(office, officer, signed_in):
    client = signed_in(officer)
    lose_a_file("P-027")
    edit_prior("P-001", produced_on=office.today())

    def queries_after_adding(count):
        for _ in range(count):
            (
                clear_case(),
                proposed_case(),
                proposed_case(quarry_emails(custodians=("Office of the Director",))),
            )
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            rows = words(client.get("/"), "//tbody")
        return len(queries), [rows.count(mark) for mark in ("Clear", "1 caution", "Blocker")]

    few, marks = queries_after_adding(1)
    assert marks == [1, 1, 1]
    assert queries_after_adding(2) == (few, [3, 3, 3])
