"""What keeps two requests from being called a repeat, however high their score."""

import re
from functools import cache

from intake.triage.reading.english import families
from intake.triage.repeats.pair import NAMED, NUMBERS, PARTICULARS, Pair, Side
from intake.triage.repeats.profile import TermKind
from intake.triage.repeats.terms import term_of

# The rarity from which an ordinary word picks something out.
_SPECIFIC = 0.6
_GENERIC_WORDS = "police fire arrest criminal background worn traffic car vehicle case 911"
# What a published log puts in the place of a name, or of the whole request.
_REDACTION = re.compile(
    r"\b(?:specified|named|identified) (?:individual|person|propert|address|location|compan|business)"
    r"|redacted\W*[\])]|[\[(]\W*redacted|\(b\) ?\([67]\)|\bb[67]c?\b|\bx{3,}\b"
    r"|\bunder (?:\w+ )?review\W*$",
    re.IGNORECASE,
)


def may_share_records(pair: Pair) -> bool:
    """Only a shared number outweighs these."""
    if pair.rarest_shared(*NUMBERS) >= NAMED:
        return True
    is_another = pair.has_other_period or _has_other_number(pair) or pair.is_refilled_form
    return not is_another and not _shares_only_an_address(pair) and _shares_something_specific(pair)


def _has_other_number(pair: Pair) -> bool:
    """A request may list several addresses, so another counts only where none is shared."""
    kinds = {pair.new.kinds[mine] for mine, _ in pair.rival_numbers}
    return TermKind.IDENTIFIER in kinds or (
        TermKind.ADDRESS in kinds and not pair.rarest_shared(TermKind.ADDRESS)
    )


def _shares_only_an_address(pair: Pair) -> bool:
    """A house's permits are not its calls to the police."""
    addresses = [term for term in pair.shared if pair.new.kinds[term] == TermKind.ADDRESS]
    only = all(any(address.endswith(term) for address in addresses) for term in pair.new.matched)
    return only and _names_a_record(pair.new) and _names_a_record(pair.earlier)


def _names_a_record(side: Side) -> bool:
    return not _generic_terms().isdisjoint(side.kinds)


def _shares_something_specific(pair: Pair) -> bool:
    """Two people who each want "the police report" do not want the same one."""
    new = pair.new
    terms = new.matched if pair.shared_periods else new.matched - _generic_terms()
    name = max(
        (new.rarity[term] for term in terms if new.kinds[term] in (TermKind.DAY, *PARTICULARS)), default=0
    )
    if _REDACTION.search(new.profile.text) and _REDACTION.search(pair.earlier.profile.text):
        return name >= _SPECIFIC
    return name >= NAMED or any(new.rarity[term] >= _SPECIFIC for term in terms)


@cache
def _generic_terms() -> frozenset[str]:
    """The words that kinds of record are named with."""
    words = (word for family in families("records") for phrase in family.members for word in phrase)
    return frozenset(map(term_of, (*words, *_GENERIC_WORDS.split())))
