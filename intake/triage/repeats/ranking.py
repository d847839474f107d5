"""From a shortlist of earlier requests to the few that are shown, and what is claimed of each."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from heapq import nlargest
from importlib.resources import files
from math import exp
from typing import Any, Literal

from intake.triage.repeats import explaining
from intake.triage.repeats.pair import Pair
from intake.triage.repeats.ruling_out import may_share_records

Relation = Literal["same", "overlap", "related"]
Weights = Mapping[str, float]

MOST_LISTED = 5
# The scores from which a pair is listed, is said to share records, and is beyond reasonable doubt.
LISTED, CLAIMED, CLEAR = 0.01, 0.35, 0.6
_BY_TERMS, _BY_MEANING = 16, 8


@cache
def trained_weights() -> dict[str, Weights]:
    """Written by tests/accuracy/train_repeats.py."""
    weights: dict[str, Weights] = json.loads(files(__package__).joinpath("weights.json").read_text("utf-8"))
    return weights


def shortlist(by_terms: Mapping[int, float], by_meaning: Mapping[int, float]) -> list[int]:
    """The candidates worth comparing. They are numbered in order of arrival, and the later wins a tie."""
    return sorted(
        {
            *nlargest(_BY_TERMS, by_terms, key=lambda one: (by_terms[one], one)),
            *nlargest(_BY_MEANING, by_meaning, key=lambda one: (by_meaning[one], one)),
        }
    )


def term_score(shared_weight: float, terms: Collection[str]) -> float:
    """For the shortlist. A long request shares something with everything."""
    return float(shared_weight / (len(terms) + 2) ** 0.35)


@dataclass(frozen=True)
class Likeness:
    pair: Pair
    # From 0 to 1, that they share records.
    score: float

    @classmethod
    def of(cls, pair: Pair, weights: Weights | None = None) -> "Likeness":
        weights = weights or trained_weights()["by_words" if pair.cosine is None else "with_meaning"]
        total = weights["bias"] + sum(weights[name] * value for name, value in pair.features().items())
        score = 1 / (1 + exp(-total))
        # Two requests for one report may share nothing but its number.
        return cls(pair, CLEAR + (1 - CLEAR) * score if pair.quotes_one_record else score)

    @cached_property
    def shared(self) -> list[str]:
        return explaining.shared(self.pair)

    @cached_property
    def differs(self) -> list[str]:
        return explaining.differs(self.pair)

    @cached_property
    def is_claimed(self) -> bool:
        return self.score >= CLAIMED and may_share_records(self.pair)

    @property
    def relation(self) -> Relation:
        if not self.is_claimed:
            return "related"
        is_all = self.pair.new.coverage >= explaining.SAME_FORM
        return "same" if self.score >= CLEAR and is_all and not self.differs else "overlap"

    @property
    def is_instalment(self) -> bool:
        """Whether the new request is the earlier one again, for later days."""
        new, earlier = self.pair.new, self.pair.earlier
        if not (new.profile.periods and earlier.profile.periods):
            return False
        return (
            new.profile.periods[-1].last > earlier.profile.periods[-1].last
            and any(window.days > 1 for window in new.profile.periods)
            and min(new.coverage, earlier.coverage) >= 0.75
            and not self.pair.rival_numbers
            and not any(self.pair.swapped_names(*swap) for swap in self.pair.swaps)
        )

    def as_json(self) -> dict[str, Any]:
        return {"relation": self.relation, "shared": self.shared, "differs": self.differs}


def best(compared: Iterable[tuple[int, Likeness]]) -> list[tuple[int, Likeness]]:
    """Those worth listing, the best first."""
    listed = (one for one in compared if one[1].score >= LISTED and one[1].pair.new.matched)
    return nlargest(MOST_LISTED, listed, key=lambda one: (one[1].is_claimed, round(one[1].score, 3), one[0]))
