"""From the words for a period to its days, by the table of dates in the office's rules."""

from collections.abc import Iterable
from datetime import date

from directive.engine.policy import Event, Policy
from intake.triage.reading.cleaning import clean
from intake.triage.reading.dates.periods import combine, find_periods
from intake.triage.reading.dates.points import Calendar

__all__ = ["events_of", "period_of"]


def period_of(
    phrase: str, received: date, policy: Policy, matters: Iterable[str] = ()
) -> tuple[date | None, date | None] | None:
    """The one period that a phrase states; None if it states none, several, or a loose or impossible one.

    `matters` are the keys of those whose events the phrase may name.
    """
    found = combine(find_periods(clean(phrase).text, Calendar(received, policy), events_of(policy, matters)))
    if len(found) != 1 or found[0].problem or found[0].vague or len(found[0].windows) != 1:
        return None
    return found[0].windows[0]


def events_of(policy: Policy, matters: Iterable[str]) -> list[Event]:
    """The events of these matters, and of those merged into them."""
    terms = policy.terms["matters"]
    keys = (key for matter in matters for key in sorted(policy.lineage("matters", matter)))
    return [event for key in keys if key in terms for event in terms[key].events]
