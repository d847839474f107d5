"""Random requests and logs on a small office, dense enough that they often overlap."""

from datetime import date, timedelta
from itertools import product

from hypothesis import strategies as st

from directive.engine.days import Window
from directive.engine.names import names
from directive.engine.policy import Policy, ReuseRule, Term
from directive.engine.reuse import RESTRICTIONS, PriorSearch
from directive.engine.scope import AXES, NAME_LISTS, Box, Cells

RECEIVED = date(2026, 3, 4)
POLICY = Policy(
    office="Harbour Board",
    directive="HB-1",
    date_order="DMY",
    fiscal_year_starts="04-01",
    default_lookback_years=2,
    records_begin=date(2020, 1, 1),
    default_matter="board",
    release_status=("released", "withheld_in_full", "no_records"),
    reuse=ReuseRule(30, ("released",)),
    matters=(
        Term("board", "The board"),
        Term("pier", "Pier"),
        Term("dock", "Dock", default_custodians=("Legal",)),
    ),
    topics=(
        Term("safety", "Safety", default_custodians=("Pilots",)),
        Term("money", "Money", default_custodians=("Treasury", "Legal")),
        Term("other", "Other"),
    ),
    custodians=(Term("Pilots", "Pilots"), Term("Treasury", "Treasury"), Term("Legal", "Legal")),
    record_types=(
        Term("email", "Emails"),
        Term("invoice", "Invoices", default_topics=("money",)),
        Term("log", "Logs", default_topics=("safety",)),
    ),
)

# Two spellings of one name, and identifiers on both sides of the length that makes one unique.
NAMES = {
    "subjects": ["Gull Ferries", "GULL  ferries", "Tern Marine"],
    "documents": ["HB-2041", "hb2041", "HB-20-41", "R-1234"],
    "people": ["Ana Reyes", "Tom Okafor"],
    "keywords": ["silt", "silt AND dredging"],
}


def keys(axis, fewest=1):
    return st.frozensets(st.sampled_from(list(POLICY.terms[axis])), min_size=fewest)


recent_days = st.integers(0, 40).map(lambda back: RECEIVED - timedelta(back))
windows = st.tuples(recent_days, recent_days).map(lambda ends: Window(*sorted(ends)))
cells = st.builds(Cells, *map(keys, AXES))
boxes = st.builds(Box, cells, windows)
demands = st.lists(boxes, min_size=1, max_size=3)


def written(kind):
    return st.just(()) | st.lists(st.sampled_from(NAMES[kind]), max_size=2).map(tuple)


def _wide_or_keys(axis):
    return st.just(frozenset(POLICY.terms[axis])) | keys(axis)


# Wide on the other axes, or the selectors would seldom decide anything.
named_cells = st.builds(
    Cells,
    keys("matters", fewest=0),
    *map(_wide_or_keys, AXES[1:]),
    *(written(kind).map(names) for kind in NAME_LISTS),
).filter(lambda some: not some.lacks)


def priors(ids, cells=cells):
    return st.builds(
        PriorSearch,
        id=ids,
        cells=cells,
        window=windows,
        search_cutoff=st.just(RECEIVED) | recent_days,
        status=st.just("released") | st.sampled_from(POLICY.release_status),
        produced_on=st.just(RECEIVED) | recent_days,
        complete=st.booleans(),
        restricted=st.just(()) | st.just(()) | st.tuples(st.sampled_from(list(RESTRICTIONS))),
    )


logs = st.integers(0, 6).flatmap(lambda size: st.tuples(*(priors(st.just(f"P{n}")) for n in range(size))))


def cell_days(some_boxes):
    """Each (matter, topic, custodian, record type, day), once for every box that holds it."""
    return [
        cell_day
        for box in some_boxes
        for cell_day in product(
            *box.cells.sorted_keys(), range(box.window.first.toordinal(), box.window.last.toordinal() + 1)
        )
    ]
