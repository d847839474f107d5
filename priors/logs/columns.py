"""Guess which column holds what, from its heading and the look of its values."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from priors.logs.cells import is_placeholder
from priors.logs.dates import is_date, month_of, readings
from priors.logs.export import SCOPE_COLUMNS
from priors.logs.headings import could_name_a_state, heading_words, names_another_date, weights
from priors.logs.mapping import FIELDS, Columns, FieldName, SplitColumns
from priors.logs.outcomes import Outcome, guess_outcome, says_closed
from priors.logs.sheets import SheetRow, spread

_PUBLIC_BODY = re.compile(r"\b(?:department|ministry|office|division|services|works|planning)\b", re.I)
_SCOPE_SIGNS = {"matters", "window_from", "window_to"}
_FIELD_OF_SCOPE: dict[str, FieldName] = {
    "id": "reference",
    "subject": "text",
    "requester_org": "organisation",
    "custodians": "department",
    "status": "outcome",
    "produced_on": "closed",
}


@dataclass(frozen=True)
class _Column:
    index: int
    heading: str
    values: list[str]
    fullness: float

    def share(self, test: Callable[[str], object]) -> float:
        return fmean(bool(test(value)) for value in self.values) if self.values else 0

    @property
    def variety(self) -> float:
        return len(set(self.values)) / max(len(self.values), 1)

    @property
    def words(self) -> float:
        return fmean(len(value[:400].split()) for value in self.values) if self.values else 0


def looks_like_reference(cell: str) -> bool:
    return len(cell) <= 60 and len(cell.split()) <= 4 and bool(re.search(r"\d", cell))


def scope_columns(headings: Sequence[str]) -> dict[str, int]:
    names = [heading_words(heading).replace(" ", "_") for heading in headings]
    found = {name: names.index(name) for name in SCOPE_COLUMNS if name in names}
    return found if found.keys() >= _SCOPE_SIGNS else {}


def guess_columns(headings: Sequence[str], body: Sequence[SheetRow], split: SplitColumns) -> Columns:
    sample = [line for line in spread(body) if len(line.filled) > 1] or spread(body)
    scope = scope_columns(headings)
    chosen: Columns = {field: scope[name] for name, field in _FIELD_OF_SCOPE.items() if name in scope}
    free, taken = {}, {*scope.values(), *(column for field in FIELDS for column in split.of(field))}
    for index, heading in enumerate(headings):
        if index not in taken:
            values = [cell for line in sample if not is_placeholder(cell := line.at(index))]
            free[index] = _Column(index, heading, values, len(values) / max(len(sample), 1))
    offers = [
        (weight * _fitness(field, column), field, column.index)
        for column in free.values()
        for field, weight in weights(column.heading).items()
    ]
    for score, field, index in sorted(offers, key=lambda offer: -offer[0]):
        if score >= 1.5 and field not in chosen and index in free:
            chosen[field] = free.pop(index).index
    if not scope:
        _add_by_values(chosen, free, sample)
    if _is_our_own_organisation(chosen, headings, sample):
        chosen["department"] = chosen.pop("organisation")
    return chosen


def _fitness(field: FieldName, column: _Column) -> float:
    """From 0 to 1: how well the values suit the field that the heading suggests."""
    if not column.values:
        return 0.22 if field == "text" else 0.45
    if field in ("received", "closed"):
        dated = column.share(lambda value: readings(value) or month_of(value))
        if not dated and "date" in heading_words(column.heading):
            return 0.25  # reported row by row as unreadable, which is better than passed over
        return min(1, dated * 1.5) * (1 if column.fullness > 0.3 else 0.6)
    dates = column.share(is_date)
    if field == "reference":
        numbered = column.share(looks_like_reference)
        brief = column.share(lambda value: len(value.split()) <= 2)
        strength = max(numbered, 0.3 * brief * column.variety) * (1 - 0.7 * dates)
        return strength * (0.6 + 0.4 * column.variety) * (0.6 + 0.4 * column.fullness)
    wordy = column.share(lambda value: re.search(r"[^\W\d]", value)) * (1 - dates)
    if field == "text":
        prose = wordy * min(1, 0.2 + column.words / 8) * (0.6 + 0.4 * column.variety)
        return max(prose * (0.5 + column.fullness / 2), 0.22 * (1 - dates))
    return wordy


def _add_by_values(chosen: Columns, free: dict[int, _Column], sample: Sequence[SheetRow]) -> None:
    """Fill the fields that no heading named."""

    def take(field: FieldName, candidates: list[_Column], merit: Callable[[_Column], float]) -> None:
        if field not in chosen and candidates:
            chosen[field] = free.pop(max(candidates, key=merit).index).index

    dates = [c for c in free.values() if _holds_dates(c) and not names_another_date(c.heading)]
    take("received", [c for c in dates if c.fullness > 0.3], lambda c: -_typical_day(c))
    bare = [c for c in dates if c.index in free and heading_words(c.heading) == "date"]
    take(
        "closed", [c for c in bare if _mostly_later(c, chosen.get("received"), sample)], lambda c: c.fullness
    )
    take("reference", [c for c in free.values() if _could_be_references(c)], _reference_merit)
    states = [c for c in free.values() if could_name_a_state(c.heading) and c.share(_is_a_state) > 0.3]
    take("status", states, lambda c: c.share(_is_a_state))
    closing = [c for c in free.values() if c.share(lambda v: guess_outcome(v) != Outcome.UNKNOWN) > 0.5]
    take("outcome", [c for c in closing if not c.heading], lambda c: c.fullness)
    prose = [c for c in free.values() if c.words >= (3 if c.heading else 1.5) and c.share(is_date) < 0.3]
    prose = [c for c in prose if c.variety > 0.3 and not weights(c.heading).keys() - {"text"}]
    take("text", prose, lambda c: c.words * c.fullness)


def _is_a_state(value: str) -> bool:
    return guess_outcome(value) != Outcome.UNKNOWN or says_closed(value)


def _is_our_own_organisation(chosen: Columns, headings: Sequence[str], sample: Sequence[SheetRow]) -> bool:
    """In a log that names no requesters, a bare "organization" may be the body that holds the records."""
    if "organisation" not in chosen or chosen.keys() & {"requester", "department"}:
        return False
    names = [name for line in sample if (name := line.at(chosen["organisation"]))]
    is_bare = len(heading_words(headings[chosen["organisation"]]).split()) == 1
    return is_bare and sum(bool(_PUBLIC_BODY.search(name)) for name in names) * 3 > len(names)


def _could_be_references(column: _Column) -> bool:
    if column.variety < 0.7 or column.fullness < 0.3 or column.share(is_date) > 0.3:
        return False
    if column.share(looks_like_reference) < 0.8 or column.words > 2.5:
        return False
    # Further right, a number under a heading that we do not know is a count, a fee or a telephone.
    return column.index == 0 or not column.heading or column.share(re.compile(r"[A-Za-z]-?\d").search) > 0.8


def _reference_merit(column: _Column) -> float:
    return column.share(lambda value: not re.fullmatch(r"[$\d.,]+", value)) - column.index / 100


def _holds_dates(column: _Column) -> bool:
    """A serial number is taken for a date only under a heading that says so."""
    return column.share(readings if "date" in heading_words(column.heading).split() else is_date) > 0.6


def _typical_day(column: _Column) -> float:
    return fmean(min(found.values()).toordinal() for found in map(readings, column.values) if found)


def _mostly_later(column: _Column, received: int | None, sample: Sequence[SheetRow]) -> bool:
    pairs = [(readings(line.at(received)), readings(line.at(column.index))) for line in sample]
    later = [
        any(end[order] > start[order] for order in start if order in end)
        for start, end in pairs
        if start and end
    ]
    return sum(later) * 2 > len(later)
