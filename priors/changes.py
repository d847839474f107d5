"""Which part of the log changed, so that only the proposals in that part are worked out again.

A part is a matter, a subject or a selector. A prior and a request that touch always share one.
"""

from collections.abc import Iterable, Sequence
from zlib import crc32

from django.db.models import F

from directive.engine.policy import Policy
from directive.engine.scope import SELECTORS, Box, Cells
from priors.models import ChangedPart, LogVersion

# Every request watches this part, for changes too wide to list.
WHOLE_LOG = -1


def note_change(scopes: Iterable[Cells] | None = None) -> None:
    """For actions: priors with these scopes came, went or changed. With none given, any may have."""
    if not LogVersion.objects.update(number=F("number") + 1):
        LogVersion.objects.create(number=1)
    parts = {WHOLE_LOG} if scopes is None else {part for cells in scopes for part in _parts_holding(cells)}
    version = LogVersion.current()
    ChangedPart.objects.bulk_create(
        (ChangedPart(part, version) for part in parts),
        1000,
        update_conflicts=True,
        unique_fields=["part"],
        update_fields=["version"],
    )


def parts_to_watch(demand: Sequence[Box], policy: Policy) -> set[int]:
    words: set[str] = set()
    for cells in (box.cells for box in demand):
        words |= {name.key for kind in SELECTORS for name in cells.named(kind)}
        if not cells.documents:
            words |= {name.key for name in cells.subjects}
            for key in cells.matters:
                words |= policy.lineage("matters", policy.successor("matters", key))
    return {WHOLE_LOG, *map(_part, words)}


def _parts_holding(cells: Cells) -> Iterable[int]:
    selector = cells.first_selector
    words = [name.key for name in selector or cells.subjects]
    return map(_part, words if selector else [*words, *cells.matters])


def _part(word: str) -> int:
    """Too short to tell a name by. Two words that share a part cost only a needless check."""
    return crc32(word.encode()) % 2**24
