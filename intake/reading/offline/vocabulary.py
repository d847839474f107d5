"""An office's names and wording, indexed once for each policy."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from directive.engine.policy import Policy, Term
from directive.engine.scope import AXES, Axis
from intake.reading.english import Phrase, families, listed
from intake.reading.meaning import Embedder
from intake.reading.offline.gazetteer import Gazetteer, place_kinds
from intake.reading.offline.mentions import EMPTY_WORDS, SMALL_WORDS, Field
from intake.reading.offline.senses import Senses, Wording
from intake.reading.offline.spelling import Speller
from intake.reading.words import forms_of

_LISTING = re.compile(r"[,;.]| and | or ")
_QUALIFIER = re.compile(
    r" (?:of|for|with|from|by|on|to|in|about|after|that|which|\w+ed|written|sent|kept|made) .*"
)


@dataclass(frozen=True, slots=True)
class Name:
    field: Field
    key: str
    # An alias outranks a label, and a label a name that the reader derived.
    rank: int
    length: int


class Vocabulary:
    def __init__(self, policy: Policy, embedder: Embedder | None) -> None:
        self.policy = policy
        self.has_meaning = embedder is not None
        self.own_words = frozenset(forms_of(policy.office)) - SMALL_WORDS
        # Names are filed with their spaces taken out, so that respacing one changes nothing.
        self.names: dict[str, list[Name]] = defaultdict(list)
        self.name_words: set[str] = set()
        self.longest = 1
        for field, key, name, rank in _names(policy):
            self._file(field, key, name, rank)
        self.gazetteer = Gazetteer(policy, _terms(policy, "matters"))
        self.record_words = _record_words(policy)
        self.topics = Senses(
            [_wording(term) for term in policy.in_use["topics"]], embedder, listed("filler") - _TELLING
        )
        self.record_types = Senses([_wording(term) for term in policy.in_use["record_types"]], embedder)
        self.custodians = Senses(_custodians(policy), embedder, _IDLE_IN_OFFICES | _kind_of_body(policy))
        bodies = [
            Wording(body.name, (body.holds or body.name,), body.holds, (body.name,))
            for body in policy.other_bodies
        ]
        self.bodies = Senses(bodies, embedder, self.own_words | listed("regions", "loose_record"))
        self.holdings = {
            forms: body.name
            for body in policy.other_bodies
            for piece in _LISTING.split(body.holds)
            if (forms := tuple(form for form in forms_of(piece) if form not in SMALL_WORDS))
        }
        self.record_nouns = listed("any_record", "loose_record").union(
            phrase[-1] for phrase in (*self.record_words, *self.holdings) if phrase
        )
        self.roles = listed("roles") | _roles(policy)
        common = {
            form for axis in AXES[1:] for term in policy.in_use[axis] for form in forms_of(_all_text(term))
        }
        common.update(form for phrase in (*self.record_words, *self.holdings) for form in phrase)
        self.speller = Speller(
            self.name_words, common | set(place_kinds()) | listed("any_record", "offices"), embedder
        )

    def _file(self, field: Field, key: str, name: str, rank: int) -> None:
        forms = forms_of(name)
        forms = forms[1:] if forms[:1] == ("the",) and len(forms) > 1 else forms
        if forms:
            self.names["".join(forms)].append(Name(field, key, rank, len(forms)))
            self.name_words.update(forms)
            self.longest = max(self.longest, len(forms))


# Words that are filler in a request and yet may be what a topic is about.
_TELLING = frozenset({"traffic", "access", "code", "supply", "release"})
_IDLE_IN_OFFICES = frozenset(
    {"look", "after", "handle", "manage", "deal", "work", "run", "program", "service", "bureau"}
)


def _kind_of_body(policy: Policy) -> frozenset[str]:
    return frozenset(forms_of(policy.office)) & listed("regions", "offices") | {"agency"}


def _terms(policy: Policy, axis: Axis) -> Iterator[tuple[str, Term]]:
    """Each term that leads to one in use, with the key of that one."""
    in_use = {term.key for term in policy.in_use[axis]}
    for term in policy.terms[axis].values():
        if (key := policy.successor(axis, term.key)) in in_use:
            yield key, term


def _names(policy: Policy) -> Iterator[tuple[Field, str, str, int]]:
    for axis in AXES:
        for key, term in _terms(policy, axis):
            yield axis, key, term.label, 1
            yield from ((axis, key, alias, 2) for alias in term.aliases)
    for term in policy.in_use["custodians"]:
        if inverted := re.fullmatch(r"(\w+) (?:of|for) (?:the )?(.+)", term.label):
            yield "custodians", term.key, f"{inverted[2]} {inverted[1]}", 0
    own = set(forms_of(policy.office))
    for body in policy.other_bodies:
        yield "body", body.name, body.name, 1
        words = body.name.split()
        while len(words) > 2 and (own | listed("regions")) & set(forms_of(words[0])):
            words = words[1:]
            yield "body", body.name, " ".join(words), 0
    yield "noise", "", policy.office, 0


def _all_text(term: Term) -> str:
    return " ".join((term.label, *term.aliases, term.description))


def _wording(term: Term, related: tuple[str, ...] = ()) -> Wording:
    return Wording(term.key, (term.label, *term.aliases), term.description, related)


def _custodians(policy: Policy) -> list[Wording]:
    """An office is also known by the topics that are its alone."""
    return [
        _wording(
            term, tuple(_all_text(t) for t in policy.in_use["topics"] if t.default_custodians == (term.key,))
        )
        for term in policy.in_use["custodians"]
    ]


def _roles(policy: Policy) -> frozenset[str]:
    """The job titles in the offices' own names, and in the opening words of their descriptions."""
    openings = (
        f"{term.label} {re.split(r' (?:who|that|which|for|of|in) ', term.description)[0]}"
        for term in policy.in_use["custodians"]
    )
    return frozenset(
        form
        for opening in openings
        for form in forms_of(opening)
        if re.search(r"\w{4}(?:[eo]r|ist|ian)$", form) and form not in EMPTY_WORDS | listed("outsiders")
    ) - set(place_kinds())


def _record_words(policy: Policy) -> dict[Phrase, tuple[str, ...]]:
    """Other words for the record types. A kind of record that the office lacks leads to no key."""
    claims: dict[Phrase, dict[str, int]] = defaultdict(dict)

    def claim(phrase: Phrase, key: str, strength: int) -> None:
        claims[phrase][key] = max(strength, claims[phrase].get(key, 0))

    for family in families("records"):
        for member in family.members:
            claims.setdefault(member, {})
    for term in policy.in_use["record_types"]:
        names = [forms_of(piece) for name in (term.label, *term.aliases) for piece in _LISTING.split(name)]
        pieces = [forms_of(_QUALIFIER.sub("", piece.strip())) for piece in _LISTING.split(term.description)]
        pieces = [piece[1:] if piece[0] in SMALL_WORDS else piece for piece in pieces if piece]
        for phrases, strength in ((names, 6), (pieces, 4)):
            for phrase in phrases:
                is_record = (
                    phrase in claims or (phrase and phrase[-1] in listed("loose_record")) or strength == 6
                )
                if is_record and not set(phrase) <= EMPTY_WORDS:
                    claim(phrase, term.key, strength)
            for member, rank in _kin(phrases):
                claim(member, term.key, strength - 1 - rank - (strength == 4))
    return {
        phrase: tuple(key for key, strength in keys.items() if strength == max(keys.values()))
        for phrase, keys in claims.items()
    }


def _kin(phrases: list[Phrase]) -> Iterator[tuple[Phrase, int]]:
    """The members of the families of these phrases, ranked 0 for a whole phrase and 1 for its end."""
    for family in families("records"):
        whole = any(sign in phrases for sign in family.signs)
        if whole or any(phrase[-len(sign) :] == sign for phrase in phrases for sign in family.signs):
            yield from ((member, int(not whole)) for member in family.members)
