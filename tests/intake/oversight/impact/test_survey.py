import random
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from directive.actions import add_alias, revise
from directive.models import Office
from intake.casework.cases.draft_proposal import draft_proposal
from intake.casework.decisions.actions import send_back, uphold
from intake.casework.searches.actions.waiting import wait_for
from intake.oversight.impact import survey as surveying
from intake.oversight.impact.suspects import overtaken, past_decisions
from intake.oversight.review.actions import set_aside
from priors.actions import lift
from tests.support.cases import confirm_case, override_case, partial_case, proposed_case, quarry_emails
from tests.support.closing import closed, priors_of
from tests.support.pages import words
from tests.support.priors import edit_prior, prior, recall, recalled_twin

pytestmark = pytest.mark.usefixtures("office")


def differences():
    found = surveying.survey(past_decisions().filter(overtaken()))
    return {impact.decision: impact.difference for impact in found.impacts}


def revise_office(**rules):
    Office.objects.update(**rules)
    revise("Changed the rules", actor=None)


def test_a_recall_lists_the_re_releases_with_who_received_what(officer, supervisor, signed_in):
    first = closed(partial_case(), officer, files={"pit emails.pdf": b"%PDF"})
    (made,) = priors_of(first)
    sent = closed(partial_case(requester_name="Odile Farrant"), officer)
    unsent = confirm_case(partial_case(requester_name="Anika Solberg"), officer)
    confirm_case(proposed_case(), officer)
    recall(made.reference)
    assert list(differences()) == [unsent, sent.decision]
    panel = words(signed_in(supervisor).get(made.get_absolute_url()), "//*[@id='impact']")
    assert f"2 decisions rest on {made}. 2 would now come out differently." in panel
    assert f"{made} cannot be reused (recalled: it was released by mistake)." in panel
    assert "Nothing has gone to Anika Solberg." in panel
    assert f"{made} sent again. pit emails.pdf" in panel.partition("Odile Farrant")[2]
    assert "would now come out differently" in signed_in(officer).get(sent.get_absolute_url()).text


def test_a_correction_lists_only_the_decisions_that_it_changes(officer):
    whole = confirm_case(proposed_case(), officer)
    confirm_case(proposed_case(quarry_emails(window_to=date(2023, 6, 30))), officer)
    edit_prior("P-001", pages=40)
    assert not differences()
    edit_prior("P-001", search_cutoff=date(2023, 12, 31))
    ((decision, found),) = differences().items()
    assert (decision, found.causes, found.sends_too_much) == (whole, ("P-001 has been changed.",), False)
    assert found.now.endswith("for 1 Jan 2024 to 30 Jun 2024.")


def test_a_cases_own_search_is_no_difference_and_nor_is_a_change_that_was_undone(officer):
    closed(partial_case(), officer)
    recall("P-001")
    lift(prior("P-001").production, "recalled", actor=None)
    assert past_decisions().filter(overtaken()).exists()
    assert not differences()


def test_a_recall_that_makes_a_re_release_contested_is_listed(officer):
    twin = recalled_twin("P-001", "P-900")
    edit_prior("P-900", restricted=["unverified"])
    decision = confirm_case(proposed_case(), officer)
    recall(twin.reference)
    assert "P-001 overlaps P-900, which was recalled." in differences()[decision].causes


def test_an_override_is_listed_by_what_it_really_sent(officer, supervisor):
    override_case(proposed_case(), officer)
    send_back(override_case(partial_case(), officer, "DUPLICATE", ["P-001"]), "No.", actor=supervisor)
    beyond = override_case(
        proposed_case(quarry_emails(topics=("personnel",))), officer, "DUPLICATE", ["P-001"]
    )
    uphold(beyond, "", actor=supervisor)
    recall("P-001")
    assert list(differences()) == [beyond]


def test_an_override_that_did_not_send_the_recalled_prior_is_not_listed(officer):
    both = quarry_emails(custodians=("Permitting Office", "Office of the Director"))
    override_case(proposed_case(both), officer)
    override_case(proposed_case(both), officer, "PARTIAL", ["P-001"])
    recall("P-027")
    assert not differences()


def test_a_case_that_waited_for_anothers_search_rests_on_its_production(officer, signed_in):
    first, second = (confirm_case(partial_case(), officer).case for _ in range(2))
    wait_for(second.searches.get(), first.searches.get(), actor=officer)
    (made,) = priors_of(closed(first, officer))
    closed(second, officer)
    edit_prior(made.reference, search_cutoff=date(2025, 1, 31))
    assert "no longer answers one of its searches" in differences()[second.decision].causes[0]
    recall(made.reference)
    assert differences()[second.decision].sends_too_much
    assert second.reference in words(signed_in(officer).get(made.get_absolute_url()), "//*[@id='impact']")


def test_a_case_decided_again_is_not_unsettled_by_closing_again(officer, supervisor):
    case = closed(partial_case(), officer)
    set_aside(case.decision, "To look again.", actor=supervisor)
    closed(case, supervisor)
    assert past_decisions().filter(overtaken()).exists()
    assert not differences()


def test_a_barred_prior_sent_by_override_is_listed_when_it_covers_less(officer):
    edit_prior("P-001", restricted=["narrowed"])
    decision = override_case(proposed_case(), officer, "DUPLICATE", ["P-001"])
    edit_prior("P-001", pages=3)
    assert not differences()
    edit_prior("P-001", search_cutoff=date(2023, 12, 31))
    assert list(differences()) == [decision]


def test_a_shorter_reuse_window_is_counted_from_each_requests_own_day(officer):
    late = confirm_case(proposed_case(), officer)
    confirm_case(proposed_case(received_on=date(2024, 9, 2)), officer)
    revise_office(reuse_window_days=365)
    ((decision, found),) = differences().items()
    assert (decision, found.causes) == (late, ("P-001 cannot be reused (569 days old; the limit is 365).",))


def test_a_longer_look_back_reaches_priors_that_did_not_touch(officer):
    revise_office(default_lookback_years=1)
    decision = confirm_case(proposed_case(quarry_emails(window_from=None, window_to=None)), officer)
    revise_office(default_lookback_years=3)
    assert decision.disposition == "DISTINCT"
    assert differences()[decision].now.startswith("Partly searched. Send P-001 again.")


def test_a_revision_that_the_engine_does_not_read_has_nothing_worked_out_again(officer):
    confirm_case(proposed_case(), officer)
    add_alias("matters", "agency-wide", "everywhere", actor=None)
    assert not past_decisions().filter(overtaken()).exists()


def test_the_page_filters_and_goes_through_every_decision(officer, supervisor, signed_in, monkeypatch):
    client = signed_in(supervisor)

    def every_page(**query):
        found = client.get(reverse("impact"), query).context["survey"]
        older = every_page(**query | {"before": found.stopped_at}) if found.stopped_at else []
        return [impact.decision for impact in found.impacts] + older

    monkeypatch.setattr(surveying, "MOST_EXAMINED", 2)
    decisions = [confirm_case(proposed_case(), officer) for _ in range(5)][::-1]
    recall("P-001")
    set_aside(decisions[0], "Recalled.", actor=supervisor)
    confirm_case(decisions[0].case, supervisor)
    assert every_page() == decisions[1:]
    assert every_page(superseded="on", prior="P-001") == decisions
    assert every_page(prior="P-002") == []
    assert "The log has no prior called P-404." in client.get(reverse("impact"), {"prior": "P-404"}).text


def test_the_page_takes_no_more_queries_as_it_grows(officer, signed_in):
    client = signed_in(officer)

    def queries_after_adding(count):
        edit_prior("P-001", restricted=[])
        for _ in range(count):
            closed(proposed_case(), officer)
        recall("P-001")
        client.get(reverse("impact"))
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("impact"))
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(3)


def test_after_random_edits_the_list_is_exactly_what_the_engine_answers_otherwise(office, officer):
    chance, offices = random.Random(6), ("Permitting Office", "Office of the Director")
    decisions = [
        confirm_case(proposed_case(quarry_emails(custodians=custodians, window_to=date(year, 3, 1))), officer)
        for custodians in (offices, offices[:1], offices[1:])
        for year in (2023, 2024, 2025)
    ]

    def answer(line):
        return line["disposition"], line["matched_priors"], line["residual"]

    def today(proposal):
        return draft_proposal(
            proposal.reading.reading, office.policy, proposal.received_on
        ).assessment.as_line()

    sizes = set()
    for _ in range(12):
        edit_prior(
            chance.choice(["P-001", "P-027"]),
            search_cutoff=chance.choice([date(2023, 2, 1), date(2023, 12, 31), date(2024, 6, 30)]),
            restricted=chance.choice([[], [], ["under_appeal"]]),
        )
        expected = {one for one in decisions if answer(today(one.proposal)) != answer(one.proposal.line)}
        assert set(differences()) == expected
        sizes.add(len(expected))
    assert len(sizes) > 2
