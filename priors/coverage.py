"""The coverage index. It only finds candidates, so it may name too many priors but never too few."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import product
from math import prod

from django.db.models import QuerySet

from directive.engine.days import Window
from directive.engine.policy import Policy
from directive.engine.scope import AXES, Axis, Box, Cells
from priors.models import Coverage, Prior, name_digest

ANY = ""
MOST_ROWS = 16
MOST_MATTERS = 200
COLUMNS = ("selector", "matter", "topic", "custodian", "record_type")
ALL_TIME = Window(date.min, date.max)


def rows_for(prior: Prior) -> Iterator[Coverage]:
    """A row for each cell, with ANY standing for the widest axes until the rows are few."""
    search = prior.search()
    searched = Box(search.cells, ALL_TIME) if search.is_whole_record else search.searched
    if searched is None:
        return
    cells = searched.cells
    matters, *others = cells.sorted_keys()
    sites = matters + sorted(map(name_digest, cells.subjects))
    selectors = sorted(map(name_digest, cells.first_selector))
    while prod(map(len, others)) > (1 if selectors else MOST_ROWS):
        max(others, key=len)[:] = [ANY]
    # The matter does most to narrow a look-up, so it is kept for as long as it can be.
    if len(sites) > 1 and len(sites) * max(len(selectors), 1) > MOST_MATTERS:
        sites = [ANY]
    for cell in product(selectors or [ANY], sites, *others):
        yield Coverage(
            prior=prior,
            first_day=searched.window.first,
            last_day=searched.window.last,
            **dict(zip(COLUMNS, cell, strict=True)),
        )


def candidates(demand: Sequence[Box], policy: Policy) -> list[Prior]:
    """Every prior that touches the demand, and perhaps a few that do not."""
    found: dict[int, Prior] = {}
    for box in dict.fromkeys(demand):
        rows = _rows(box.cells, policy).filter(first_day__lte=box.window.last, last_day__gte=box.window.first)
        priors = Prior.objects.filter(pk__in=rows.values("prior_id")).select_related("production")
        found |= {prior.pk: prior for prior in priors}
    return list(found.values())


def may_hold_documents(demand: Sequence[Box], policy: Policy) -> list[Prior]:
    """Searches that list no document, and in whose scope a demanded one would fall. They prove nothing."""
    wider = [
        Box(replace(box.cells, documents=frozenset()), box.window) for box in demand if box.cells.documents
    ]
    return [
        prior
        for prior in candidates(wider, policy)
        if (searched := prior.search().searched) and any(box.held_by(searched) for box in wider)
    ]


def wrongly_indexed() -> Iterator[Prior]:
    """The priors whose rows are not the ones that their scope calls for."""

    def content(row: Coverage) -> tuple[object, ...]:
        return (*(getattr(row, column) for column in COLUMNS), row.first_day, row.last_day)

    for prior in Prior.objects.select_related("production").prefetch_related("coverage").iterator(2000):
        if set(map(content, prior.coverage.all())) != set(map(content, rows_for(prior))):
            yield prior


def _rows(cells: Cells, policy: Policy) -> QuerySet[Coverage]:
    if cells.documents:
        # A whole record answers for other topics, custodians and matters than its own.
        numbers = [name_digest(name) for name in cells.documents]
        return Coverage.objects.exclude(selector=ANY).filter(selector__in=numbers)
    keys = {
        f"{column}__in": [ANY, *_kindred(axis, cells, policy)]
        for column, axis in zip(COLUMNS[1:], AXES, strict=True)
    }
    keys["matter__in"] += map(name_digest, cells.subjects)
    keys["selector__in"] = [ANY, *map(name_digest, cells.people | cells.keywords)]
    return Coverage.objects.filter(**keys)


def _kindred(axis: Axis, cells: Cells, policy: Policy) -> set[str]:
    """The keys, and all that they have been merged with, before they were chosen or since."""
    return {kin for key in cells.on(axis) for kin in policy.lineage(axis, policy.successor(axis, key))}
