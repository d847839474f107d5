"""Read each case, and total the results."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import ceil
from time import perf_counter
from typing import Any

from directive.engine.policy import Policy
from directive.engine.reconcile import Disposition
from intake.triage.assessment import FindPriors
from intake.triage.evaluation.cases import LabelledCase, produced_before
from intake.triage.evaluation.marks import FIELDS, MARKS, as_labelled, fields_right, marks_of, outcome
from intake.triage.readers import ChosenReading, Readers, is_accounted_for
from intake.triage.reading.model.ledger import ModelCall

OUTCOMES = (*(disposition.value for disposition in Disposition), "clarify", "refer")


@dataclass(frozen=True)
class Trial:
    case: LabelledCase
    chosen: ChosenReading
    seconds: float
    marks: dict[str, bool]
    fields: dict[str, bool]


def try_case(case: LabelledCase, readers: Readers, policy: Policy, find_priors: FindPriors) -> Trial:
    started = perf_counter()
    chosen = readers.read(case.text, case.received, policy, produced_before(case.priors_before, find_priors))
    seconds = perf_counter() - started
    key = case.key_for(chosen.assessment)
    answer = as_labelled(chosen.assessment, key, case.kind)
    return Trial(replace(case, key=key), chosen, seconds, marks_of(answer, key), fields_right(answer, key))


def score(trials: Sequence[Trial], calls: Sequence[ModelCall]) -> dict[str, Any]:
    """The report, as `foia eval --json` prints it."""
    kinds = sorted({trial.case.kind for trial in trials} - {""})
    confusion = Counter((outcome(trial.case.key), outcome(trial.chosen.assessment)) for trial in trials)
    seconds = sorted(trial.seconds for trial in trials)
    return {
        **_tally(trials),
        "kinds": {kind: _tally([trial for trial in trials if trial.case.kind == kind]) for kind in kinds},
        "fields": {
            field: {
                "right": sum(trial.fields.get(field, False) for trial in trials),
                "of": sum(field in trial.fields for trial in trials),
            }
            for field in FIELDS
        },
        "confusion": {key: {answer: confusion[key, answer] for answer in OUTCOMES} for key in OUTCOMES},
        "latency_ms": {f"p{rank}": round(1000 * percentile(seconds, rank), 1) for rank in (50, 95)},
        "model": _usage(trials, calls),
        "notices": dict(Counter(notice for trial in trials for notice in trial.chosen.reading.notices)),
        "misses": [_miss(trial) for trial in trials if not trial.marks["all_correct"] or _faults(trial)],
    }


def percentile(ordered: Sequence[float], rank: int) -> float:
    """By nearest rank, so that the figure is one that was measured."""
    return ordered[ceil(len(ordered) * rank / 100) - 1]


def _tally(trials: Sequence[Trial]) -> dict[str, Any]:
    return {
        "cases": len(trials),
        "marks": {mark: sum(trial.marks[mark] for trial in trials) for mark in MARKS},
    }


def _usage(trials: Sequence[Trial], calls: Sequence[ModelCall]) -> dict[str, Any]:
    # Counted with or without a model, so that an offline run foretells what `auto` would cost.
    needed = sum(one.chosen.needed_model or not is_accounted_for(one.chosen.reading) for one in trials)
    return {
        "needed": needed,
        "share_avoided": round(1 - needed / len(trials), 4),
        "calls": sum(not call.cached for call in calls),
        "replayed": sum(call.cached for call in calls),
        "failed": sum(bool(call.error) for call in calls),
        "readings_used": sum(trial.chosen.reading.reader == "model" for trial in trials),
        "prompt_tokens": sum(call.prompt_tokens for call in calls),
        "completion_tokens": sum(call.completion_tokens for call in calls),
        "cost": f"{sum((call.cost for call in calls), Decimal(0)):.6f}",
    }


def _faults(trial: Trial) -> list[str]:
    return [mark for mark, true in trial.marks.items() if true and not mark.endswith(("_correct", "_exact"))]


def _miss(trial: Trial) -> dict[str, Any]:
    return {
        "id": trial.case.id,
        "key": outcome(trial.case.key),
        "answer": outcome(trial.chosen.assessment),
        "marks": _faults(trial),
        "wrong_fields": [field for field, right in trial.fields.items() if not right],
        "reason": trial.chosen.assessment.reason or None,
    }
