"""Find candidates among priors that are held in memory, for commands that have no database."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from directive.engine.names import Name
from directive.engine.policy import Policy
from directive.engine.reuse import PriorSearch
from directive.engine.scope import SELECTORS, Box, Cells


class PriorIndex:
    """Called with a demand, it gives every prior that touches it, and perhaps some that do not."""

    def __init__(self, priors: Iterable[PriorSearch], policy: Policy) -> None:
        self._policy = policy
        self._by_value: dict[str | Name, list[PriorSearch]] = defaultdict(list)
        for prior in priors:
            for value in prior.cells.first_selector or self._sites(prior.cells):
                self._by_value[value].append(prior)

    def __call__(self, demand: Sequence[Box]) -> list[PriorSearch]:
        values: set[str | Name] = set()
        for box in demand:
            values.update(self._sites(box.cells), *map(box.cells.named, SELECTORS))
        return list({prior.id: prior for value in values for prior in self._by_value.get(value, ())}.values())

    def _sites(self, cells: Cells) -> set[str | Name]:
        return {*(self._policy.successor("matters", key) for key in cells.matters), *cells.subjects}
