"""Subtract what reusable searches cover from what a request demands."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from directive.engine import boxes, days
from directive.engine.days import Window
from directive.engine.holding import Demand, in_current_terms, in_original_terms
from directive.engine.policy import Policy
from directive.engine.reuse import PriorSearch, bars_to_reuse
from directive.engine.scope import Box, Cells

# Stored with each proposal. Raise it whenever the same reading and log would give another answer.
RULES_VERSION = 2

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
    asked, priors = Demand(demand, policy, received), list(priors)
    touching = _touching(asked, priors)
    bars = {prior.id: bars_to_reuse(prior, policy, received) for prior in touching}
    reusable = {prior: held for prior, held in touching.items() if not bars[prior.id]}
    residual = residual_after(demand, reusable, policy, received)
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
        contested=contests(demand, reused, priors, policy, received),
    )


def residual_after(
    demand: Sequence[Box], priors: Iterable[PriorSearch], policy: Policy, received: date
) -> list[Box]:
    """What is left if all of these priors are reused. A merged term stays until all its parts are covered."""
    asked = Demand(demand, policy, received)
    covered = [box for prior in priors for box in asked.covered_by(prior)]
    left = boxes.difference([in_original_terms(box, policy) for box in demand], covered)
    renamed = [in_current_terms(box, policy) for box in left]
    return left if renamed == left else boxes.merge(renamed)


def subtract_across_merges(wanted: Sequence[Box], taken: Sequence[Box], policy: Policy) -> list[Box]:
    """In the never-merged terms that both are made of."""
    return boxes.subtract(*([in_original_terms(box, policy) for box in side] for side in (wanted, taken)))


def contests(
    demand: Sequence[Box],
    reused: Iterable[str],
    priors: Collection[PriorSearch],
    policy: Policy,
    received: date,
) -> tuple[str, ...]:
    """Where sending the reused priors would send what was recalled, or later withheld."""
    doubtful = [
        prior for prior in priors if "recalled" in prior.restricted or policy.may_withhold_all(prior.status)
    ]
    if not doubtful:
        return ()
    asked, reused_ids = Demand(demand, policy, received), set(reused)
    against = _touching(asked, doubtful)
    found = []
    for sent, ours in _touching(asked, (one for one in priors if one.id in reused_ids)).items():
        for other, theirs in against.items():
            if other == sent or not any(one.overlap(another) for one in ours for another in theirs):
                continue
            if "recalled" in other.restricted:
                found.append(f"{sent.id} overlaps {other.id}, which was recalled.")
            elif other.produced_on > sent.produced_on:
                found.append(f"{sent.id} overlaps {other.id}, which was later withheld in full.")
    return tuple(found)


def _touching(demand: Demand, priors: Iterable[PriorSearch]) -> dict[PriorSearch, list[Box]]:
    """The priors that touch the demand, by id, each with what it holds of it."""
    found = ((prior, held) for prior in priors if (held := demand.held_by(prior)))
    return dict(sorted(found, key=lambda pair: pair[0].id))


def _strips(
    demand: Sequence[Box], residual: Sequence[Box], reusable: Mapping[PriorSearch, list[Box]]
) -> tuple[Strip, ...]:
    ids = [prior.id for prior, held in reusable.items() for _ in held]
    others = [*(box for held in reusable.values() for box in held), *residual]

    def timeline(in_demand: list[int], in_others: list[int]) -> list[tuple[Stretch, ...]]:
        wanted = days.join(demand[i].window for i in in_demand)
        stretches: list[Stretch] = []
        for piece in days.cut(wanted + [others[i].window for i in in_others]):
            if not any(window.holds(piece) for window in wanted):
                continue
            holders = [i for i in in_others if others[i].window.holds(piece)]
            is_left = any(i >= len(ids) for i in holders)
            priors = () if is_left else tuple(dict.fromkeys(ids[i] for i in holders))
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
    return tuple(sorted(strips, key=lambda strip: strip.cells.order()))
