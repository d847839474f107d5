"""A list's search box. Case, accents and the order of words do not matter; a "quoted phrase" stays whole."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db.models import Field, Lookup, Model, Q, QuerySet
from django.db.models.lookups import Regex

Row = TypeVar("Row", bound=Model)
MOST_TERMS = 10
LONGEST_TERM = 100

_TERM = re.compile(r'["“„]([^"“”„]*)["”“]|([^\s,;"“”„]+)')
_EDGE_PUNCTUATION = re.compile(r"^\W+|\W+$")
_ACCENTS = "[\u0300-\u036f]*"
# Unicode does not take these apart.
_PLAIN = dict(zip("øłđħı’‘–—‑", "oldhi''---", strict=True))


@Field.register_lookup
class HasTerm(Lookup[str]):
    """By a regular expression, because neither database ignores accents without an extension."""

    lookup_name = "has_term"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        pattern = r"\W+".join(map(_pattern, self.rhs.split()))
        sql, values = compiler.compile(Regex(self.lhs, pattern))
        return sql, tuple(values)

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        """SQLite runs the expression in Python, so LIKE first rules out text that is all ASCII."""
        column, inside = self.process_lhs(compiler, connection)
        matches, values = self.as_sql(compiler, connection)
        like = "%" + "".join(map(_plain, max(self.rhs.split(), key=len))) + "%"
        may_match = f"{column} LIKE %s OR length({column}) < length(CAST({column} AS BLOB))"
        return f"(({may_match}) AND {matches})", (*inside, like, *inside, *inside, *values)


def with_every_word(rows: QuerySet[Row], words: str, columns: Sequence[str]) -> QuerySet[Row]:
    """Each word or phrase may be in any of the columns."""
    for term in search_terms(words):
        rows = rows.filter(Q.create([(f"{column}__has_term", term) for column in columns], Q.OR))
    return rows


def search_terms(words: str) -> list[str]:
    """The words and the quoted phrases, without the punctuation around them."""
    found = [phrase or word for phrase, word in _TERM.findall(unicodedata.normalize("NFC", words))]
    bare = (" ".join(_EDGE_PUNCTUATION.sub("", word) for word in term.split()).strip() for term in found)
    return [term[:LONGEST_TERM] for term in list(filter(None, bare)) or words.split()][:MOST_TERMS]


def _pattern(word: str) -> str:
    forms = (_forms().get(_plain(character), character) for character in word)
    return _ACCENTS.join(f"[{re.escape(alike)}]" for alike in forms)


def _plain(character: str) -> str:
    letter = unicodedata.normalize("NFD", character.lower())[0]
    return _PLAIN.get(letter, letter)


@cache
def _forms() -> dict[str, str]:
    """For each plain letter of the alphabets, its capital and accented forms."""
    forms: dict[str, str] = defaultdict(str)
    for character in map(chr, [*range(0x21, 0x590), *range(0x1E00, 0x2020)]):
        forms[_plain(character)] += character
    return dict(forms)
