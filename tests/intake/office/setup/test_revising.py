from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse

from directive import actions as directive
from directive.in_force import in_force
from directive.models import Custodian, Matter, Revision
from foia.audit.models import Event
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Proposal
from intake.office.setup.preview import preview
from intake.office.setup.starters import rules_of
from intake.oversight.record.replay import replay
from priors.actions import add_production
from tests.support.admin_forms import submit
from tests.support.cases import confirm_case, partial_case, proposed_case, quarry_emails
from tests.support.priors import prior


@pytest.fixture
def client(office, admin, signed_in):
    return signed_in(admin)


def confirm(client, page):
    """Press the preview's button, sending what the page carries."""
    sent = {"previewed_at": page.context["preview"].current.revision}
    for name, value in page.context["carried"]:
        sent.setdefault(name, []).append(value)
    return client.post(page.wsgi_request.get_full_path(), sent)


def test_a_preview_names_the_proposals_that_would_change_and_keeps_nothing(client, office):
    changed = proposed_case()
    proposed_case(quarry_emails(matters=("sunset-marina",), topics=("personnel",)))
    counts = [model.objects.count() for model in (Revision, Proposal, Event)]
    page = client.post("/office/rules/", rules_of(office.policy) | {"reuse_window_days": 30})
    seen = page.context["preview"]
    assert [(one.case, one.before.tone, one.after.tone) for one in seen.changed] == [
        (changed, "DUPLICATE", "NO_REUSE_PRIOR")
    ]
    assert seen.differences == [("Reuse window", "1,095 days", "30 days")]
    assert "1 open proposal would change" in page.text
    assert [model.objects.count() for model in (Revision, Proposal, Event)] == counts
    assert in_force().policy.reuse.window_days == 1095

    assert confirm(client, page).url == "/office/"
    assert Revision.objects.last().author.username == "admin"
    assert case_to_show(changed.reference).proposal.line == seen.changed[0].after.line


def test_a_preview_that_another_revision_overtook_is_shown_again(client, office):
    page = client.post("/office/rules/", rules_of(office.policy) | {"reuse_window_days": 30})
    directive.add_matters(["Tern Island"], actor=None)
    again = confirm(client, page)
    assert "nothing was saved" in again.text
    assert in_force().policy.reuse.window_days == 1095
    assert confirm(client, again).status_code == 302


@pytest.mark.parametrize(
    ("changes", "status", "shown"),
    [
        ({}, 422, "Nothing was changed."),
        ({"reuse_window_days": -1}, 422, 'value="-1"'),
        ({"reuse_window_days": 31, "edit": ""}, 200, 'value="31"'),
    ],
)
def test_the_form_comes_back_with_what_was_typed(client, office, changes, status, shown):
    page = client.post("/office/rules/", rules_of(office.policy) | changes)
    assert (page.status_code, in_force().revision) == (status, 1)
    assert shown in page.text
    assert "Preview the change" in page.text


def test_a_change_that_would_end_a_search_is_pointed_out_first(office):
    defaults = quarry_emails(topics=("permitting",), custodians=())
    topic = office.policy.terms["topics"]["permitting"]
    both = replace(topic, default_custodians=("Permitting Office", "Air Quality Program"))
    directive.change_term("topics", both, actor=None)
    partial_case()
    case = proposed_case(defaults)
    seen = preview(lambda: directive.retire_term("custodians", "Air Quality Program", actor=None))
    assert [(one.case, one.after.tone, one.searches_less) for one in seen.changed] == [
        (case, "DUPLICATE", True)
    ]


def test_a_matter_is_added_renamed_retired_and_restored_from_its_pages(client):
    fields = {"label": "Tern Island", "aliases": "the island\r\nTI-4", "events": "2024-03-01 the flood"}
    confirm(client, client.post("/office/matters/new/", fields))
    address = reverse("edit_term", args=["matters", Matter.objects.get(key="tern-island").pk])
    assert "2024-03-01 the flood" in client.get(address).text
    confirm(client, client.post(address, fields | {"label": "Tern Isle"}))
    term = in_force().policy.terms["matters"]["tern-island"]
    assert (term.label, term.aliases) == ("Tern Isle", ("the island", "TI-4", "Tern Island"))
    assert term.events[0].date == date(2024, 3, 1)

    confirm(client, client.post(f"{address}retire/"))
    assert "Tern Isle" not in [str(row) for row, _ in client.get("/office/matters/").context["rows"]]
    assert f"{address}restore/" in client.get("/office/matters/?retired").text
    confirm(client, client.post(f"{address}restore/"))
    assert address in client.get("/office/matters/?q=TI-4").text
    assert in_force().revision == 5


def test_ticked_custodians_are_merged(client):
    assert client.get("/office/custodians/merge/?term=Permitting+Office").url == "/office/custodians/"
    address = "/office/custodians/merge/?term=Permitting+Office&term=Enforcement+Division"
    case = proposed_case()
    page = client.post(address, {"label": "Regulation"})
    assert [(one.case, one.after.tone) for one in page.context["preview"].changed] == [
        (case, "NO_REUSE_PRIOR")
    ]
    confirm(client, page)
    assert Custodian.objects.get(label="Regulation").merged_from == [
        "Permitting Office",
        "Enforcement Division",
    ]
    assert "Merged into Regulation" in client.get("/office/custodians/?retired").text


@pytest.mark.parametrize(
    ("outcome", "meant", "contests"),
    [
        ("Refused under Part II", "withheld_in_full", True),
        ("Denied - no records released", "withheld_in_full", True),
        ("Granted, no exemptions", "released_in_full", False),
    ],
)
def test_the_office_says_what_an_outcome_means(client, outcome, meant, contests):
    assert "Say what it means" in submit(client, "/office/outcomes/", added=outcome).text
    confirm(client, submit(client, "/office/outcomes/", added=outcome, added_meaning=meant))
    assert in_force().policy.meaning(outcome) == meant
    later = {"id": "LATER", "status": outcome, "produced_on": date(2026, 1, 5)}
    add_production([prior("P-001").entry().model_copy(update=later)], actor=None)
    proposal = proposed_case().proposal
    assert (bool(proposal.contests), replay(proposal).is_same) == (contests, True)


def test_a_refusal_whose_meaning_was_only_guessed_still_contests(client, office):
    outcome = "Refused under Part II"
    directive.change_rules({"release_status": [*office.policy.release_status, outcome]}, actor=None)
    later = {"id": "LATER", "status": outcome, "produced_on": date(2026, 1, 5)}
    add_production([prior("P-001").entry().model_copy(update=later)], actor=None)
    assert proposed_case().proposal.contests
    assert "1 to check" in client.get("/office/").text


def test_a_restored_custodian_is_assumed_again_and_its_retirement_warns(client, office):
    counsel, before = Custodian.objects.get(key="Office of General Counsel"), office.policy.terms["topics"]
    proposed_case(quarry_emails(topics=("enforcement",), custodians=(), matters=("sunset-marina",)))
    page = client.post(reverse("retire_term", args=["custodians", counsel.pk]))
    assert "Searches less" in page.text
    confirm(client, page)
    meanwhile = replace(in_force().policy.terms["topics"]["enforcement"], description="Fines.")
    directive.change_term("topics", meanwhile, actor=None)
    directive.restore_term("custodians", counsel.key, actor=None)
    for key, topic in in_force().policy.terms["topics"].items():
        assert set(topic.default_custodians) == set(before[key].default_custodians)


def test_a_preview_says_which_decided_cases_would_be_blocked(client, office, officer):
    confirm_case(proposed_case(), officer)
    page = client.post("/office/rules/", rules_of(office.policy) | {"reuse_window_days": 30})
    assert "1 decided case would be blocked" in page.text


def test_a_matters_own_custodians_are_assumed_and_replay_as_they_were(client):
    address = reverse("edit_term", args=["matters", Matter.objects.get(key="sunset-marina").pk])
    confirm(client, submit(client, address, default_custodians=["Air Quality Program"]))
    proposal = proposed_case(quarry_emails(matters=("sunset-marina",), custodians=())).proposal
    assert proposal.line["residual_custodians"] == ["Air Quality Program"]
    confirm(client, submit(client, address, default_custodians=[]))
    assert in_force().policy.terms["matters"]["sunset-marina"].default_custodians == ()
    assert replay(proposal).is_same
