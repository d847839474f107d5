from datetime import date

from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Numbering, SeriesCounter
from intake.casework.cases.tracking_numbers import (
    STANDARD_PATTERN,
    Series,
    checked_pattern,
    is_taken,
    next_reference,
    own_pattern,
)


@writing()
def set_numbering(
    pattern: str, *, actor: User | None, next_number: int | None = None, next_of_last_year: int | None = None
) -> None:
    """For new cases only. Without a next number, a series carries on from the highest that is known."""
    require(actor, Role.ADMIN)
    office = in_force()
    policy, today = office.policy, office.today()
    pattern, before = checked_pattern(pattern, policy), _standing(today)
    this_year, last_year = (Series.of(pattern, day, policy) for day in (today, _a_year_before(today)))
    if next_of_last_year and last_year == this_year:
        raise RefusedError("This pattern has no year in it, so last year has no numbers of its own.")
    chosen = {
        series: number
        for series, number in ((last_year, next_of_last_year), (this_year, next_number))
        if number
    }
    if pattern == before["pattern"] and not chosen:
        return
    for series, number in chosen.items():
        if is_taken(reference := series.reference(number)):
            free = series.reference(series.next_number())
            raise RefusedError(f"{reference} has already been given. The desk would go on with {free}.")
        SeriesCounter.objects.update_or_create(series=series.key, defaults={"next_number": number})
    Numbering.objects.update_or_create(defaults={"pattern": pattern})
    if (after := _standing(today)) != before:
        summary = f"Set the tracking numbers to {pattern}; the next is {after['next']}"
        record("numbering.changed", "office", summary, actor=actor, before=before, after=after)


def _standing(today: date) -> dict[str, str]:
    policy = in_force().policy
    return {
        "pattern": own_pattern() or STANDARD_PATTERN,
        "next": next_reference(today, policy),
        "next_of_last_year": next_reference(_a_year_before(today), policy),
    }


def _a_year_before(day: date) -> date:
    return date(day.year - 1, day.month, 28 if (day.month, day.day) == (2, 29) else day.day)
