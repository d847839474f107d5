from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse

from directive import actions as directive
from directive.engine.scope import Item
from directive.in_force import in_force
from intake.casework.cases.actions.proposing import adopt_reading, refresh_proposal
from intake.casework.cases.models import PriorSnapshot, Proposal, StoredReading
from intake.oversight.record import first_rules
from intake.oversight.record.replay import replay
from intake.triage.reading.result import Reading, ReadItem
from priors.actions import delete_prior
from tests.support.cases import partial_case, proposed_case, quarry_emails, read, unread_case
from tests.support.pages import words
from tests.support.priors import edit_prior, prior, recall, recalled_twin


def page(browser, proposal):
    return words(browser.get(reverse("replay", args=[proposal.case, proposal.pk])))


def rename(axis, key, label):
    directive.change_term(axis, replace(in_force().policy.terms[axis][key], label=label), actor=None)


def test_every_proposal_comes_out_the_same_whatever_changed_since(office):
    cases = [
        partial_case(),
        proposed_case(Item(matters=("riverside-quarry", "mill-creek-outfall"))),
        proposed_case(quarry_emails(exclude={"matters": ("sunset-marina",)})),
        proposed_case(Item()),
        proposed_case(quarry_emails(window_from=date(2025, 1, 1))),
        read(unread_case("Hello.")),
    ]
    for change in (
        lambda: edit_prior("P-001", search_cutoff=date(2023, 9, 1)),
        lambda: recalled_twin("P-001", "TWIN"),
        lambda: rename("custodians", "Permitting Office", "Licensing"),
        lambda: directive.merge_terms(
            "custodians", ["Permitting Office", "Office of the Director"], "HQ", actor=None
        ),
        lambda: directive.merge_terms("matters", ["riverside-quarry", "sunset-marina"], "Shore", actor=None),
        lambda: directive.retire_term("record_types", "memo", actor=None),
        lambda: delete_prior(prior("TWIN"), actor=None),
        lambda: recall("P-001"),
    ):
        change()
        for case in cases:
            refresh_proposal(case)

    proposals = list(Proposal.objects.all())
    assert len(proposals) > 3 * len(cases)
    assert len({one.revision_id for one in proposals}) >= 4
    assert any(one.contests for one in proposals)
    assert [(one, replay(one)) for one in proposals if not replay(one).is_same] == []


def test_a_doubt_that_stopped_a_re_release_replays(office):
    case = unread_case()
    proposal = adopt_reading(
        case, Reading("offline", (ReadItem(quarry_emails()),), confidence=0.6), actor=None
    )
    recall("P-001")
    assert (proposal.route, proposal.touching, replay(proposal).is_same) == ("clarify", [], True)


def test_the_first_rules_replay_as_they_were_made(office, monkeypatch):
    edit_prior("P-001", produced_on=date(2024, 1, 31))
    with monkeypatch.context() as old:
        old.setattr("intake.casework.cases.draft_proposal.assess", first_rules.assess)
        old.setattr("intake.casework.cases.actions.proposing.RULES_VERSION", 1)
        case = proposed_case()
    first = case.proposal
    refresh_proposal(case)
    assert (first.disposition, case.proposal.disposition) == ("DUPLICATE", "PARTIAL")
    assert replay(first).is_same
    assert replay(case.proposal).is_same


def test_the_page_uses_the_names_of_the_day_and_says_what_has_changed(browser):
    first = partial_case().proposal
    edit_prior("P-001", search_cutoff=date(2023, 9, 1))
    rename("custodians", "Permitting Office", "Licensing")
    shown = page(browser, first)
    assert "Proposal 1 comes out the same" in shown
    assert "Search Permitting Office for 1 Jul 2024 to 31 Dec 2025" in shown
    assert "Changed since" in shown
    assert "revision 2 is now in force" in shown
    assert "Licensing" not in shown


def test_it_shows_where_a_replay_differs(browser):
    proposal = partial_case().proposal
    PriorSnapshot.objects.update(content=proposal.touching[0].snapshot | {"search_cutoff": "2023-09-01"})
    differences = {one.field: one[1:] for one in replay(Proposal.objects.get()).differences}
    assert differences["residual_from"] == ("2024-07-01", "2023-09-02")
    assert "disposition" not in differences
    shown = page(browser, proposal)
    assert "comes out differently" in shown
    assert "Residual from 2024-07-01 2023-09-02 Differs" in shown
    assert "Differs on replay" in words(browser.get(reverse("case_record", args=[proposal.case])))


def test_a_reading_that_no_longer_fits_is_not_called_the_same(browser):
    proposal = partial_case().proposal
    StoredReading.objects.update(content={"reader": "form", "items": [{"stated": {"topics": ["gone"]}}]})
    assert "cannot be replayed" in page(browser, proposal)


@pytest.mark.parametrize("route", ["case", "case_record"])
def test_the_timeline_and_the_record_lead_to_the_replay(browser, route):
    case = partial_case()
    assert reverse("replay", args=[case, case.proposal_id]) in browser.get(reverse(route, args=[case])).text


def test_another_cases_proposal_is_not_found(browser):
    one, other = partial_case(), partial_case()
    assert browser.get(reverse("replay", args=[one, other.proposal_id])).status_code == 404
