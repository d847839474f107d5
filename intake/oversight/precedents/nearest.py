"""Candidates by meaning.

Each process holds only the sign of each dimension, 63 bytes an entry with what the filters need. Counting
the signs that differ gives a shortlist, which the caller ranks by the stored vectors.
"""

import threading
from dataclasses import dataclass, fields
from typing import Any
from uuid import UUID

import numpy as np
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


@dataclass(frozen=True)
class _Block:
    """Some entries, one to each place on the last axis."""

    ids: NDArray[np.int64]
    signs: NDArray[np.uint64]
    sources: NDArray[np.uint8]
    outcomes: NDArray[np.uint8]
    days: NDArray[np.int32]
    are_requests: NDArray[np.bool_]

    @classmethod
    def of(cls, rows: list[tuple[Any, ...]]) -> "_Block":
        _, ids, vectors, sources, outcomes, days, are_requests = zip(*rows, strict=True)
        return cls(
            np.array(ids, np.int64),
            np.ascontiguousarray(signs(matrix(vectors)).T),
            np.array([_SOURCES[source] for source in sources], np.uint8),
            np.array([_OUTCOMES[outcome] for outcome in outcomes], np.uint8),
            np.array([day.toordinal() for day in days], np.int32),
            np.array(are_requests, np.bool_),
        )

    def __add__(self, other: "_Block") -> "_Block":
        names = (field.name for field in fields(self))
        return _Block(*(np.concatenate([getattr(self, name), getattr(other, name)], -1) for name in names))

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


class _VectorCache:
    """This process's copy, which follows the database. Safe to share between threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._blocks: list[_Block] = []
        self._edition: UUID | None = None
        self._serial = self._dropped = 0

    def blocks(self, state: IndexState) -> list[_Block]:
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
        newer = Entry.objects.filter(serial__gt=self._serial, serial__lte=up_to).order_by("serial")
        rows: list[Any] = list(
            newer.values_list("serial", "id", "vector", "source", "outcome", "day", "is_request")[:_BLOCK]
        )
        self._serial = rows[-1][0] if len(rows) == _BLOCK else up_to
        if rows and self._blocks and len(self._blocks[-1].ids) < _BLOCK:
            self._blocks[-1] += _Block.of(rows)
        elif rows:
            self._blocks.append(_Block.of(rows))


_cache = _VectorCache()


def candidates(vector: Vector, filters: Filters, state: IndexState) -> set[int]:
    blocks = _cache.blocks(state)
    if not blocks:
        return set()
    distances = [block.distances(vector, filters) for block in blocks]
    together = np.concatenate(distances)
    place = min(SHORTLIST, len(together)) - 1
    furthest = min(np.partition(together, place)[place], _UNWANTED - 1)
    ids = np.concatenate([block.ids[own <= furthest] for block, own in zip(blocks, distances, strict=True)])
    # Among entries that tie for the last places, the newest are kept.
    best = np.lexsort((-ids, together[together <= furthest]))[:SHORTLIST]
    return set(ids[best].tolist())
