"""The reader that needs no language model."""

import threading
from dataclasses import replace
from datetime import date
from functools import lru_cache

from directive.engine.policy import Policy
from intake.triage.reading.cleaning import clean
from intake.triage.reading.dates.points import Calendar
from intake.triage.reading.meaning import load_embedder, why_no_embedder
from intake.triage.reading.offline.ask import find_ask
from intake.triage.reading.offline.clauses import split_clauses
from intake.triage.reading.offline.drafts import Drafter
from intake.triage.reading.offline.gathering import gather
from intake.triage.reading.offline.layout import split_sentences
from intake.triage.reading.offline.marking import mark_clauses
from intake.triage.reading.offline.passage import find_passage
from intake.triage.reading.offline.pointers import follow_pointers
from intake.triage.reading.offline.questions import TOO_MANY
from intake.triage.reading.offline.report import Report
from intake.triage.reading.offline.site_references import settle_sites
from intake.triage.reading.offline.tagging import tagged_sheets
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.result import Reading

__all__ = ["OfflineReader"]

# Of the request itself, not of what surrounds it. A longer one goes to a person.
_MOST_CLAUSES = 200

_indexed = lru_cache(maxsize=4)(Vocabulary)
_indexing = threading.Lock()


class OfflineReader:
    """Holds no state, so one may serve many threads."""

    def read(self, text: str, received: date, policy: Policy) -> Reading:
        embedder = load_embedder()
        with _indexing:
            vocabulary = _indexed(policy, embedder)
        reading = _read(text, vocabulary, Calendar(received, policy))
        if embedder:
            return reading
        notice = f"{why_no_embedder()} Without it, the reader misreads and asks more often."
        return replace(reading, notices=(notice,))


def _read(text: str, vocabulary: Vocabulary, calendar: Calendar) -> Reading:
    cleaned = clean(text)
    flat = cleaned.text.replace("\n", " ")
    clauses = split_clauses(flat, split_sentences(cleaned.text))
    passage = find_passage(flat, clauses, vocabulary)
    own = passage.clauses[:_MOST_CLAUSES]
    sheets = tagged_sheets(cleaned.text, own, vocabulary, calendar)
    ask = find_ask(mark_clauses(own, sheets, vocabulary, calendar))
    drafter = Drafter(ask.clauses, vocabulary)
    drafts = gather(ask.clauses, drafter)
    follow_pointers(drafts, ask.clauses, drafter)
    settle_sites(drafts, ask.clauses)
    reading = Report(text, cleaned, vocabulary, calendar).reading(passage, ask, drafts)
    if len(passage.clauses) > _MOST_CLAUSES:
        reading = replace(reading, questions=(TOO_MANY, *reading.questions))
    instructions = (cleaned.original(one.start, one.end) for one in clauses if one.role == "instruction")
    return replace(reading, instructions=tuple(instructions))
