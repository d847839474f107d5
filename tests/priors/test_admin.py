from datetime import date

import pytest
from django.urls import reverse

from directive.priors_json import UNKNOWN_MATTER
from foia.audit.models import Event
from priors.coverage import wrongly_indexed
from priors.models import Prior
from tests.support.admin_forms import submit, values_on
from tests.support.cases import confirm_case, partial_case, proposed_case
from tests.support.closing import closed, priors_of
from tests.support.imports import HEADER, imported, line
from tests.support.pages import words
from tests.support.priors import prior, recall

LIST, ADD = "admin:priors_prior_changelist", "admin:priors_prior_add"
NEW = {
    "reference": "P-900",
    "matters": ["sunset-marina"],
    "topics": ["personnel"],
    "custodians": ["Office of the Director"],
    "record_types": ["memo", "email"],
    "window_from": "2024-01-01",
    "window_to": "2024-12-31",
    "search_cutoff": "2024-12-31",
    "status": "released_in_full",
    "produced_on": "2025-02-01",
}


@pytest.fixture
def client(office, admin, signed_in):
    return signed_in(admin)


def address(verb, reference="P-001"):
    return reverse(f"admin:priors_prior_{verb}", args=[prior(reference).pk])


def found(client, **query):
    return {row.reference for row in client.get(reverse(LIST), query).context["cl"].result_list}


def test_search_and_filters(client):
    recall("P-002")
    assert found(client, q="P-001") == {"P-001"}
    assert found(client, q="cedar-flats-spill") == {"P-003", "P-004", "P-020", "P-031"}
    assert found(client, q="cedar", outcome="withheld_in_full") == {"P-004", "P-031"}
    assert found(client, restriction="recalled") == {"P-002"}


@pytest.mark.parametrize("name", ["q", "outcome", "restriction"])
def test_a_mangled_address_is_no_crash(client, name):
    assert client.get(reverse(LIST), {name: "%\0_"}).status_code < 500


def test_matters_are_suggested_by_any_of_their_names(client):
    widget = client.get(reverse(ADD)).context["adminform"].form["matters"].field.widget
    source = widget.build_attrs({})
    query = {
        name: source[f"data-{name.replace('_', '-')}"] for name in ("app_label", "model_name", "field_name")
    }
    results = client.get(source["data-ajax--url"], query | {"term": "castings"}).json()["results"]
    assert results == [{"id": "harlow-foundry", "text": "Harlow Foundry"}]


def test_an_added_prior_is_audited_and_indexed(client, admin):
    assert submit(client, reverse(ADD), **NEW).status_code == 302
    event = Event.objects.get(subject="prior:P-900")
    assert (event.actor, event.details["after"]["record_types"]) == (admin, ["email", "memo"])
    assert not list(wrongly_indexed())


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("reference", "P-001"),
        ("reference", "p-001"),
        ("matters", []),
        ("complete", "on"),
        ("people", "???"),
        ("produced_on", "2024-06-01"),
        ("produced_on", "2095-01-01"),
        ("matters", ["no-such-site"]),
        ("topics", []),
        ("window_to", "2023-12-31"),
        ("search_cutoff", "2023-12-31"),
        ("produced_on", "2025-02-30"),
        ("status", "lost"),
        ("pages", "-1"),
    ],
)
def test_a_fault_is_shown_on_its_field_and_nothing_is_written(client, field, value):
    count = Prior.objects.count()
    assert list(client.post(reverse(ADD), NEW | {field: value}).context["adminform"].errors) == [field]
    assert Prior.objects.count() == count


def test_an_edit_is_audited_and_refreshes_undecided_proposals(client, admin):
    case = proposed_case()
    submit(client, address("change"), search_cutoff="2023-12-31")
    event = Event.objects.get(action="prior.changed")
    cutoffs = [event.details[when]["search_cutoff"] for when in ("before", "after")]
    assert (event.actor, cutoffs) == (admin, ["2024-06-30", "2023-12-31"])
    proposal = client.get(case.get_absolute_url()).context["proposal"]
    assert (proposal.disposition, proposal.residual[0].window.first) == ("PARTIAL", date(2024, 1, 1))


def test_saving_an_untouched_form_changes_nothing(client):
    reference = "P-005"  # Its lists are not in alphabetical order.
    assert submit(client, address("change", reference)).status_code == 302
    assert prior(reference).version == 1


def test_a_prior_that_only_a_proposal_names_can_be_deleted(client):
    case = proposed_case()
    client.post(address("delete"), {"post": "yes"})
    assert Event.objects.get(action="prior.deleted").details["before"]["id"] == "P-001"
    assert client.get(case.get_absolute_url()).context["proposal"].disposition == "DISTINCT"


def test_a_prior_that_a_decision_rests_on_cannot_be_deleted(client, officer):
    case = proposed_case()
    confirm_case(case, officer)
    assert f"{case} rests on P-001" in client.post(address("delete"), {"post": "yes"}).text
    assert prior("P-001")


def test_the_delete_page_shows_no_internals_and_refuses_before_it_asks(client, officer):
    assert words(client.get(address("delete"))).count("P-001") == 1
    assert prior("P-001")
    closed_case = closed(partial_case(), officer)
    made = priors_of(closed_case)[0]
    page = client.get(reverse("admin:priors_prior_delete", args=[made.pk]))
    assert "cannot be deleted" in words(page)
    assert "Yes, delete" not in page.text


def test_a_prior_may_have_subjects_and_selectors_and_no_matter(client):
    named = {
        "matters": [],
        "subjects": "Gull Ferries\r\nGULL ferries",
        "documents": "HB-2041",
        "complete": "on",
    }
    submit(client, reverse(ADD), **NEW | named)
    assert (prior("P-900").subjects, prior("P-900").search().is_whole_record) == (["Gull Ferries"], True)
    assert found(client, q="HB-2041") == {"P-900"}


def test_the_title_of_an_imported_prior_can_be_edited_alone(client):
    imported(HEADER + line(text="Miscellaneous", closing="Done"))
    assert submit(client, address("change", "L-1"), subject="Maps").status_code == 302
    assert (prior("L-1").subject, prior("L-1").matters) == ("Maps", [UNKNOWN_MATTER])


def test_only_an_admin_gets_in(office, supervisor, signed_in):
    assert signed_in(supervisor).post(reverse(ADD), NEW).status_code in (302, 403)
    assert not Prior.objects.filter(reference="P-900").exists()


def test_saving_an_old_page_does_not_lift_a_recall(office, admin, signed_in):
    client, address = signed_in(admin), reverse("admin:priors_prior_change", args=[prior("P-001").pk])
    typed = values_on(client.get(address)) | {"pages": 12}
    recall("P-001")
    assert "was changed while this page was open" in client.post(address, typed).text
    assert prior("P-001").production.restricted == ["recalled"]
