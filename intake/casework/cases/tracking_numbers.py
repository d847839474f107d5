"""A new case's reference, from the office's pattern. A reference that has been given never changes."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import count

from django.db.models import Q

from directive.engine.policy import Policy
from foia.refusal import RefusedError
from intake.casework.cases.models import LONGEST_REFERENCE, Case, Numbering, SeriesCounter
from priors.models import Prior

STANDARD_PATTERN = "RQ-{N:04}"
MOST_DIGITS = 8
_SERIAL = re.compile(r"\{N(?::0?([1-8]))?\}")
# What is safe in an address and a file's name, and is still read as one word where a letter quotes it.
_SHAPE = re.compile(r"[A-Z0-9]+(?:[-_.][A-Z0-9]+)*")


@dataclass(frozen=True)
class Series:
    """The references that share a counter: a pattern, with its year filled in."""

    prefix: str
    width: int
    suffix: str

    @classmethod
    def of(cls, pattern: str, day: date, policy: Policy) -> "Series":
        fiscal = fiscal_year_of(day, policy)
        years = {"{FY}": fiscal, "{FY:02}": fiscal % 100, "{YYYY}": day.year, "{YY}": day.year % 100}
        for placeholder, year in years.items():
            pattern = pattern.replace(placeholder, f"{year:02}")
        prefix, width, suffix = _SERIAL.split(pattern)
        return cls(prefix, int(width or 1), suffix)

    @property
    def key(self) -> str:
        return f"{self.prefix}{{N}}{self.suffix}"

    def reference(self, number: int) -> str:
        return f"{self.prefix}{number:0{self.width}}{self.suffix}"

    def number_in(self, reference: str) -> int:
        """Zero if it is not of this series, or is so high that the series could outgrow its digits."""
        shape = rf"{re.escape(self.prefix)}0?([0-9]{{1,{MOST_DIGITS - 1}}}){re.escape(self.suffix)}"
        found = re.fullmatch(shape, reference.upper())
        return int(found[1]) if found else 0

    def next_number(self) -> int:
        counter = SeriesCounter.objects.filter(series=self.key).first()
        start = counter.next_number if counter else self._highest_known() + 1
        return next(number for number in count(start) if not is_taken(self.reference(number)))

    def _highest_known(self) -> int:
        """An imported log holds the numbers that the office gave before it moved to the desk."""
        places = ((Case, "reference"), (Case, "external_reference"), (Prior, "reference"))
        known = (
            reference
            for model, field in places
            for reference in model.objects.filter(**{f"{field}__istartswith": self.prefix})
            .values_list(field, flat=True)
            .iterator()
        )
        return max(map(self.number_in, known), default=0)


def fiscal_year_of(day: date, policy: Policy) -> int:
    """It takes the number of the year in which it ends."""
    starts = policy.fiscal_year_starts
    return day.year + ("01-01" < starts <= f"{day:%m-%d}")


def checked_pattern(text: str, policy: Policy) -> str:
    pattern = text.strip().upper()
    if len(_SERIAL.findall(pattern)) != 1:
        raise RefusedError("Put the serial number in once: {N}, or {N:06} for six digits, up to {N:08}.")
    longest = Series.of(pattern, date(2000, 1, 1), policy).reference(10**MOST_DIGITS - 1)
    if unknown := re.search(r"\{[^{}]*\}", longest):
        raise RefusedError(f"{unknown[0]} is not a placeholder. Use {{FY}}, {{FY:02}}, {{YYYY}} or {{YY}}.")
    if stray := re.search(r"[^A-Z0-9_.-]", longest):
        raise RefusedError(
            f"A tracking number is part of web addresses and file names, so it cannot hold “{stray[0]}”. "
            "Use letters, digits, hyphens, dots and underscores."
        )
    if not _SHAPE.fullmatch(longest):
        raise RefusedError("A hyphen, dot or underscore must stand between letters or digits.")
    if (excess := len(longest) - LONGEST_REFERENCE) > 0:
        raise RefusedError(f"The numbers could grow too long. Shorten the pattern by {excess} or more.")
    return pattern


def is_taken(reference: str) -> bool:
    spellings = (reference, reference.lower())
    cases = Case.objects.filter(Q(reference=reference) | Q(external_reference__in=spellings))
    return cases.exists() or Prior.objects.called([reference]).exists()


def own_pattern() -> str | None:
    return Numbering.objects.values_list("pattern", flat=True).first()


def next_case_number() -> int:
    return (Case.objects.order_by("number").values_list("number", flat=True).last() or 0) + 1


def kept_reference(given: str, received_on: date, policy: Policy) -> str:
    """The number that the office gave a request before the desk, if its case can go on under it."""
    pattern, reference = own_pattern(), given.strip().upper()
    fits = pattern and Series.of(pattern, received_on, policy).number_in(reference)
    return reference if fits and not Case.objects.filter(reference=reference).exists() else ""


def next_reference(received_on: date, policy: Policy, *, claim: bool = False) -> str:
    """To `claim` it is for the action that opens the case, which is then the only writer."""
    if not (pattern := own_pattern()):
        return Series.of(STANDARD_PATTERN, received_on, policy).reference(next_case_number())
    series = Series.of(pattern, received_on, policy)
    number = series.next_number()
    if claim:
        SeriesCounter.objects.update_or_create(series=series.key, defaults={"next_number": number + 1})
    return series.reference(number)
