"""The words by which a requester might call each of an office's kinds of record."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum

from directive.engine.policy import Policy, Term
from intake.triage.reading.english import Phrase, families, listed
from intake.triage.reading.offline.mentions import EMPTY_WORDS, SMALL_WORDS
from intake.triage.reading.words import forms_of

LISTING = re.compile(r"[,;.]| and | or ")
_QUALIFIER = re.compile(
    r"(?<!,)(?<!and) (?:of|for|with|from|by|on|to|in|about|after|that|which"
    r"|\w+ed|written|sent|kept|made|shown) [^,;.]*"
)


class Claim(IntEnum):
    """Why a phrase may mean a kind. The strongest claim wins."""

    LIKE_DESCRIPTION_END = 1
    LIKE_DESCRIPTION = 2
    LIKE_NAME_END = 3
    IN_DESCRIPTION = 4
    LIKE_NAME = 5
    IN_NAME = 6


def record_words(policy: Policy) -> dict[Phrase, tuple[str, ...]]:
    """The keys that each phrase may mean. A kind of record that the office lacks leads to none."""
    claims: dict[Phrase, dict[str, Claim]] = defaultdict(dict)
    claims.update({member: {} for family in families("records") for member in family.members})
    known = frozenset(claims)
    for term in policy.in_use["record_types"]:
        for phrase, claim in _claims(term, known):
            if phrase in known or not EMPTY_WORDS.issuperset(phrase):
                claims[phrase][term.key] = max(claim, claims[phrase].get(term.key, claim))
    return {
        phrase: tuple(key for key, claim in keys.items() if claim == max(keys.values()))
        for phrase, keys in claims.items()
    }


def _claims(term: Term, known: frozenset[Phrase]) -> Iterator[tuple[Phrase, Claim]]:
    names = [forms_of(piece) for name in (term.label, *term.aliases) for piece in LISTING.split(name)]
    for name in names:
        yield name, Claim.IN_NAME
        if len(name) > 1 and name[-1] in listed("loose_record", "any_record") and name[:-1] in known:
            yield name[:-1], Claim.IN_NAME  # an audit report is "an audit"
    described = []
    for piece in LISTING.split(_QUALIFIER.sub("", term.description)):
        phrase = tuple(form for form in forms_of(piece) if form not in SMALL_WORDS)
        described.append(phrase)
        if phrase and (phrase in known or phrase[-1] in listed("loose_record") or piece.endswith("s")):
            yield phrase, Claim.IN_DESCRIPTION
            if phrase[-1] not in listed("loose_record"):
                yield phrase[-1:], Claim.LIKE_DESCRIPTION_END
    yield from _kin(names, Claim.LIKE_NAME, Claim.LIKE_NAME_END)
    yield from _kin(described, Claim.LIKE_DESCRIPTION, Claim.LIKE_DESCRIPTION_END)


def _kin(phrases: list[Phrase], whole: Claim, end: Claim) -> Iterator[tuple[Phrase, Claim]]:
    """The members of the families that these phrases belong to, whole or by their last words."""
    for family in families("records"):
        if any(sign in phrases for sign in family.signs):
            yield from ((member, whole) for member in family.members)
        elif any(phrase[-len(sign) :] == sign for phrase in phrases for sign in family.signs):
            yield from ((member, end) for member in family.members)
