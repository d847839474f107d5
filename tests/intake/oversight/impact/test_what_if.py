from datetime import date

import pytest
from django.db import connection
from django.urls import reverse

from directive.in_force import in_force
from foia.audit.models import Event
from intake.oversight.impact.what_if import what_if
from tests.support.admin_forms import submit, values_on
from tests.support.cases import confirm_case, partial_case, proposed_case, quarry_emails
from tests.support.closing import closed, priors_of
from tests.support.priors import edit_prior, prior, recall

pytestmark = pytest.mark.usefixtures("office")


def test_it_lists_what_the_change_would_bring_and_writes_nothing(officer):
    decision, events = confirm_case(proposed_case(), officer), Event.objects.count()
    assert [impact.decision for impact in what_if(lambda: recall("P-001")).impacts] == [decision]
    assert (prior("P-001").version, Event.objects.count()) == (1, events)


def test_what_already_differs_is_not_laid_on_this_change(officer):
    confirm_case(proposed_case(), officer)
    edit_prior("P-001", search_cutoff=date(2023, 12, 31))
    assert not what_if(lambda: edit_prior("P-001", pages=5)).impacts
    assert what_if(lambda: recall("P-001")).impacts


def test_the_admin_sees_the_list_before_a_prior_is_saved(officer, admin, signed_in):
    case, client = proposed_case(), signed_in(admin)
    confirm_case(case, officer)
    address = reverse("admin:priors_prior_change", args=[prior("P-001").pk])
    asked = submit(client, address, restricted=["recalled"], subject='Two "quoted"\r\n<lines>')
    assert "1 past decision would come out differently" in asked.text
    assert case.reference in asked.text
    assert "successfully" not in asked.text
    assert prior("P-001").version == 1
    assert client.post(address, values_on(asked)).status_code == 302
    saved = prior("P-001")
    assert (saved.production.restricted, saved.record_types) == (["recalled"], ["email", "permit_file"])
    assert saved.subject.splitlines() == ['Two "quoted"', "<lines>"]


def test_a_list_that_has_grown_is_shown_again(officer, admin, signed_in):
    client, address = signed_in(admin), reverse("admin:priors_prior_change", args=[prior("P-001").pk])
    confirm_case(proposed_case(), officer)
    asked = submit(client, address, restricted=["recalled"])
    confirm_case(proposed_case(), officer)
    assert "2 past decisions would come out differently" in client.post(address, values_on(asked)).text


def test_a_change_that_unsettles_nothing_is_saved_at_once(officer, admin, signed_in):
    confirm_case(proposed_case(), officer)
    address = reverse("admin:priors_prior_change", args=[prior("P-001").pk])
    assert submit(signed_in(admin), address, pages=12).status_code == 302
    assert Event.objects.filter(action="prior.changed").count() == 1


def test_the_admin_sees_the_list_before_the_rules_are_saved(office, officer, admin, signed_in):
    client, address = signed_in(admin), reverse("admin:directive_office_change", args=[1])
    confirm_case(proposed_case(), officer)
    confirm_case(proposed_case(quarry_emails(topics=("personnel",))), officer)
    asked = submit(client, address, reuse_window_days=30)
    assert "1 past decision would come out differently" in asked.text
    assert in_force().revision == office.revision
    client.post(address, values_on(asked))
    assert in_force().policy.reuse.window_days == 30


def test_a_revisions_preview_shows_the_list(officer, admin, signed_in):
    client, case = signed_in(admin), confirm_case(proposed_case(), officer).case
    preview = submit(client, "/office/rules/", reuse_window_days=30)
    assert "1 past decision would come out differently" in preview.text
    assert case.reference in preview.text


def test_the_pages_that_recall_or_withdraw_show_the_list_and_change_nothing(officer, signed_in):
    first, client = closed(partial_case(), officer), signed_in(officer)
    closed(partial_case(requester_name="Odile Farrant"), officer)
    (made,), events = priors_of(first), Event.objects.count()
    for address in (
        reverse("recall_production", args=[made.pk]),
        reverse("withdraw_production_file", args=[made.pk, made.production.files.get().pk]),
        reverse("withdraw_file", args=[first.reference, first.files.get().pk]),
    ):
        page = client.get(address).text
        assert "Odile Farrant" in page.partition("1 past decision would come out differently")[2]
    assert (prior(made.reference).version, Event.objects.count()) == (1, events)
    recall(made.reference)
    again = client.get(reverse("recall_production", args=[made.pk]))
    assert (again.status_code, "come out differently" in again.text) == (200, False)


def test_the_decisions_are_worked_out_without_keeping_other_writers_waiting(officer):
    confirm_case(proposed_case(), officer)
    depth, reads = len(connection.atomic_blocks), []

    def note_depth(execute, sql, *rest):
        if 'FROM "cases_decision"' in sql:
            reads.append(len(connection.atomic_blocks))
        return execute(sql, *rest)

    with connection.execute_wrapper(note_depth):
        assert what_if(lambda: recall("P-001")).impacts
    assert set(reads) == {depth}
