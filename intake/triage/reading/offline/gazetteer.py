"""The words by which each matter is known, indexed so that the number of matters does not count."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from directive.engine.policy import Policy, Term
from intake.triage.reading.english import families, listed
from intake.triage.reading.offline.mentions import SMALL_WORDS
from intake.triage.reading.words import forms_of

LEGAL_FORMS = frozenset({"inc", "llc", "limited", "plc", "corporation"})

_MOST_CANDIDATES = 24
_MOST_LOOKALIKES = 3


@cache
def place_kinds() -> dict[str, frozenset[str]]:
    """Each noun for a kind of site, with those that can stand for it."""
    kinds: dict[str, frozenset[str]] = defaultdict(frozenset)
    for family in families("places"):
        nouns = frozenset(member[0] for member in family.members if len(member) == 1)
        for noun in nouns:
            kinds[noun] |= nouns
    return {noun: kin for noun, kin in kinds.items() if noun not in SMALL_WORDS}


def is_place(form: str) -> bool:
    return form in place_kinds() or form in listed("any_place")


def is_site(form: str) -> bool:
    """Whether a noun names a place even with no name beside it, as "quarry" does and "field" does not."""
    return form in place_kinds() and form not in listed("seldom_a_site")


@dataclass(frozen=True)
class Profile:
    key: str
    # The words of its label and aliases.
    named: frozenset[str]
    # Those of them that are a proper name, and not a kind of place.
    proper: frozenset[str]
    described: frozenset[str]
    # Nouns for what it is, and others for the same kind of thing.
    kinds: frozenset[str]

    def has(self, form: str) -> bool:
        return form in self.named or form in self.described or form in self.kinds

    def abbreviated_by(self, form: str) -> bool:
        """As "Sta" is of Station and "Crk" of Creek."""
        pattern = re.compile(".*".join(map(re.escape, form)))
        return 1 < len(form) < 5 and any(
            len(word) > len(form) and pattern.match(word)
            for word in self.kinds
            | self.named - self.proper
            | (self.named | self.described) & (place_kinds().keys() | listed("streets"))
        )

    def overlap(self, forms: Sequence[str]) -> tuple[int, int]:
        """How many of these words it has, and how many of them in a name."""
        return sum(map(self.has, forms)), sum(form in self.named for form in forms)


class Gazetteer:
    def __init__(self, policy: Policy, terms: Iterable[tuple[str, Term]]) -> None:
        self._terms: dict[str, list[Term]] = defaultdict(list)
        self.postings: dict[str, list[str]] = defaultdict(list)
        for key, term in terms:
            if key == policy.default_matter:
                continue
            self._terms[key].append(term)
            for form in set(forms_of(" ".join((term.label, *term.aliases, term.description)))) - SMALL_WORDS:
                self.postings[form].append(key)
        self.profile: Callable[[str], Profile] = lru_cache(maxsize=4096)(self._profile)

    def candidates(self, forms: Sequence[str]) -> list[Profile]:
        """Matters that use any of these words or their kin, taken from the rarest words first."""
        kin = [noun for form in forms for noun in sorted(place_kinds().get(form, ()))]
        lists = sorted((self.postings[form] for form in forms if form in self.postings), key=len)
        lists += [self.postings[form] for form in kin if form in self.postings]
        keys = dict.fromkeys(key for keys in lists for key in keys[:_MOST_CANDIDATES])
        return [self.profile(key) for key in list(keys)[:_MOST_CANDIDATES]]

    def closest(self, forms: Sequence[str]) -> list[Profile]:
        """The matters that share the most with these words."""
        candidates = self.candidates(forms)
        most = max((profile.overlap(forms) for profile in candidates), default=(0, 0))
        return [profile for profile in candidates if profile.overlap(forms) == most > (0, 0)]

    def is_crowded(self, form: str) -> bool:
        """Whether more matters use a word than are ever compared."""
        return len(self.postings.get(form, ())) > _MOST_CANDIDATES

    def _profile(self, key: str) -> Profile:
        terms = self._terms.get(key, [])
        names = " ".join(name for term in terms for name in (term.label, *term.aliases))
        description = " ".join(term.description for term in terms)
        named = frozenset(forms_of(names)) - SMALL_WORDS
        lowered = forms_of(" ".join(re.findall(r"\b[a-z]\w+", f"{names} {description}")))
        proper = named.difference(lowered)
        # A description's first words say what the matter is; the later ones, where it is or who runs it.
        opening = re.split(r"\b(?:at|in|on|by|with|for|of|near|into|that|which)\b|[,.;]", description)[0]
        heads = [form for term in terms for form in forms_of(term.label)[-1:]]
        heads += [*forms_of(opening.lower()), *(named - proper)]
        kinds = frozenset(kin for head in heads for kin in place_kinds().get(head, ()))
        return Profile(key, named, proper - kinds, frozenset(forms_of(description)) - SMALL_WORDS, kinds)

    def lookalikes(self, key: str) -> list[str]:
        """Other matters whose names share a proper word with this one's."""
        proper = set(filter(str.isalpha, self.profile(key).proper)) - listed("streets", "companies")
        rare = sorted(form for form in proper if not self.is_crowded(form))
        others = [other.key for other in self.candidates(rare) if other.key != key and other.proper & proper]
        return others[:_MOST_LOOKALIKES]
