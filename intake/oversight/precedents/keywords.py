"""Candidates from the database's full-text index, at a cost that does not follow the number of matches."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import log
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import QuerySet

from intake.oversight.precedents.models import Entry, IndexState, Word
from intake.triage.reading.meaning import Embedder

# The rarest words are looked up one by one, until between them they are in this many entries.
_RARE_ENTRIES = 500
_NEWEST_ENTRIES = 300
_MATCHES = {
    "sqlite": "SELECT fulltext.rowid FROM {app}_fulltext AS fulltext"
    " CROSS JOIN ({entries}) AS entry ON entry.id = fulltext.rowid"
    " WHERE fulltext.words MATCH %s ORDER BY fulltext.rowid DESC LIMIT %s",
    "postgresql": "SELECT id FROM {table} JOIN ({entries}) AS entry USING (id)"
    " WHERE fulltext @@ %s::tsquery ORDER BY {order} DESC LIMIT %s",
}
# How each database quotes a word, and says "any" and "all".
_SYNTAX = {"sqlite": ('"', " OR ", " AND "), "postgresql": ("'", " | ", " & ")}


class Keywords:
    """The words of a query, by their terms, each weighed by its rarity."""

    def __init__(self, words: Mapping[str, str], state: IndexState) -> None:
        self._words = words
        self._counts = dict(Word.objects.filter(term__in=list(words)).values_list("term", "entries"))
        total = max(state.written - state.dropped, 1)
        self._weights = {term: log(1 + total / self._counts.get(term, 1)) for term in words}

    def share_in(self, terms: str) -> float:
        """How much of the query's weight an entry holds, from 0 to 1."""
        return self._weighed(dict.fromkeys(self._held_in(terms), 1))

    def likeness_to(self, terms: str, wording: str, embedder: Embedder) -> float:
        """The share, but a missing word counts for as much as the entry's nearest word resembles it."""
        credit = dict.fromkeys(self._held_in(terms), 1.0)
        if wording and len(credit) < len(self._words):
            theirs = np.array([embedder.embed(word) for word in wording.split()])
            for term in self._words.keys() - credit.keys():
                credit[term] = float((theirs * embedder.embed(self._words[term])).sum(axis=1).max())
        return self._weighed(credit)

    def candidates(self, among: QuerySet[Entry]) -> set[int]:
        return candidates(self._counts, among)

    def _held_in(self, terms: str) -> list[str]:
        padded = f" {terms} "
        return [term for term in self._words if f" {term} " in padded]

    def _weighed(self, credit: Mapping[str, float]) -> float:
        earned = sum(weight * credit.get(term, 0) for term, weight in self._weights.items())
        return earned / sum(self._weights.values())


def candidates(counts: Mapping[str, int], among: QuerySet[Entry], most_common: int | None = None) -> set[int]:
    """Every entry with a rare term, and the newest of those with all the common ones, or the rarest few."""
    rare, common, visited = list[str](), list[str](), 0
    for term in sorted(counts, key=lambda term: (counts[term], term)):
        visited += counts[term]
        (rare if visited <= _RARE_ENTRIES else common).append(term)
    return {
        *matching(rare, among, _RARE_ENTRIES, every=False),
        *matching(common[:most_common], among, _NEWEST_ENTRIES, every=True),
    }


def count_words(added: Iterable[Entry], dropped: Iterable[Entry]) -> None:
    """For actions: move the counts of their terms, and forget a term that no entry holds."""
    entries, requests = Counter[str](), Counter[str]()
    for some, change in ((added, 1), (dropped, -1)):
        for entry in some:
            entries.update(dict.fromkeys(entry.words.split(), change))
            requests.update(dict.fromkeys(entry.request_terms.split(), change))
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO precedents_word (term, entries, requests) VALUES (%s, %s, %s) ON CONFLICT (term)"
            " DO UPDATE SET entries = precedents_word.entries + excluded.entries,"
            " requests = precedents_word.requests + excluded.requests",
            [(term, change, requests[term]) for term, change in entries.items() if change or requests[term]],
        )
        cursor.executemany(
            "DELETE FROM precedents_word WHERE term = %s AND entries <= 0",
            [(term,) for term, change in entries.items() if change < 0],
        )


def purge_deleted_words() -> None:
    """For actions: FTS5 only marks a deletion, and keeps the words until its segments are merged."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO precedents_fulltext (precedents_fulltext) VALUES ('optimize')")


def matching(terms: list[str], among: QuerySet[Any], most: int, *, every: bool) -> list[int]:
    """The newest rows with any or every term, of the one table of an app that has a full-text index."""
    if not terms:
        return []
    quote, any_of, all_of = _SYNTAX[connection.vendor]
    expression = (all_of if every else any_of).join(f"{quote}{term}{quote}" for term in terms)
    entries, parameters = among.values("id").query.sql_with_params()
    # "+ 0" keeps PostgreSQL from walking the whole table, newest first, in search of a rare word.
    order, meta = "id" if every else "id + 0", among.model._meta
    statement = _MATCHES[connection.vendor].format(
        app=meta.app_label, table=meta.db_table, entries=entries, order=order
    )
    with connection.cursor() as cursor:
        cursor.execute(statement, [*parameters, expression, most])
        return [row[0] for row in cursor.fetchall()]
