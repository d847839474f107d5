"""A prior as the engine sees it, and whether it may go out again."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from directive.engine.days import Window
from directive.engine.policy import Policy
from directive.engine.scope import Box, Cells

RESTRICTIONS: Mapping[str, str] = {
    "requester_only": "released only to the person or company it is about",
    "recalled": "recalled: it was released by mistake",
    "under_appeal": "under appeal",
    "reopened": "its case is open again",
    "superseded": "its case was reopened, and did not close on it again",
    "narrowed": "the search was narrower than its scope",
    "unverified": "its scope was inferred and nobody has checked it",
}


@dataclass(frozen=True, slots=True)
class PriorSearch:
    id: str
    cells: Cells
    window: Window
    search_cutoff: date
    status: str
    produced_on: date
    restricted: tuple[str, ...] = ()
    # An officer said that its documents are the whole and finished record.
    complete: bool = False

    @property
    def searched(self) -> Box | None:
        """What was really searched: nothing, if it was cut off or produced before the window began."""
        last = min(self.window.last, self.search_cutoff, self.produced_on)
        return Box(self.cells, Window(self.window.first, last)) if self.window.first <= last else None

    @property
    def is_whole_record(self) -> bool:
        return self.complete and bool(self.cells.documents)


def bars_to_reuse(prior: PriorSearch, policy: Policy, received: date) -> tuple[str, ...]:
    """Every reason why this prior cannot answer a request received that day. Empty if it can."""
    bars = []
    if prior.status not in policy.reuse.reusable_release_status:
        bars.append(prior.status.replace("_", " "))
    age = (received - prior.produced_on).days
    if age > policy.reuse.window_days:
        bars.append(f"{age:,} days old; the limit is {policy.reuse.window_days:,}")
    bars.extend(RESTRICTIONS.get(reason, f"restricted: {reason}") for reason in prior.restricted)
    return tuple(bars)
