"""The coverage index. It only finds candidates, so it may name too many priors but never too few."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from directive.engine.policy import Policy
from directive.engine.scope import AXES, Axis, Box
from priors.models import Coverage, Prior

ANY = ""
MOST_ROWS = 16
MOST_MATTERS = 200
COLUMNS = ("matter", "topic", "custodian", "record_type")


def rows_for(prior: Prior) -> Iterator[Coverage]:
    """A row for each cell, with ANY standing for the widest axes until the rows are few."""
    searched = prior.search().searched
    if searched is None:
        return
    matters, *others = searched.cells.sorted_keys()
    while prod(map(len, others)) > MOST_ROWS:
        max(others, key=len)[:] = [ANY]
    # The matter does most to narrow a look-up, so it is kept for as long as it can be.
    for cell in product(matters if len(matters) <= MOST_MATTERS else [ANY], *others):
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
        keys = {
            f"{column}__in": [ANY, *_kindred(axis, box, policy)]
            for column, axis in zip(COLUMNS, AXES, strict=True)
        }
        rows = Coverage.objects.filter(first_day__lte=box.window.last, last_day__gte=box.window.first, **keys)
        priors = Prior.objects.filter(pk__in=rows.values("prior_id")).select_related("production")
        found |= {prior.pk: prior for prior in priors}
    return list(found.values())


def wrongly_indexed() -> Iterator[Prior]:
    """The priors whose rows are not the ones that their scope calls for."""

    def content(row: Coverage) -> tuple[object, ...]:
        return (*(getattr(row, column) for column in COLUMNS), row.first_day, row.last_day)

    for prior in Prior.objects.select_related("production").prefetch_related("coverage").iterator(2000):
        if set(map(content, prior.coverage.all())) != set(map(content, rows_for(prior))):
            yield prior


def _kindred(axis: Axis, box: Box, policy: Policy) -> set[str]:
    """The box's keys, and all that they have been merged with, before it was drawn or since."""
    return {kin for key in box.cells.on(axis) for kin in policy.lineage(axis, policy.successor(axis, key))}
