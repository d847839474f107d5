"""What a request asks for, and what a search covered."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal

from directive.engine.days import Window
from directive.engine.names import Name, as_written, names

Axis = Literal["matters", "topics", "custodians", "record_types"]
AXES: tuple[Axis, ...] = ("matters", "topics", "custodians", "record_types")
AXIS_NOUNS: Mapping[Axis, str] = {
    "matters": "matter",
    "topics": "topic",
    "custodians": "custodian",
    "record_types": "record type",
}

# Lists of the requester's own words. A subject stands beside the matters; the selectors narrow a cell.
NameList = Literal["subjects", "documents", "people", "keywords"]
SELECTORS: tuple[NameList, ...] = ("documents", "people", "keywords")
NAME_LISTS: tuple[NameList, ...] = ("subjects", *SELECTORS)
NAME_NOUNS: Mapping[NameList, str] = {
    "subjects": "subject",
    "documents": "document number",
    "people": "person",
    "keywords": "search term",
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
    subjects: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()

    def stated(self, axis: Axis | NameList) -> tuple[str, ...]:
        values: tuple[str, ...] = getattr(self, axis)
        return values


@dataclass(frozen=True, slots=True)
class Cells:
    """Every combination of one value from each axis, and one of each selector that is not empty."""

    matters: frozenset[str]
    topics: frozenset[str]
    custodians: frozenset[str]
    record_types: frozenset[str]
    subjects: frozenset[Name] = frozenset()
    documents: frozenset[Name] = frozenset()
    people: frozenset[Name] = frozenset()
    keywords: frozenset[Name] = frozenset()

    def on(self, axis: Axis) -> frozenset[str]:
        keys: frozenset[str] = getattr(self, axis)
        return keys

    def named(self, kind: NameList) -> frozenset[Name]:
        found: frozenset[Name] = getattr(self, kind)
        return found

    @property
    def first_selector(self) -> frozenset[Name]:
        """A request must name a value of each selector that a prior has, so an index needs only one."""
        return self.documents or self.people or self.keywords

    @property
    def lacks(self) -> Axis | None:
        """The first axis with no value, which leaves no cell."""
        return next((axis for axis in AXES[bool(self.subjects) :] if not self.on(axis)), None)

    def rekeyed(self, replacements: Callable[[Axis, str], Iterable[str]]) -> "Cells":
        """With other keys in the place of each key of the vocabulary."""
        keys = (frozenset(new for key in self.on(axis) for new in replacements(axis, key)) for axis in AXES)
        matters, topics, custodians, record_types = keys
        return replace(self, matters=matters, topics=topics, custodians=custodians, record_types=record_types)

    def with_keys(self, axis: Axis, keys: Iterable[str]) -> "Cells":
        changed: dict[str, Any] = {axis: frozenset(keys)}
        return replace(self, **changed)

    def sorted_keys(self) -> list[list[str]]:
        return [sorted(self.on(axis)) for axis in AXES]

    def order(self) -> tuple[list[list[str]], list[list[Name]]]:
        return self.sorted_keys(), [sorted(self.named(kind)) for kind in NAME_LISTS]

    def as_json(self) -> dict[str, Any]:
        """An empty list of names is left out."""
        written: dict[str, list[str]] = {
            kind: as_written(self.named(kind)) for kind in NAME_LISTS if self.named(kind)
        }
        return {**dict(zip(AXES, self.sorted_keys(), strict=True)), **written}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Cells":
        matters, topics, custodians, record_types = (frozenset(data[axis]) for axis in AXES)
        written = (names(data.get(kind) or ()) for kind in NAME_LISTS)
        return cls(matters, topics, custodians, record_types, *written)


@dataclass(frozen=True, slots=True)
class Box:
    """Cells on each day of a window."""

    cells: Cells
    window: Window

    def overlap(self, other: "Box") -> "Box | None":
        """The records in both: all mail and one person's mail share that person's."""
        ours, theirs = self.cells, other.cells
        if ours.matters.isdisjoint(theirs.matters) and ours.subjects.isdisjoint(theirs.subjects):
            return None  # The usual case, and the quickest to tell.
        window = self.window.overlap(other.window)
        shared = Cells(
            ours.matters & theirs.matters,
            ours.topics & theirs.topics,
            ours.custodians & theirs.custodians,
            ours.record_types & theirs.record_types,
            _in_both(ours.subjects, theirs.subjects),
            _in_both(ours.documents, theirs.documents),
            _narrower(ours.people, theirs.people),
            _narrower(ours.keywords, theirs.keywords),
        )
        apart = any((ours.named(kind) or theirs.named(kind)) and not shared.named(kind) for kind in SELECTORS)
        return None if window is None or shared.lacks or apart else Box(shared, window)

    def held_by(self, searched: "Box") -> "Box | None":
        """The part of this that a search holds. One for some people or keywords never holds "any"."""
        ours, theirs = self.cells, searched.cells
        if (theirs.people and not ours.people) or (theirs.keywords and not ours.keywords):
            return None
        return self.overlap(searched)

    def as_json(self) -> dict[str, Any]:
        return {
            **self.cells.as_json(),
            "window_from": self.window.first.isoformat(),
            "window_to": self.window.last.isoformat(),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Box":
        window = Window(date.fromisoformat(data["window_from"]), date.fromisoformat(data["window_to"]))
        return cls(Cells.from_json(data), window)


def _in_both(ours: frozenset[Name], theirs: frozenset[Name]) -> frozenset[Name]:
    """In our spelling, which `&` does not promise."""
    return frozenset(name for name in ours if name in theirs)


def _narrower(ours: frozenset[Name], theirs: frozenset[Name]) -> frozenset[Name]:
    return _in_both(ours, theirs) if ours and theirs else ours or theirs
