from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.urls import reverse

from directive.engine import boxes
from directive.engine.scope import NAME_LISTS, Item
from foia.refusal import RefusedError
from intake.casework.cases.models import State
from intake.casework.decisions.actions import send_back
from intake.casework.decisions.as_written import search_as_written
from intake.casework.searches.models import SearchState
from intake.casework.searches.overlaps import overlaps
from intake.oversight.review.actions import set_aside
from intake.triage.reading.result import Evidence, Question, Reading, ReadItem, Span
from tests.support.cases import RECEIVED, partial_case, proposed_case, quarry_emails, unread_case
from tests.support.closing import (
    close_now,
    closed,
    confirmed,
    marina_case,
    marina_emails,
    priors_of,
    record,
    searched,
)
from tests.support.readings import case_read_as

BOTH = ("Enforcement Division", "Permitting Office")


def case_of(*items, text=""):
    return case_read_as(Reading("form", items), text)


def result_form(client, search):
    return client.get(reverse("search_result", args=[search.case.reference, search.pk])).context["form"]


def test_each_custodian_gets_only_its_own_residual(officer):
    case = confirmed(proposed_case(quarry_emails(custodians=BOTH, window_to=date(2025, 12, 31))), officer)
    assert {one.custodian: one.period.first for one in case.searches.all()} == {
        "Enforcement Division": date(2023, 1, 1),
        "Permitting Office": date(2024, 7, 1),
    }
    assert all(box.cells.custodians == {one.custodian} for one in case.searches.all() for box in one.boxes)


def test_a_duplicate_gets_no_search(officer):
    assert not confirmed(proposed_case(), officer).searches.exists()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"cutoff": date(2024, 6, 30)}, "start of the period"),
        ({"cutoff": date.today() + timedelta(days=2)}, "to today"),
        ({"searched": " "}, "what was searched"),
        ({"found": False, "pages": 3}, "no pages"),
    ],
)
def test_a_result_that_cannot_be_true_is_refused(officer, changes, message):
    search = confirmed(partial_case(), officer).searches.get()
    with pytest.raises(RefusedError, match=message):
        record(search, officer, **changes)


def test_a_ragged_residual_enters_the_log_box_by_box(officer):
    ragged = quarry_emails(record_types=("email", "memo"), window_to=date(2025, 12, 31))
    case = closed(proposed_case(ragged), officer)
    made = priors_of(case)
    assert len(made) == 2
    assert len({prior.production for prior in made}) == 1
    assert boxes.merge([prior.search().searched for prior in made]) == case.decision.residual_boxes


def test_custodians_whose_results_differ_get_a_production_each(officer):
    case = confirmed(marina_case(custodians=BOTH), officer)
    record(case.searches.first(), officer, found=False)
    assert close_now(searched(case, officer), officer).outcome == "released_in_full"
    assert {prior.custodians[0]: prior.production.status for prior in priors_of(case)} == {
        "Enforcement Division": "no_records_located",
        "Permitting Office": "released_in_full",
    }
    assert marina_case(custodians=BOTH).proposal.line["residual_custodians"] == ["Enforcement Division"]


def test_days_after_the_cutoff_stay_to_be_searched(officer, signed_in):
    late = marina_emails(record_types=("memo",), window_from=date(2025, 10, 1))
    case = searched(
        confirmed(proposed_case(marina_emails(), late), officer), officer, cutoff=date(2025, 6, 30)
    )
    assert "searched only up to 30 Jun 2025" in signed_in(officer).get(reverse("closing", args=[case])).text
    close_now(case, officer)
    assert [prior.record_types for prior in priors_of(case)] == [["email"]]
    assert marina_case().proposal.line["residual_from"] == "2025-07-01"


@pytest.mark.parametrize(
    ("ticked", "logged"),
    [
        ([], []),
        (["record_types:memo"], []),
        (["window_from:2023-03-04"], []),
        (["record_types:memo", "window_from:2023-03-04", "topics:permitting"], [["memo"]]),
    ],
)
def test_an_old_result_vouches_only_for_the_assumed_values_that_were_ticked(
    officer, signed_in, ticked, logged
):
    case = proposed_case(Item(("sunset-marina",), ("personnel",), ("Permitting Office",)))
    searched(confirmed(case, officer), officer).searches.update(confirmed=ticked)
    assert not result_form(signed_in(officer), case.searches.get())["is_whole"].value()
    close_now(case, officer)
    assert [prior.record_types for prior in priors_of(case)] == logged


def test_what_one_item_states_needs_no_confirming_though_another_assumes_it(officer):
    case = confirmed(proposed_case(marina_emails(), marina_emails(record_types=())), officer)
    searched(case, officer).searches.update(confirmed=[])
    close_now(case, officer)
    assert [prior.record_types for prior in priors_of(case)] == [["email"]]


def test_sending_a_decision_back_cancels_its_searches(officer, supervisor):
    case = confirmed(partial_case(), officer)
    search = case.searches.get()
    send_back(case.decision, "Wrong period", actor=supervisor)
    confirmed(case, officer)
    assert [one.state for one in case.searches.all()] == [SearchState.CANCELLED, SearchState.PENDING]
    with pytest.raises(RefusedError, match="cancelled"):
        record(search, officer)


def test_a_finished_search_survives_deciding_again(officer):
    case = searched(confirmed(partial_case(), officer), officer)
    set_aside(case.decision, "To check the reading", actor=officer)
    assert confirmed(case, officer).searches.get().state == SearchState.DONE


SELECTED = {
    "company": Item(subjects=("Kestrel Outfitters",)),
    "mailbox": Item(people=("Dana Whitfield",), record_types=("email",)),
    "term": Item(subjects=("Kestrel Outfitters",), keywords=("algae",)),
    "number": Item(documents=("NP25061402",)),
}


@pytest.mark.parametrize("kind", SELECTED)
def test_after_a_yes_the_same_request_is_already_searched_and_no_other(officer, signed_in, kind):
    item = replace(SELECTED[kind], custodians=BOTH[:1])
    first = confirmed(proposed_case(item), officer)
    assert not result_form(signed_in(officer), first.searches.get())["is_whole"].value()
    (prior,) = priors_of(closed(first, officer))
    assert all(getattr(prior, names) == list(item.stated(names)) for names in NAME_LISTS)

    again = confirmed(proposed_case(item), officer)
    assert (again.decision.reused, again.decision.residual, again.state) == ([prior], [], State.DECIDED)
    other = replace(item, **{names: ("Osprey 990011",) for names in NAME_LISTS if item.stated(names)})
    assert prior.reference not in proposed_case(other).proposal.line["matched_priors"]


@pytest.mark.parametrize(("complete", "later"), [(True, "DUPLICATE"), (False, "PARTIAL")])
def test_only_the_whole_record_answers_for_other_days_and_custodians(officer, complete, later):
    first = confirmed(proposed_case(replace(SELECTED["number"], custodians=BOTH[:1])), officer)
    close_now(searched(first, officer, complete=complete), officer)
    again = proposed_case(Item(documents=("np 25061402",)), received_on=RECEIVED + timedelta(30))
    assert again.proposal.disposition == later


@pytest.mark.parametrize(
    "changes", [{"found": False}, {"narrowed_to": "page 1"}, {"cutoff": date(2025, 1, 1)}]
)
def test_a_part_of_a_record_cannot_be_the_whole_of_it(officer, changes):
    search = confirmed(
        proposed_case(replace(SELECTED["number"], custodians=BOTH[:1])), officer
    ).searches.get()
    with pytest.raises(RefusedError, match="the whole record"):
        record(search, officer, complete=True, **changes)


@pytest.mark.parametrize(
    "reading",
    [
        Reading("form", (ReadItem(marina_emails(), limits=("Bay Annex",)),)),
        Reading(
            "form", (ReadItem(marina_emails(subjects=("Bay Annex",)), doubtful_subjects=("Bay Annex",)),)
        ),
        Reading("form", (ReadItem(marina_emails()),), (Question("not_understood", "?", span=Span(0, 9)),)),
    ],
    ids=["limit", "doubtful subject", "not understood"],
)
def test_words_that_may_ask_for_less_narrow_the_prior_whatever_is_answered(officer, signed_in, reading):
    case = confirmed(case_read_as(reading, "Bay Annex emails"), officer)
    assert "is_whole" not in result_form(signed_in(officer), case.searches.get()).fields
    (prior,) = priors_of(closed(case, officer))
    assert (prior.production.restricted, prior.production.narrowed_to) == (["narrowed"], "Bay Annex")


def test_one_items_limit_does_not_narrow_another_custodians_search(officer):
    limited = ReadItem(marina_emails(), limits=("that mention benzene",))
    case = confirmed(case_of(limited, ReadItem(marina_emails(custodians=BOTH[:1]))), officer)
    assert [search.starts_narrowed for search in case.searches.all()] == [False, True]


def test_a_search_as_written_is_logged_as_narrowed(officer):
    case = unread_case("Whatever you have on the old pier. Odile Farrant", requester_name="Odile Farrant")
    search_as_written(case, BOTH[:1], actor=officer)
    (prior,) = priors_of(closed(case, officer))
    assert prior.production.restricted == ["narrowed"]
    assert prior.production.narrowed_to == "Whatever you have on the old pier. [requester]"


def test_an_old_result_that_was_whole_despite_limits_stays_whole_when_corrected(officer):
    search = record(confirmed(marina_case(), officer).searches.get(), officer)
    search.update(limits=["finals only"])
    assert record(search, officer, pages=4).narrowed_to == ""


def test_words_only_taken_for_a_topic_are_shown_beside_the_question(officer, signed_in):
    evidence = Evidence("topics", "contracts_procurement", Span(0, 15), "meaning")
    case = case_of(
        ReadItem(marina_emails(topics=("contracts_procurement",)), (evidence,)), text="drone purchases"
    )
    address = reverse("search_result", args=[case, confirmed(case, officer).searches.get().pk])
    assert "own words were “drone purchases”" in signed_in(officer).get(address).text


def test_two_cases_about_one_company_see_each_others_search(officer):
    item = replace(SELECTED["company"], custodians=BOTH[:1])
    first, second = (confirmed(proposed_case(item), officer).searches.get() for _ in range(2))
    assert [one.other for one in overlaps(second)] == [first]


def test_a_search_for_what_was_added_since_is_not_the_whole_record(officer, signed_in):
    """Or, once the first production had aged out, the supplement alone would answer for the report."""
    report = replace(SELECTED["number"], custodians=BOTH[:1])
    closed(proposed_case(report, received_on=RECEIVED - timedelta(30)), officer)
    search = confirmed(proposed_case(report), officer).searches.get()
    assert search.decision.reused
    assert "complete" not in dict(result_form(signed_in(officer), search).fields["is_whole"].choices)
    with pytest.raises(RefusedError, match="the whole record"):
        record(search, officer, complete=True)
