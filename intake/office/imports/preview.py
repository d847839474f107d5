"""What a log would give under some corrections, small enough to store and to show."""

import hashlib
import json
from collections import Counter, defaultdict
from datetime import date

from pydantic import BaseModel

from directive.engine.policy import DateOrder, Policy
from directive.validation import InputError
from intake.office.imports import closing
from priors.logs import Contents, Log, Mapping, Row
from priors.logs.outcomes import phrase_key
from priors.logs.report import remarks

ROWS_SHOWN = 8
MOST_PHRASES = 100
MOST_REMARKS = 30


class Corrections(BaseModel):
    """The arguments of Log.guess."""

    sheets: list[str] = []
    header_row: int | None = None
    columns: dict[str, str] = {}
    date_order: DateOrder | None = None


class Sample(BaseModel):
    number: int
    reference: str
    received: date | None
    closed: date | None
    requester: str
    closing_words: str
    text: str


class Phrase(BaseModel):
    words: str
    rows: int
    guess: str


class Preview(BaseModel):
    corrections: Corrections = Corrections()
    mapping: Mapping
    sheet_names: list[str] = []
    # Why it cannot be imported as it is mapped.
    obstacle: str = ""
    requests: int = 0
    still_open: int = 0
    samples: list[Sample] = []
    phrases: list[Phrase] = []
    remarks: list[str] = []

    @property
    def stamp(self) -> str:
        """Tells whether a form was filled in from this preview."""
        return hashlib.sha256(json.dumps(self.mapping.model_dump(), sort_keys=True).encode()).hexdigest()

    @property
    def states_scopes(self) -> bool:
        return any(table.scope for table in self.mapping.tables)


def layout_of(log: Log) -> str:
    """The same for two files under the same headings. Empty if there are none."""
    headings = log.guess().tables[0].headings
    return hashlib.sha256(json.dumps(headings).encode()).hexdigest() if any(headings) else ""


def look_at(log: Log, corrections: Corrections, policy: Policy) -> Preview:
    mapping = log.guess(office_date_order=policy.date_order, **corrections.model_dump())
    preview = Preview(corrections=corrections, mapping=mapping, sheet_names=log.sheet_names)
    try:
        contents = log.read(mapping)
    except InputError as error:
        return preview.model_copy(update={"obstacle": str(error)})
    return preview.model_copy(update=_findings(contents, mapping, policy))


def _findings(contents: Contents, mapping: Mapping, policy: Policy) -> dict[str, object]:
    rows = contents.rows
    doubt = mapping.date_doubt and f"Choose the date order: {mapping.date_doubt}."
    return {
        "obstacle": doubt if rows else "No request was found under this header.",
        "requests": len(rows),
        "still_open": sum(row.is_open for row in rows),
        "samples": [_sample(row) for row in rows[:ROWS_SHOWN]],
        "phrases": _phrases(rows, policy),
        "remarks": list(remarks(contents))[:MOST_REMARKS],
    }


def _sample(row: Row) -> Sample:
    return Sample(
        number=row.number,
        reference=row.reference[:100],
        received=row.received,
        closed=row.closed,
        requester=(row.requester or row.organisation)[:100],
        closing_words=row.closing_words[:100],
        text=row.text[:300],
    )


def _phrases(rows: list[Row], policy: Policy) -> list[Phrase]:
    """The commonest closing phrases, each with the outcome that most of its rows were given."""
    written: dict[str, str] = {}
    guesses: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        if row.scope is None and (row.closing_words or not row.is_open):
            key = phrase_key(row.closing_words)
            written.setdefault(key, row.closing_words)
            guesses[key][closing.guessed(row, policy)] += 1
    commonest = sorted(guesses, key=lambda key: -guesses[key].total())[:MOST_PHRASES]
    return [
        Phrase(words=written[key], rows=guesses[key].total(), guess=guesses[key].most_common(1)[0][0])
        for key in commonest
    ]
