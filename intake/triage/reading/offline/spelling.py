"""Tell a slip of the fingers from a different word."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from intake.triage.reading.english import every_word
from intake.triage.reading.meaning import Embedder
from intake.triage.reading.words import form_of, root

_SHORTEST, _LONG, _LONGEST = 4, 9, 24
_NO_VOWELS = str.maketrans("", "", "aeiouy")


@dataclass(frozen=True)
class Respelling:
    form: str
    # It could be a word or a name in its own right, so it counts only inside a longer name.
    needs_company: bool
    # Letters were swapped, dropped, doubled or misheard, as seldom happens between two real names.
    plain_slip: bool


class Speller:
    """Looks up a word's neighbours, so its cost does not grow with the number of names."""

    def __init__(
        self,
        names: Collection[str],
        common: Collection[str],
        records: Collection[str],
        embedder: Embedder | None,
    ) -> None:
        self._names = names
        self._common = frozenset(common)
        self._long = sorted(form for form in common if len(form) >= _LONG)
        self._records = sorted(records)
        self._embedder = embedder
        self.respell: Callable[[str], Respelling | None] = lru_cache(maxsize=8192)(self._respell)

    def is_english(self, form: str) -> bool:
        return form in every_word() or bool(self._embedder and self._embedder.knows(form))

    def _respell(self, written: str) -> Respelling | None:
        form = form_of(written)
        if whole := self._spelt_out(form):
            return Respelling(whole, needs_company=False, plain_slip=True)
        if not (_SHORTEST <= len(form) <= _LONGEST and form.isalpha()) or self._has(form):
            return None
        real = self.is_english(form) or self.is_english(written)
        neighbours = [one for one in _neighbours(written.removesuffix("'s")) if self._has(_form(one[0]))]
        for neighbour, plain_slip in sorted(neighbours, key=lambda one: form_of(one[0]) not in self._names):
            known = form_of(neighbour)
            if len(known) >= _SHORTEST and self._has(known) and (plain_slip or not real):
                doubtful = real or len(known) == _SHORTEST or not (plain_slip or self._embedder)
                return Respelling(known, doubtful, plain_slip or _sounds_alike(form, known))
        near = None if real else process.extractOne(form, self._long, scorer=OSA.distance, score_cutoff=2)
        if near and near[0][:3] == form[:3] and near[0][-1] == form[-1]:
            return Respelling(near[0], needs_company=False, plain_slip=False)
        return None

    def _spelt_out(self, form: str) -> str:
        """The word that a clerk cut short ("corresp") or wrote with no vowels ("agmt")."""
        if not (form.isalpha() and 2 < len(form) < _LONG) or self._has(form) or self.is_english(form):
            return ""
        if len(form) > 3 and (
            words := [one for one in self._long if one.startswith(form) and len(one) > len(form) + 2]
        ):
            return words[0] if len(set(map(root, words))) == 1 else ""
        if form[1:] != form[1:].translate(_NO_VOWELS):
            return ""
        skeleton = re.compile(".*".join(form))
        words = [one for one in self._records if skeleton.fullmatch(one) and len(one) > len(form) + 1]
        return words[0] if len(words) == 1 else ""

    def _has(self, form: str) -> bool:
        return form in self._names or form in self._common


def _sounds_alike(written: str, known: str) -> bool:
    """Whether two long words differ only in their vowels."""
    return len(known) > _SHORTEST + 1 and written.translate(_NO_VOWELS) == known.translate(_NO_VOWELS)


def _form(word: str) -> str:
    """Cheaper than `form_of`, for the hundreds of neighbours that are no word."""
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word if word.endswith(("ss", "us", "is")) else word.removesuffix("s")


def _neighbours(word: str) -> Iterator[tuple[str, bool]]:
    """Words one edit away, likeliest first. The first letter stays: "Barton" is not "Carton"."""
    cuts = [(word[:index], word[index:]) for index in range(1, len(word) + 1)]
    yield from ((head + tail[1] + tail[0] + tail[2:], True) for head, tail in cuts if len(tail) > 1)
    yield from ((head + tail[1:], tail[0] == head[-1]) for head, tail in cuts if tail)
    for letter in ascii_lowercase:
        yield from ((head + letter + tail, len(word) > 4 or letter == head[-1]) for head, tail in cuts)
    for letter in ascii_lowercase:
        yield from ((head + letter + tail[1:], False) for head, tail in cuts if tail and len(word) > 4)
