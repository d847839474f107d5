"""What a log spreads over several columns: an outcome in ticks, a date in parts, a name in two."""

import re
from collections.abc import Sequence

from priors.logs.cells import is_placeholder
from priors.logs.dates import month_number
from priors.logs.headings import heading_words
from priors.logs.mapping import Columns, FieldName, SplitColumns
from priors.logs.outcomes import Outcome, guess_outcome
from priors.logs.sheets import SheetRow, spread

_TICK = re.compile(r"[x✓✔√☑☒✗✘ü•*]|y|yes|oui|true|1(?:\.0+)?", re.IGNORECASE)
_NO_TICK = re.compile(r"|n|no|non|false|0(?:\.0+)?|[-–—☐]|n/a", re.IGNORECASE)
_GROUP = re.compile(r"^(?:final )?(?:disposition|outcome|decision|determination|result|response)\W+", re.I)
_VAGUE_OUTCOME = re.compile(
    r"granted|denied|denial|released|withheld|refused|partial|full|other|in (?:full|part)"
)
_RECEIPT = "(?:received|submitted|request(?:ed)?|opened)"
_PARTS = {
    "year": (re.compile(rf"(?:{_RECEIPT} )?(?:year|yr|annee|year annee)(?: {_RECEIPT})?"), r"(?:19|20)\d\d"),
    "month": (
        re.compile(rf"(?:{_RECEIPT} )?(?:month|mo|mois|month mois|period)(?: {_RECEIPT})?"),
        r".{1,20}",
    ),
    "day": (re.compile(rf"(?:{_RECEIPT} )?(?:day|jour)(?: {_RECEIPT})?"), r"[0-3]?\d"),
    "first_name": (
        re.compile(r"(?:(?:request[eo]r|applicant|customer) (?:s )?)?(?:first|given) name"),
        r".*",
    ),
}


def find_split_columns(headings: Sequence[str], body: Sequence[SheetRow]) -> SplitColumns:
    # Titles and repeated headers put words where the ticks should be.
    sample = [line for line in spread(body) if len(line.filled) > 1 and len({*line.filled} & {*headings}) < 2]
    parts = {
        part: column
        for part, (heading, value) in _PARTS.items()
        for column, words in enumerate(map(heading_words, headings))
        if heading.fullmatch(words) and _mostly(sample, column, re.compile(value))
    }
    if "month" not in parts:
        parts = {part: column for part, column in parts.items() if part == "first_name"}
    ticks = [
        column
        for column, heading in enumerate(headings)
        if _names_an_outcome(heading) and _mostly(sample, column, _TICK)
    ]
    return SplitColumns(ticks=ticks if len(ticks) > 1 else [], **parts)


def gather(
    values: dict[FieldName, str],
    line: SheetRow,
    split: SplitColumns,
    headings: Sequence[str],
    columns: Columns,
) -> None:
    """Put together, for one request, what has no column of its own."""
    if split.ticks and "outcome" not in columns:
        marks = {headings[column]: line.at(column) for column in split.ticks if column < len(headings)}
        # A mark that is not plainly a tick is kept, so that the whole is asked about and not guessed.
        values["outcome"] = " + ".join(
            _GROUP.sub("", heading) + ("" if _TICK.fullmatch(mark) else f" ({mark}?)")
            for heading, mark in marks.items()
            if not _NO_TICK.fullmatch(mark)
        )
    if split.month is not None and "received" not in columns:
        year, month, day = (line.at(column) for column in (split.year, split.month, split.day))
        number = month_number(month)
        values["received"] = "-".join(filter(None, (year, str(number), day))) if year and number else month
    first_name = line.at(split.first_name)
    if not is_placeholder(first_name) and not values.get("requester", "").startswith(first_name):
        values["requester"] = f"{first_name} {values.get('requester', '')}".strip()


def _names_an_outcome(heading: str) -> bool:
    words = _GROUP.sub("", heading).rstrip("? ")
    # "Received" and "Assigned" are steps, ticked on closed requests too.
    is_known = guess_outcome(words) not in (Outcome.UNKNOWN, Outcome.STILL_OPEN)
    return is_known or bool(_VAGUE_OUTCOME.fullmatch(heading_words(words)))


def _mostly(sample: Sequence[SheetRow], column: int, pattern: re.Pattern[str]) -> bool:
    cells = [cell for line in sample if not _NO_TICK.fullmatch(cell := line.at(column))]
    misfits = sum(not pattern.fullmatch(cell) for cell in cells)
    return misfits <= max(len(cells) // 5, int(len(cells) > 1))
