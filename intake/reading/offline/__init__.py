"""The reader that needs no language model."""

import threading
from dataclasses import replace
from datetime import date
from functools import lru_cache, partial

from directive.engine.policy import Policy
from intake.reading.cleaning import clean
from intake.reading.dates.points import Calendar
from intake.reading.meaning import load_embedder, why_no_embedder
from intake.reading.offline.ask import find_ask
from intake.reading.offline.clauses import split_clauses
from intake.reading.offline.context import settle
from intake.reading.offline.drafts import gather
from intake.reading.offline.layout import split_sentences
from intake.reading.offline.marking import mark_clauses
from intake.reading.offline.report import Report
from intake.reading.offline.vocabulary import Vocabulary
from intake.reading.result import Reading

__all__ = ["OfflineReader"]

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
        notice = f"{why_no_embedder()} Without it, the reader asks more often about loose wording."
        return replace(reading, notices=(notice,))


def _read(text: str, vocabulary: Vocabulary, calendar: Calendar) -> Reading:
    cleaned = clean(text)
    clauses = split_clauses(cleaned.text, split_sentences(cleaned.text))
    mark = partial(mark_clauses, cleaned.text, vocabulary=vocabulary, calendar=calendar)
    ask = find_ask(cleaned.text, clauses, vocabulary, mark)
    drafts = gather(ask.clauses, vocabulary)
    settle(drafts, ask.clauses, vocabulary)
    instructions = [cleaned.original(one.start, one.end) for one in clauses if one.role == "instruction"]
    reading = Report(text, cleaned, vocabulary, calendar).reading(ask, drafts)
    return replace(reading, instructions=tuple(instructions))
