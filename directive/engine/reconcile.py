"""Subtract what reusable searches cover from what a request demands."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from directive.engine import boxes, days
from directive.engine.days import Window
from directive.engine.outcomes import Meaning, meaning
from directive.engine.policy import Policy
from directive.engine.reuse import PriorSearch, bars_to_reuse
from directive.engine.scope import AXES, Axis, Box, Cells

PART_OF_MERGED_TERM = "it covers only a part of a term that has since been merged"


class Disposition(StrEnum):
    DUPLICATE = "DUPLICATE"
    PARTIAL = "PARTIAL"
    NO_REUSE_PRIOR = "NO_REUSE_PRIOR"
    DISTINCT = "DISTINCT"


@dataclass(frozen=True)
class Stretch:
    """Days that the same priors cover. With no priors, they are still to search."""

    window: Window
    priors: tuple[str, ...]


@dataclass(frozen=True)
class Strip:
    """Demanded cells that fare alike through time."""

    cells: Cells
    stretches: tuple[Stretch, ...]


@dataclass(frozen=True)
class Reconciliation:
    disposition: Disposition
    clause: str
    residual: tuple[Box, ...]
    strips: tuple[Strip, ...]
    reused: tuple[str, ...]
    not_reusable: Mapping[str, tuple[str, ...]]
    contested: tuple[str, ...]

    @property
    def matched_priors(self) -> tuple[str, ...]:
        return self.reused or tuple(self.not_reusable)


def reconcile(
    demand: Sequence[Box], priors: Iterable[PriorSearch], policy: Policy, received: date
) -> Reconciliation:
    """`priors` may hold any that do not touch the demand; they change nothing."""
    if not demand:
        raise ValueError("a request that demands nothing has no disposition")
    touching = _touching(demand, priors, policy)
    bars = {prior.id: bars_to_reuse(prior, policy, received) for prior in touching}
    reusable = {prior: box for prior, box in touching.items() if not bars[prior.id]}
    residual = residual_after(demand, reusable, policy)
    strips = _strips(demand, residual, reusable)
    reused = {prior_id for strip in strips for stretch in strip.stretches for prior_id in stretch.priors}
    if reused:
        disposition = Disposition.PARTIAL if residual else Disposition.DUPLICATE
    else:
        disposition = Disposition.NO_REUSE_PRIOR if touching else Disposition.DISTINCT
    return Reconciliation(
        disposition=disposition,
        clause=policy.cite(disposition),
        residual=tuple(residual),
        strips=strips,
        reused=tuple(sorted(reused)),
        not_reusable={key: bars[key] or (PART_OF_MERGED_TERM,) for key in bars if key not in reused},
        contested=contests(demand, reused, touching, policy),
    )


def residual_after(demand: Sequence[Box], priors: Iterable[PriorSearch], policy: Policy) -> list[Box]:
    """What is left if all of these priors are reused. A merged term stays until all its parts are covered."""
    left = subtract_across_merges(demand, [box for prior in priors if (box := prior.searched)], policy)
    renamed = [_in_current_terms(box, policy) for box in left]
    return left if renamed == left else boxes.merge(renamed)


def subtract_across_merges(wanted: Sequence[Box], taken: Sequence[Box], policy: Policy) -> list[Box]:
    """In the never-merged terms that both are made of."""
    return boxes.subtract(*([_rekey(box, policy.origins) for box in side] for side in (wanted, taken)))


def contests(
    demand: Sequence[Box], reused: Iterable[str], priors: Collection[PriorSearch], policy: Policy
) -> tuple[str, ...]:
    """Where sending the reused priors would send what was recalled, or later withheld."""
    doubtful = [
        prior
        for prior in priors
        if "recalled" in prior.restricted or meaning(prior.status) is Meaning.WITHHELD
    ]
    if not doubtful:
        return ()
    # A decision keeps its demand in the terms of its day.
    demand = [_in_current_terms(box, policy) for box in demand]
    reused_ids, against = set(reused), _touching(demand, doubtful, policy)
    found = []
    for sent, sent_box in _touching(demand, (one for one in priors if one.id in reused_ids), policy).items():
        for other, other_box in against.items():
            shared = sent_box.overlap(other_box)
            if not shared or other == sent or not any(shared.overlap(box) for box in demand):
                continue
            if "recalled" in other.restricted:
                found.append(f"{sent.id} overlaps {other.id}, which was recalled.")
            elif other.produced_on > sent.produced_on:
                found.append(f"{sent.id} overlaps {other.id}, which was later withheld in full.")
    return tuple(found)


def _touching(demand: Sequence[Box], priors: Iterable[PriorSearch], policy: Policy) -> dict[PriorSearch, Box]:
    """The priors that touch the demand, by id, each with what it searched in today's terms."""
    found = {}
    for prior in sorted(priors, key=lambda prior: prior.id):
        if searched := prior.searched:
            box = _in_current_terms(searched, policy)
            if any(box.overlap(wanted) for wanted in demand):
                found[prior] = box
    return found


def _strips(
    demand: Sequence[Box], residual: Sequence[Box], reusable: Mapping[PriorSearch, Box]
) -> tuple[Strip, ...]:
    ids = [prior.id for prior in reusable]
    others = [*reusable.values(), *residual]

    def timeline(in_demand: list[int], in_others: list[int]) -> list[tuple[Stretch, ...]]:
        wanted = days.join(demand[i].window for i in in_demand)
        stretches: list[Stretch] = []
        for piece in days.cut(wanted + [others[i].window for i in in_others]):
            if not any(window.holds(piece) for window in wanted):
                continue
            holders = [i for i in in_others if others[i].window.holds(piece)]
            is_left = any(i >= len(ids) for i in holders)
            priors = () if is_left else tuple(ids[i] for i in holders)
            if (
                stretches
                and stretches[-1].priors == priors
                and (piece.first - stretches[-1].window.last).days == 1
            ):
                stretches[-1] = Stretch(Window(stretches[-1].window.first, piece.last), priors)
            else:
                stretches.append(Stretch(piece, priors))
        return [tuple(stretches)]

    strips = (Strip(cells, stretches) for cells, stretches in boxes.group_cells(demand, others, timeline))
    return tuple(sorted(strips, key=lambda strip: strip.cells.sorted_keys()))


def _in_current_terms(box: Box, policy: Policy) -> Box:
    return _rekey(box, lambda axis, key: (policy.successor(axis, key),))


def _rekey(box: Box, replacements: Callable[[Axis, str], Iterable[str]]) -> Box:
    keys = (frozenset(new for key in box.cells.on(axis) for new in replacements(axis, key)) for axis in AXES)
    return Box(Cells(*keys), box.window)
