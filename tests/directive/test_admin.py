import pytest
from django.forms import model_to_dict
from django.urls import reverse

from directive.actions import merge_terms
from directive.in_force import in_force
from directive.models import Clause, Custodian, Matter, Office, OtherBody, Revision
from foia.audit.models import Event


@pytest.fixture
def client(office, admin, signed_in):
    return signed_in(admin)


def address(row, view="change"):
    return reverse(f"admin:directive_{row._meta.model_name}_{view}", args=[row.pk])


def save(client, row, **changes):
    """Send a row's form as it was drawn, but for the changes."""
    form = client.get(address(row)).context["adminform"].form
    drawn = {field.name: field.value() for field in form if field.value() not in (None, False)}
    return client.post(address(row), drawn | changes, follow=True)


def test_an_edit_is_a_revision_with_its_before_and_after(client):
    save(client, Office.objects.get(), reuse_window_days=90)
    details = Event.objects.last().details
    assert (details["before"]["reuse_window_days"], details["after"]["reuse_window_days"]) == (1095, 90)
    assert (in_force().revision, in_force().policy.reuse.window_days) == (2, 90)
    assert in_force().clock.key == "us-federal"


def test_saving_with_no_change_is_no_revision(client):
    for row in (Office.objects.get(), Matter.objects.get(key="cedar-flats-spill"), Clause.objects.first()):
        assert "changed successfully" in save(client, row).text
    assert Revision.objects.count() == 1


def test_lists_are_edited_as_lines_and_the_key_cannot_change(client):
    matter = Matter.objects.get(key="sunset-marina")
    save(client, matter, key="other", aliases="the docks\r\n\r\nSM-1", events="2025-01-02 the storm")
    term = in_force().policy.terms["matters"]["sunset-marina"]
    assert (term.aliases, term.events[0].name) == (("the docks", "SM-1"), "the storm")


@pytest.mark.parametrize(
    ("find", "changes", "message"),
    [
        (Office.objects.get, {"fiscal_year_starts": "13-01"}, "Enter a month and day"),
        (Office.objects.get, {"reusable_release_status": "lost"}, "is not among the outcomes"),
        (Custodian.objects.last, {"label": "air quality  program"}, "already a name of Air Quality"),
        (Office.objects.get, {"default_lookback_years": 2000}, "must be from 0 to 1000"),
        (Matter.objects.first, {"events": "2025-02-30 the storm"}, "is not a real date"),
        (lambda: Matter.objects.get(key="agency-wide"), {"retired": "on"}, "not among the matters in use"),
    ],
)
def test_a_bad_edit_is_explained_and_not_saved(client, find, changes, message):
    before = model_to_dict(find())
    assert message in save(client, find(), **changes).text
    assert (model_to_dict(find()), Revision.objects.count()) == (before, 1)


def test_a_term_retired_here_is_no_longer_assumed(client):
    save(client, Custodian.objects.get(key="Office of General Counsel"), retired="on")
    assert in_force().policy.terms["topics"]["enforcement"].default_custodians == ("Enforcement Division",)


def test_a_merged_term_cannot_be_brought_back(client):
    merge_terms("matters", ["sunset-marina", "harlow-foundry"], "Both", actor=None)
    save(client, Matter.objects.get(key="sunset-marina"), description="Gone.")
    assert Matter.objects.values_list("description", "retired").get(key="sunset-marina") == ("Gone.", True)


def test_what_priors_and_proposals_name_cannot_be_deleted_but_another_body_can(client):
    for row in (Office.objects.get(), Custodian.objects.first(), Clause.objects.first()):
        assert client.post(address(row, "delete"), {"post": "yes"}).status_code == 403
    client.post(address(OtherBody.objects.first(), "delete"), {"post": "yes"})
    assert len(in_force().policy.other_bodies) == 3


def test_a_new_clause_needs_a_number_that_can_be_cited(client):
    add, clause = reverse("admin:directive_clause_add"), {"title": "Fees", "text": "None."}
    assert "Enter a number such as" in client.post(add, clause | {"number": "10 b"}).text
    client.post(add, clause | {"number": "10b"})
    assert Revision.objects.get(pk=2).clauses[-1] == clause | {"number": "10b"}


def test_a_supervisor_cannot_edit_the_directive(office, supervisor, signed_in):
    response = signed_in(supervisor).post(address(Office.objects.get()), {"reuse_window_days": 1})
    assert response.status_code in (302, 403)
    assert Revision.objects.count() == 1
