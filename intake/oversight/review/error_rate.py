"""How often a confirmed re-release is wrong, going by the random sample."""

from dataclasses import dataclass
from math import exp, lgamma, log

from django.db.models import Count, Q

from intake.oversight.review.models import Cause, Review

CONFIDENCE = 0.95


@dataclass(frozen=True)
class ErrorRate:
    drawn: int
    reviewed: int
    wrong: int

    @property
    def percent(self) -> float:
        return 100 * self.wrong / self.reviewed

    @property
    def percent_at_most(self) -> float:
        return 100 * upper_bound(self.wrong, self.reviewed)

    @property
    def unreviewed(self) -> int:
        return self.drawn - self.reviewed


def error_rate() -> ErrorRate:
    """Only what was drawn counts: decisions that a supervisor chose to look at would bias it."""
    counted = Review.objects.filter(cause=Cause.DRAWN).aggregate(
        drawn=Count("pk"),
        reviewed=Count("decision__verdict"),
        wrong=Count("pk", filter=Q(decision__verdict__upheld=False)),
    )
    return ErrorRate(**counted)


def upper_bound(wrong: int, of: int) -> float:
    """The exact one-sided (Clopper-Pearson) limit, which holds for a small sample or one with no error."""
    low, high = (wrong / of if of else 1.0), 1.0
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (
            (middle, high) if _chance_of_at_most(wrong, of, middle) > 1 - CONFIDENCE else (low, middle)
        )
    return high


def _chance_of_at_most(wrong: int, of: int, rate: float) -> float:
    return sum(
        exp(lgamma(of + 1) - lgamma(k + 1) - lgamma(of - k + 1) + k * log(rate) + (of - k) * log(1 - rate))
        for k in range(wrong + 1)
    )
