"""The reader that needs no language model."""

from datetime import date

from directive.engine.policy import Policy
from directive.engine.scope import AXES, Item
from intake.reading.result import Evidence, Reading, ReadItem, Span


class OfflineReader:
    def read(self, text: str, received: date, policy: Policy) -> Reading:
        evidence = tuple(
            Evidence(axis, term.key, Span(start, start + len(name)))
            for axis in AXES
            for term in policy.in_use[axis]
            for name in (term.label, *term.aliases)
            if (start := text.lower().find(name.lower())) >= 0
        )
        keys = (tuple({found.key: None for found in evidence if found.field == axis}) for axis in AXES)
        item = Item(*keys)  # type: ignore[arg-type]
        return Reading(
            "offline", (ReadItem(item, evidence),), confidence=0.0, doubts=("Dates were not read.",)
        )
