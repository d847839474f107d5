"""Candidates by meaning.

Each process holds only the sign of each dimension, 63 bytes an entry with what the filters need. Counting
the signs that differ gives a shortlist, which the caller ranks by the stored vectors.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar
from uuid import UUID

import numpy as np
from django.db.models import Model
from numpy.typing import NDArray

from intake.oversight.precedents.filters import Filters
from intake.oversight.precedents.models import OUTCOME_NAMES, Entry, IndexState, Source
from intake.triage.reading.meaning import Vector
from intake.triage.repeats.vectors import matrix, sign_distances, signs

SHORTLIST = 300
_BLOCK = 20_000
_SOURCES = {source: code for code, source in enumerate(Source.values)}
_OUTCOMES = {outcome: code for code, outcome in enumerate(["", *OUTCOME_NAMES])}
_UNWANTED = np.iinfo(np.uint16).max


class IndexProgress(Protocol):
    """What an index says of itself. See IndexState."""

    @property
    def edition(self) -> UUID: ...
    @property
    def serial(self) -> int: ...
    @property
    def dropped(self) -> int: ...


@dataclass(frozen=True)
class Block:
    """Some rows of an index, one to each place on the last axis."""

    COLUMNS: ClassVar[tuple[str, ...]] = ("id", "vector")

    ids: NDArray[np.int64]
    signs: NDArray[np.uint64]

    @classmethod
    def arrays(cls, columns: Sequence[Sequence[Any]]) -> list[NDArray[Any]]:
        return [np.array(columns[0], np.int64), np.ascontiguousarray(signs(matrix(columns[1])).T)]

    def __add__(self, other: Self) -> Self:
        names = (field.name for field in fields(self))
        return type(self)(*(np.concatenate([getattr(self, one), getattr(other, one)], -1) for one in names))


@dataclass(frozen=True)
class _EntryBlock(Block):
    COLUMNS = (*Block.COLUMNS, "source", "outcome", "day", "is_request")

    sources: NDArray[np.uint8]
    outcomes: NDArray[np.uint8]
    days: NDArray[np.int32]
    are_requests: NDArray[np.bool_]

    @classmethod
    def arrays(cls, columns: Sequence[Sequence[Any]]) -> list[NDArray[Any]]:
        *_, sources, outcomes, days, are_requests = columns
        return [
            *super().arrays(columns),
            np.array([_SOURCES[source] for source in sources], np.uint8),
            np.array([_OUTCOMES[outcome] for outcome in outcomes], np.uint8),
            np.array([day.toordinal() for day in days], np.int32),
            np.array(are_requests, np.bool_),
        ]

    def distances(self, vector: Vector, filters: Filters) -> NDArray[np.uint16]:
        found = sign_distances(vector, self.signs)
        if filters.is_request:
            found[~self.are_requests] = _UNWANTED
        if filters.source:
            found[self.sources != _SOURCES[filters.source]] = _UNWANTED
        if filters.outcomes:
            found[~np.isin(self.outcomes, [_OUTCOMES[outcome] for outcome in filters.outcomes])] = _UNWANTED
        if filters.first:
            found[self.days < filters.first.toordinal()] = _UNWANTED
        if filters.last:
            found[self.days > filters.last.toordinal()] = _UNWANTED
        return found


Held = TypeVar("Held", bound=Block)


class VectorCache(Generic[Held]):
    """This process's copy of a table that has a `serial`, which it follows. Safe to share between threads."""

    def __init__(self, kind: type[Held], model: type[Model]) -> None:
        self._kind, self._model = kind, model
        self._lock = threading.Lock()
        self._blocks: list[Held] = []
        self._edition: UUID | None = None
        self._serial = self._dropped = 0

    def blocks(self, state: IndexProgress) -> list[Held]:
        with self._lock:
            # Dropped entries stay here and waste places on the shortlist, until they are a fifth of all.
            size = sum(len(block.ids) for block in self._blocks)
            if state.edition != self._edition or state.dropped - self._dropped > size / 5:
                self._blocks, self._serial = [], 0
                self._edition, self._dropped = state.edition, state.dropped
            while self._serial < state.serial:
                self._fetch(state.serial)
            return list(self._blocks)

    def _fetch(self, up_to: int) -> None:
        newer = self._model._default_manager.filter(serial__gt=self._serial, serial__lte=up_to)
        rows: list[Any] = list(newer.order_by("serial").values_list(*self._kind.COLUMNS, "serial")[:_BLOCK])
        self._serial = rows[-1][-1] if len(rows) == _BLOCK else up_to
        if not rows:
            return
        block = self._kind(*self._kind.arrays(list(zip(*rows, strict=True))[:-1]))
        if self._blocks and len(self._blocks[-1].ids) < _BLOCK:
            self._blocks[-1] += block
        else:
            self._blocks.append(block)


_cache = VectorCache(_EntryBlock, Entry)


def candidates(vector: Vector, filters: Filters, state: IndexState) -> set[int]:
    blocks = _cache.blocks(state)
    return closest(blocks, [block.distances(vector, filters) for block in blocks], SHORTLIST)


def closest(blocks: Sequence[Block], distances: Sequence[NDArray[np.uint16]], most: int) -> set[int]:
    if not blocks:
        return set()
    together = np.concatenate(distances)
    place = min(most, len(together)) - 1
    furthest = min(np.partition(together, place)[place], _UNWANTED - 1)
    ids = np.concatenate([block.ids[own <= furthest] for block, own in zip(blocks, distances, strict=True)])
    # Among entries that tie for the last places, the newest are kept.
    best = np.lexsort((-ids, together[together <= furthest]))[:most]
    return set(ids[best].tolist())
