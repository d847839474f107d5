"""Tag the words of a request, and hand each clause its own."""

from collections.abc import Iterator, Sequence

import numpy as np

from intake.triage.reading.dates import events_of
from intake.triage.reading.dates.periods import Period, find_periods
from intake.triage.reading.dates.points import Calendar
from intake.triage.reading.offline.clauses import Clause
from intake.triage.reading.offline.features import features_of
from intake.triage.reading.offline.mentions import Sheet
from intake.triage.reading.offline.names import mark_names
from intake.triage.reading.offline.tagger import Tagging, meanings_of, tag
from intake.triage.reading.offline.vocabulary import Vocabulary

# Between two clauses this close there is only a form's label or a list's number, which the tagger should see.
_LONGEST_LABEL = 60


def tagged_sheets(
    text: str,
    clauses: Sequence[Clause],
    vocabulary: Vocabulary,
    calendar: Calendar,
) -> list[Sheet]:
    """A sheet for each clause, with its tags and no marks. `text` is clean, and has its line breaks."""
    pieces = list(_with_labels(text, clauses))
    whole, periods = named_sheet("".join(pieces), vocabulary, calendar)
    sheets = [Sheet(text[clause.start : clause.end].replace("\n", " ")) for clause in clauses]
    if not whole.words:
        return sheets
    tagging = tag(
        meanings_of(whole.text, whole.words, vocabulary.embedder), features_of(whole, periods, vocabulary)
    )
    ends = np.cumsum([len(piece) for piece in pieces])
    for sheet, end in zip(sheets, ends, strict=True):
        start = end - len(sheet.text)
        rows = [whole.indexes(start + word.start, start + word.end).start for word in sheet.words]
        sheet.tagging = Tagging(
            tagging.chances[rows], tagging.opens[rows], [tagging.tags[row] for row in rows]
        )
    return sheets


def named_sheet(text: str, vocabulary: Vocabulary, calendar: Calendar) -> tuple[Sheet, list[Period]]:
    """The text with the office's own names marked, and the periods that it states."""
    sheet = Sheet(text)
    mark_names(sheet, vocabulary)
    events = events_of(vocabulary.policy, dict.fromkeys(one.key for one in sheet.of("matters") if one.key))
    return sheet, find_periods(text.replace("\n", " "), calendar, events)


def _with_labels(text: str, clauses: Sequence[Clause]) -> Iterator[str]:
    """Each clause with what stands before it, unless that is text which was left out."""
    position = 0
    for clause in clauses:
        between = text[max(position, clause.start - _LONGEST_LABEL - 1) : clause.start]
        if len(between) > _LONGEST_LABEL:
            between = "\n" + (between.rpartition("\n")[2] if "\n" in between else "")
        yield between + text[clause.start : clause.end]
        position = clause.end
