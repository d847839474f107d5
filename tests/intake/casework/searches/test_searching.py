from datetime import date, timedelta
from email import message_from_bytes, policy

import pytest
from django.urls import reverse

from directive.engine import boxes
from directive.engine.scope import Item
from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.decisions.actions import send_back
from intake.casework.searches.models import SearchState
from intake.oversight.review.actions import set_aside
from intake.triage.reading.result import Evidence, Reading, ReadItem, Span
from tests.support.cases import RECEIVED, partial_case, proposed_case, quarry_emails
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

BOTH = ("Enforcement Division", "Permitting Office")


def case_of(*items, text=""):
    return open_case(text, Particulars(received_on=RECEIVED), scope=Reading("form", items), actor=None)[0]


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


def test_the_order_carries_the_history_and_not_the_requester(officer, signed_in):
    spill = quarry_emails(
        matters=("cedar-flats-spill",),
        topics=("enforcement",),
        custodians=("Enforcement Division",),
        window_from=date(2024, 3, 1),
    )
    case = confirmed(proposed_case(spill, requester_name="Odile Farrant"), officer)
    assert case.decision.disposition == "NO_REUSE_PRIOR"
    arguments, client = [case.reference, case.searches.get().pk], signed_in(officer)
    draft = client.get(reverse("search_order_draft", args=arguments)).content
    page = client.get(reverse("search_order", args=arguments)).text.partition("<article")[2]
    for order in (message_from_bytes(draft, policy=policy.default).get_content(), page):
        assert "1 Mar 2024 to 30 Jun 2024" in order
        assert "P-004" in order
        assert "withheld in full" in order
        assert "Farrant" not in order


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


def test_limiting_words_are_preselected_and_kept(officer, signed_in):
    limited = ReadItem(marina_emails(), limits=("that mention benzene",))
    case = confirmed(case_of(limited, ReadItem(marina_emails(custodians=BOTH[:1]))), officer)
    forms = [result_form(signed_in(officer), search) for search in case.searches.all()]
    assert [form["is_whole"].value() for form in forms] == ["yes", "no"]
    closed(case, officer)
    later = marina_case()
    assert later.proposal.disposition == "NO_REUSE_PRIOR"
    assert "that mention benzene" in signed_in(officer).get(later.get_absolute_url()).text


@pytest.mark.parametrize(
    ("ticked", "logged"),
    [
        ([], []),
        (["record_types:memo"], []),
        (["window_from:2023-03-04"], []),
        (["record_types:memo", "window_from:2023-03-04", "topics:permitting"], [["memo"]]),
    ],
)
def test_an_assumed_value_enters_the_log_only_once_confirmed(officer, ticked, logged):
    case = proposed_case(Item(("sunset-marina",), ("personnel",), ("Permitting Office",)))
    close_now(searched(confirmed(case, officer), officer, confirmed=ticked), officer)
    assert [prior.record_types for prior in priors_of(case)] == logged


def test_what_one_item_states_needs_no_confirming_though_another_assumes_it(officer):
    case = confirmed(proposed_case(marina_emails(), marina_emails(record_types=())), officer)
    close_now(searched(case, officer, confirmed=[]), officer)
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


def test_one_items_limit_is_not_put_on_the_rest_of_the_order(officer, signed_in):
    limited = ReadItem(marina_emails(), limits=("that mention benzene",))
    search = confirmed(
        case_of(limited, ReadItem(marina_emails(record_types=("memo",)))), officer
    ).searches.get()
    for route in ("search_order", "search_order_draft"):
        page = signed_in(officer).get(reverse(route, args=[search.case.reference, search.pk])).content
        text = (
            message_from_bytes(page, policy=policy.default).get_content()
            if "draft" in route
            else page.decode().replace("</p>", "\n")
        )
        (narrow,), (whole,) = (
            [line for line in text.splitlines() if words in line] for words in ("benzene", "in full")
        )
        assert ("email" in narrow.lower(), "memo" in narrow.lower()) == (True, False)
        assert ("email" in whole.lower(), "memo" in whole.lower()) == (False, True)


@pytest.mark.parametrize("how", ["meaning", "model"])
@pytest.mark.parametrize(("words", "is_whole"), [("drone purchases", "no"), ("procurement", "")])
def test_a_subject_outside_the_vocabulary_preselects_narrowed(officer, signed_in, how, words, is_whole):
    evidence = Evidence("topics", "contracts_procurement", Span(0, len(words)), how)
    case = case_of(ReadItem(marina_emails(topics=("contracts_procurement",)), (evidence,)), text=words)
    form = result_form(signed_in(officer), confirmed(case, officer).searches.get())
    assert (form.initial["is_whole"], form.initial["narrowed_to"]) == (is_whole, words)
