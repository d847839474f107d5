"""The rules that the grader does not implement, and the edges of those that it does."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from directive.engine.days import Window
from directive.engine.fill import UnknownTermError, fill
from directive.engine.policy import Term
from directive.engine.reconcile import PART_OF_MERGED_TERM, reconcile
from directive.engine.reuse import RESTRICTIONS, PriorSearch
from directive.engine.scope import Box, Cells, Item
from tests.support.scopes import POLICY, RECEIVED

YEAR = Window(date(2025, 1, 1), date(2025, 12, 31))


def held_by(*custodians):
    return Cells(*map(frozenset, (["pier"], ["safety"], custodians, ["email"])))


def prior(name="P1", custodian="Pilots", **changes):
    return replace(PriorSearch(name, held_by(custodian), YEAR, YEAR.last, "released", RECEIVED), **changes)


def answer(*log, custodians=("Pilots",), policy=POLICY):
    return reconcile([Box(held_by(*custodians), YEAR)], log, policy, RECEIVED)


@pytest.mark.parametrize(
    ("age", "disposition"), [(30, "DUPLICATE"), (31, "NO_REUSE_PRIOR"), (-5, "DUPLICATE")]
)
def test_the_reuse_window_includes_its_last_day(age, disposition):
    assert answer(prior(produced_on=RECEIVED - timedelta(age))).disposition == disposition


def test_nothing_was_searched_after_the_day_of_production():
    policy = replace(POLICY, reuse=replace(POLICY.reuse, window_days=730))
    [left] = answer(prior(produced_on=date(2025, 6, 30)), policy=policy).residual
    assert left.window == Window(date(2025, 7, 1), YEAR.last)


def test_every_bar_to_reuse_is_given():
    barred = prior(status="no_records", produced_on=RECEIVED - timedelta(302), restricted=("under_appeal",))
    assert answer(barred).not_reusable == {
        "P1": ("no records", "302 days old; the limit is 30", "under appeal")
    }


@pytest.mark.parametrize("reason", [*RESTRICTIONS, "a reason from a later version"])
def test_any_restriction_bars_reuse(reason):
    assert answer(prior(restricted=(reason,))).disposition == "NO_REUSE_PRIOR"


def test_a_search_cut_off_early_leaves_the_rest():
    result = answer(prior(search_cutoff=date(2025, 6, 30)))
    assert (result.disposition, result.clause) == ("PARTIAL", "HB-1.3")
    assert [box.window for box in result.residual] == [Window(date(2025, 7, 1), YEAR.last)]


@pytest.mark.parametrize(
    ("other", "contested"),
    [
        ({"restricted": ("recalled",)}, True),
        ({"status": "withheld_in_full", "produced_on": RECEIVED + timedelta(1)}, True),
        ({"status": "withheld_in_full", "produced_on": RECEIVED - timedelta(1)}, False),
        ({"restricted": ("recalled",), "custodian": "Legal"}, False),
        ({"restricted": ("narrowed",)}, False),
    ],
)
def test_what_contests_a_reuse(other, contested):
    result = answer(prior(), prior("P2", **other), custodians=("Pilots", "Legal"))
    assert result.reused == ("P1",)
    assert bool(result.contested) == contested


def test_a_merged_term_is_covered_only_where_all_its_parts_were():
    services = Term("Services", "Services", merged_from=("Treasury", "Legal"))
    merged = {
        "custodians": ("Services",),
        "policy": replace(POLICY, custodians=(*POLICY.custodians, services)),
    }
    treasury, legal = prior("P1", "Treasury"), prior("P2", "Legal", search_cutoff=date(2025, 6, 30))
    assert answer(treasury, **merged).not_reusable == {"P1": (PART_OF_MERGED_TERM,)}
    assert answer(treasury, legal, **merged).residual == (
        Box(held_by("Services"), Window(date(2025, 7, 1), YEAR.last)),
    )


def test_an_excluded_period_splits_the_item():
    summer = Window(date(2025, 6, 1), date(2025, 8, 31))
    item = Item(window_from=YEAR.first, window_to=YEAR.last, exclude_periods=(summer,))
    assert [part.box.window for part in fill(item, POLICY, RECEIVED)] == [
        Window(YEAR.first, date(2025, 5, 31)),
        Window(date(2025, 9, 1), YEAR.last),
    ]
    (nothing,) = fill(replace(item, exclude_periods=(YEAR,)), POLICY, RECEIVED)
    assert "no day" in nothing.problem


def test_what_was_left_unsaid_is_marked_as_assumed():
    (filled,) = fill(Item(record_types=("invoice",)), POLICY, date(2024, 2, 29))
    assert filled.assumed == ("matters", "topics", "custodians", "window_from", "window_to")
    assert filled.cells.sorted_keys() == [["board"], ["money"], ["Legal", "Treasury"], ["invoice"]]
    assert filled.window_from == date(2022, 2, 28)


def test_an_unknown_key_is_named():
    with pytest.raises(UnknownTermError, match="no custodian 'Divers'"):
        fill(Item(exclude={"custodians": ("Divers",)}), POLICY, RECEIVED)
