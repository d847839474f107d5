"""What a request asks for, and what a search covered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from directive.engine.days import Window

Axis = Literal["matters", "topics", "custodians", "record_types"]
AXES: tuple[Axis, ...] = ("matters", "topics", "custodians", "record_types")
AXIS_NOUNS: Mapping[Axis, str] = {
    "matters": "matter",
    "topics": "topic",
    "custodians": "custodian",
    "record_types": "record type",
}


@dataclass(frozen=True)
class Item:
    """One thing asked for, holding only what was stated."""

    matters: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    custodians: tuple[str, ...] = ()
    record_types: tuple[str, ...] = ()
    window_from: date | None = None
    window_to: date | None = None
    exclude: Mapping[Axis, tuple[str, ...]] = field(default_factory=dict)
    exclude_periods: tuple[Window, ...] = ()

    def stated(self, axis: Axis) -> tuple[str, ...]:
        keys: tuple[str, ...] = getattr(self, axis)
        return keys


@dataclass(frozen=True, slots=True)
class Cells:
    """Every combination of one value from each axis."""

    matters: frozenset[str]
    topics: frozenset[str]
    custodians: frozenset[str]
    record_types: frozenset[str]

    def on(self, axis: Axis) -> frozenset[str]:
        keys: frozenset[str] = getattr(self, axis)
        return keys

    def sorted_keys(self) -> list[list[str]]:
        return [sorted(self.on(axis)) for axis in AXES]

    def as_json(self) -> dict[str, Any]:
        return dict(zip(AXES, self.sorted_keys(), strict=True))


@dataclass(frozen=True, slots=True)
class Box:
    """Cells on each day of a window."""

    cells: Cells
    window: Window

    def overlap(self, other: "Box") -> "Box | None":
        if self.cells.matters.isdisjoint(other.cells.matters):  # The usual case, and the quickest to tell.
            return None
        window = self.window.overlap(other.window)
        if window is None or any(self.cells.on(axis).isdisjoint(other.cells.on(axis)) for axis in AXES):
            return None
        return Box(Cells(*(self.cells.on(axis) & other.cells.on(axis) for axis in AXES)), window)

    def as_json(self) -> dict[str, Any]:
        return {
            **self.cells.as_json(),
            "window_from": self.window.first.isoformat(),
            "window_to": self.window.last.isoformat(),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Box":
        window = Window(date.fromisoformat(data["window_from"]), date.fromisoformat(data["window_to"]))
        return cls(Cells(*(frozenset(data[axis]) for axis in AXES)), window)
