"""Which demanded cell-days a prior holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from directive.engine import boxes
from directive.engine.days import Window
from directive.engine.policy import Policy
from directive.engine.reuse import PriorSearch
from directive.engine.scope import AXES, Axis, Box


@dataclass(frozen=True)
class Demand:
    """A request's boxes, to hold priors against."""

    asked: Sequence[Box]
    policy: Policy
    received: date

    @cached_property
    def current(self) -> list[Box]:
        """A decision keeps its demand in the terms of its day."""
        return [in_current_terms(box, self.policy) for box in self.asked]

    @cached_property
    def _documents(self) -> list[Box]:
        """Merged, so that each cell's window is all that is demanded of it."""
        return boxes.merge([box for box in self.current if box.cells.documents])

    def held_by(self, prior: PriorSearch) -> list[Box]:
        """In today's terms. It touches the demand if there are any."""
        searched = prior.searched
        if prior.is_whole_record:
            parts = [part for box in self._documents if (part := self._whole_record(prior, box))]
        elif searched:
            searched = in_current_terms(searched, self.policy)
            parts = [part for box in self.current if (part := box.held_by(searched))]
        else:
            return []
        return [box for part in parts for box in self._without_short_identifiers(part, prior)]

    def covered_by(self, prior: PriorSearch) -> list[Box]:
        """In never-merged terms, as a prior may hold only one part of a merged term."""
        held = self.held_by(prior)
        if not self.policy.has_merges:
            return held
        own = prior.cells.rekeyed(self.policy.origins)

        def parts_held(axis: Axis, key: str) -> frozenset[str]:
            parts = self.policy.origins(axis, key)
            return parts if prior.is_whole_record and axis != "record_types" else parts & own.on(axis)

        return [Box(box.cells.rekeyed(parts_held), box.window) for box in held]

    def _whole_record(self, prior: PriorSearch, wanted: Box) -> Box | None:
        """A complete record answers for every topic and custodian, and for all time if that is asked."""
        searched, asked, no_site = prior.searched, wanted.cells, self.policy.default_matter
        if wanted.window == Window(min(self.policy.records_begin, self.received), self.received):
            window = wanted.window
        elif searched:
            window = searched.window
        else:
            return None
        own = in_current_terms(Box(prior.cells, window), self.policy).cells
        sites = asked if own.matters == {no_site} and not own.subjects else own
        cells = replace(
            own,
            matters=sites.matters | {no_site},
            subjects=sites.subjects,
            topics=asked.topics,
            custodians=asked.custodians,
        )
        return wanted.held_by(Box(cells, window))

    def _without_short_identifiers(self, part: Box, prior: PriorSearch) -> Iterator[Box]:
        """A short one is held only on a site that the prior names too."""
        short = frozenset(name for name in part.cells.documents if name.is_short)
        if not short:
            yield part
            return
        if long := part.cells.documents - short:
            yield Box(replace(part.cells, documents=long), part.window)
        own = in_current_terms(Box(prior.cells, prior.window), self.policy).cells
        cells = replace(
            part.cells,
            matters=part.cells.matters & own.matters - {self.policy.default_matter},
            subjects=frozenset(name for name in part.cells.subjects if name in own.subjects),
            documents=short,
        )
        if not cells.lacks:
            yield Box(cells, part.window)


def is_only_a_part(prior: PriorSearch, policy: Policy) -> bool:
    """On some axis, each term that it holds has been merged with another that it does not."""
    own = prior.cells.rekeyed(policy.origins)
    axes = AXES[3:] if prior.is_whole_record else AXES[bool(own.subjects) :]
    return not all(
        any(policy.origins(axis, policy.successor(axis, key)) <= own.on(axis) for key in own.on(axis))
        for axis in axes
    )


def in_current_terms(box: Box, policy: Policy) -> Box:
    if not policy.has_merges:
        return box
    return Box(box.cells.rekeyed(lambda axis, key: (policy.successor(axis, key),)), box.window)


def in_original_terms(box: Box, policy: Policy) -> Box:
    return Box(box.cells.rekeyed(policy.origins), box.window) if policy.has_merges else box
