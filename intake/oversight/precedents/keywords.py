"""Candidates from the database's full-text index, at a cost that does not follow the number of matches."""

from collections import Counter
from collections.abc import Mapping
from math import log

import numpy as np
from django.db import connection

from intake.oversight.precedents.filters import Filters
from intake.oversight.precedents.models import Progress, Word
from intake.triage.reading.meaning import Embedder

# The rarest words are looked up one by one, until between them they are in this many entries.
_RARE_ENTRIES = 500
_NEWEST_ENTRIES = 300
_MATCHES = {
    "sqlite": "SELECT fulltext.rowid FROM precedents_fulltext AS fulltext"
    " CROSS JOIN ({entries}) AS entry ON entry.id = fulltext.rowid"
    " WHERE fulltext.words MATCH %s ORDER BY fulltext.rowid DESC LIMIT %s",
    "postgresql": "SELECT id FROM precedents_entry JOIN ({entries}) AS entry USING (id)"
    " WHERE fulltext @@ %s::tsquery ORDER BY {order} DESC LIMIT %s",
}
# How each database quotes a word, and says "any" and "all".
_SYNTAX = {"sqlite": ('"', " OR ", " AND "), "postgresql": ("'", " | ", " & ")}


class Keywords:
    """The words of a query, by their roots, each weighed by its rarity."""

    def __init__(self, words: Mapping[str, str], progress: Progress) -> None:
        self._words = words
        self._counts = dict(Word.objects.filter(root__in=list(words)).values_list("root", "entries"))
        total = max(progress.written - progress.dropped, 1)
        self._weights = {root: log(1 + total / self._counts.get(root, 1)) for root in words}

    def share_in(self, roots: str) -> float:
        """How much of the query's weight an entry holds, from 0 to 1."""
        return self._weighed(dict.fromkeys(self._held_in(roots), 1))

    def likeness_to(self, roots: str, wording: str, embedder: Embedder) -> float:
        """The share, but a missing word counts for as much as the entry's nearest word resembles it."""
        credit = dict.fromkeys(self._held_in(roots), 1.0)
        if wording and len(credit) < len(self._words):
            theirs = np.array([embedder.embed(word) for word in wording.split()])
            for root in self._words.keys() - credit.keys():
                credit[root] = float((theirs * embedder.embed(self._words[root])).sum(axis=1).max())
        return self._weighed(credit)

    def candidates(self, filters: Filters) -> set[int]:
        """Every entry with a rare word, and the newest of those with all the common ones."""
        rare, common, visited = list[str](), list[str](), 0
        for root in sorted(self._counts, key=lambda root: (self._counts[root], root)):
            visited += self._counts[root]
            (rare if visited <= _RARE_ENTRIES else common).append(root)
        return {*_matching(rare, filters, every=False), *_matching(common, filters, every=True)}

    def _held_in(self, roots: str) -> list[str]:
        padded = f" {roots} "
        return [root for root in self._words if f" {root} " in padded]

    def _weighed(self, credit: Mapping[str, float]) -> float:
        earned = sum(weight * credit.get(root, 0) for root, weight in self._weights.items())
        return earned / sum(self._weights.values())


def count_words(changes: Counter[str]) -> None:
    """For actions: move the number of entries that hold each root, and forget a root that none holds."""
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO precedents_word (root, entries) VALUES (%s, %s)"
            " ON CONFLICT (root) DO UPDATE SET entries = precedents_word.entries + excluded.entries",
            [(root, change) for root, change in changes.items() if change],
        )
        cursor.executemany(
            "DELETE FROM precedents_word WHERE root = %s AND entries <= 0",
            [(root,) for root, change in changes.items() if change < 0],
        )


def purge_deleted_words() -> None:
    """For actions: FTS5 only marks a deletion, and keeps the words until its segments are merged."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO precedents_fulltext (precedents_fulltext) VALUES ('optimize')")


def _matching(roots: list[str], filters: Filters, *, every: bool) -> list[int]:
    if not roots:
        return []
    quote, any_of, all_of = _SYNTAX[connection.vendor]
    expression = (all_of if every else any_of).join(f"{quote}{root}{quote}" for root in roots)
    entries, parameters = filters.entries().values("id").query.sql_with_params()
    # "+ 0" keeps PostgreSQL from walking the whole table, newest first, in search of a rare word.
    statement = _MATCHES[connection.vendor].format(entries=entries, order="id" if every else "id + 0")
    with connection.cursor() as cursor:
        cursor.execute(statement, [*parameters, expression, _NEWEST_ENTRIES if every else _RARE_ENTRIES])
        return [row[0] for row in cursor.fetchall()]
