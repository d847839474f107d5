"""Find the ask among everything else that a message says."""

import itertools
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from intake.reading.english import listed
from intake.reading.offline.clauses import Clause
from intake.reading.offline.marking import Marked
from intake.reading.offline.vocabulary import Vocabulary
from intake.reading.words import form_of

Mark = Callable[[Sequence[Clause]], list[Marked]]

_HOUSEKEEPING = re.compile(
    r"\b(?:fees? (?:waiver|be|is|are|exceed)|waive\w*|waiver|exempt\w*|redact\w*|segregable|withh[oe]ld\w*"
    r"|den(?:y|ied|ial)"
    r"|business days|working days|acknowledg\w+|confirm\w*|expedit\w+|electronic(?:ally)?|format|pdfs?|let "
    r"(?:me|us) know"
    r"|notify|contact me|call me|estimate|appeal|rolling basis|as (?:it|they)(?:'s|'re| \w+) "
    r"(?:ready|available)"
    r"|certified|postage|(?:to|at) \S+@|by (?:e-?mail|post|mail))",
    re.IGNORECASE,
)
_THEM = re.compile(
    r"\b(?:need|want|send|like|get|have|use|mail|post) (?:them|it|these|those) (?:for|to|by|in|as)\b"
)
_SPEAKS = re.compile(r"\b(?:i|we|my|our|me|you|your|this is|please)\b", re.IGNORECASE)
# In a message no longer than this, every sentence is near the ask.
_SHORT = 1500
_NEAR = 450
_FAR = 2500


@dataclass(frozen=True)
class Ask:
    # In the order written, with the background that stands close by.
    clauses: list[Marked]
    # Nothing asked outright, the ask was only in a quoted message, or there were several far apart.
    guessed: bool = False
    quoted: bool = False
    scattered: bool = False


def find_ask(text: str, clauses: list[Clause], vocabulary: Vocabulary, mark: Mark) -> Ask:
    usable = [clause for clause in clauses if clause.role not in ("instruction", "aside")]
    own = [clause for clause in usable if not clause.sentence.quoted]
    quoted = [clause for clause in usable if clause.sentence.quoted]
    short = sum(clause.end - clause.start for clause in own) <= _SHORT
    for pool in (own, quoted):
        if anchors := _anchors(text, pool, vocabulary, mark, short):
            near = [
                _in_place(one, anchors) for one in mark(_near(text, pool, anchors, short and pool is own))
            ]
            gaps = (right.start - left.end for left, right in itertools.pairwise(anchors))
            return Ask(
                [one for one in near if not _is_housekeeping(one)],
                quoted=pool is quoted,
                scattered=any(gap > _FAR for gap in gaps),
            )
    marked = mark(own if short else [clause for clause in own if clause.role == "ask"][:20])
    if not any(one.mentions for one in marked if one.clause.role != "background") or any(
        map(names_records, marked)
    ):
        best = max(marked, key=lambda one: (names_records(one), _weight(one)), default=None)
        marked = [
            replace(one, clause=replace(one.clause, role="ask")) if one is best else one for one in marked
        ]
    return Ask([one for one in marked if not _is_housekeeping(one)], guessed=True)


def _in_place(marked: Marked, anchors: list[Clause]) -> Marked:
    """Words with no verb above the ask are a heading or a note, unless they plainly ask or set the scope."""
    clause = marked.clause
    if clause.role != "fragment" or clause.sentence.slot != "prose" or clause.end > anchors[0].start:
        return marked
    named = {one.field for one in marked.mentions if one.key or (one.period and not one.period.bare)}
    asks = "record_types" in named and _weight(marked) > 1 and len(named) > 1
    sets_scope = _terseness(marked) >= _weight(marked) - 0.5 and not names_records(marked)
    return marked if asks or sets_scope else replace(marked, clause=replace(clause, role="background"))


def names_records(marked: Marked) -> bool:
    pronoun = _THEM.search(marked.sheet.text)
    return any(
        mention.field in ("record_types", "body") and not mention.excluded and mention.state != "reference"
        for mention in marked.mentions
        if not pronoun or mention.start < pronoun.start()
    )


def _anchors(
    text: str, clauses: list[Clause], vocabulary: Vocabulary, mark: Mark, short: bool
) -> list[Clause]:
    """The clauses that ask for records: outright if any does, and otherwise by naming them."""

    def asking(candidates: list[Clause]) -> list[Marked]:
        hinted = [one for one in candidates if _hints_at_records(text[one.start : one.end], vocabulary)]
        return [one for one in mark(hinted) if names_records(one) and not _is_housekeeping(one)]

    def outright(index: int, clause: Clause) -> bool:
        return clause.role == "ask" or (clause.sentence.slot == "records" and clause.role == "fragment")

    found = asking([clause for index, clause in enumerate(clauses) if outright(index, clause)])
    if not short and any(map(_weight, found)):
        found = [
            one for one in found if _weight(one) or text[one.clause.start : one.clause.end].endswith(":")
        ]
    if found:
        return [one.clause for one in found]
    found = asking([clause for clause in clauses if clause.role == "fragment"])
    if short or not found:
        return [
            one.clause
            for one in [
                one
                for one in found
                if _weight(one) > 1 and any(each.key for each in one.mentions if each.how == "name")
            ]
            or [one for one in found if _weight(one)]
            or found
        ]
    best = max(found, key=lambda one: (_terseness(one), _weight(one)))
    return [
        one.clause
        for one in found
        if one.clause.sentence.paragraph == best.clause.sentence.paragraph
        and abs(one.clause.start - best.clause.start) < _NEAR
    ]


def _hints_at_records(words: str, vocabulary: Vocabulary) -> bool:
    """A quick look, so that long background costs little."""
    forms = {form_of(word) for word in re.findall(r"\w+", words)}
    return len(words) < 200 or not forms.isdisjoint(vocabulary.record_nouns) or "what" in forms


def _weight(marked: Marked) -> int:
    return len(
        {
            mention.field
            for mention in marked.mentions
            if mention.key or mention.period or mention.state == "unknown"
        }
    )


def _terseness(marked: Marked) -> float:
    """A request with no verb is nearly all names and dates; a sentence of background is not."""
    sheet = marked.sheet
    loose = sum(
        sheet.free(index) and form not in listed("prepositions", "determiners", "grammar", "filler")
        for index, form in enumerate(sheet.forms)
    )
    return _weight(marked) - loose / 2 + bool(re.search(r"\b(?:please|pls)\b", sheet.text))


def _near(text: str, clauses: list[Clause], anchors: list[Clause], short: bool) -> list[Clause]:
    if short:
        return clauses
    chosen = set(anchors)
    starts = [clause.start for clause in clauses]
    for anchor in anchors:
        middle = bisect_left(starts, anchor.start)
        for step in (-1, 1):
            edge, index = anchor, middle + step
            while 0 <= index < len(clauses) and clauses[index] not in chosen:
                clause = clauses[index]
                if abs(clause.start - edge.start) > _NEAR + edge.end - edge.start:
                    break
                if _belongs(text, clause, edge):
                    chosen.add(clause)
                    edge = edge if clause.role == "background" else clause
                index += step
    return [clause for clause in clauses if clause in chosen]


def _belongs(text: str, clause: Clause, anchor: Clause) -> bool:
    """Whether a clause near the ask of a long message is part of the request."""
    apart = abs(clause.sentence.paragraph - anchor.sentence.paragraph)
    if clause.sentence.slot != "prose":
        return apart <= 2
    if apart == 0:
        return True
    speaks = bool(_SPEAKS.search(text, clause.start, clause.end))
    if clause.role == "background":
        return apart == 1 and speaks and clause.start < anchor.start
    return apart == 1 and (
        speaks
        or clause.role in ("refusal", "ask")
        or (
            clause.role == "detail"
            and clause.start > anchor.start
            and _refers_back(text[clause.start : clause.end])
        )
    )


def _refers_back(words: str) -> bool:
    return bool(
        re.search(r"(?i)\b(?:items?|above|both|request|search\w*|period|dates?|time ?frame)\b", words)
    )


def _is_housekeeping(marked: Marked) -> bool:
    """Fees, formats and appeals: they speak of records, and ask for none."""
    if not _HOUSEKEEPING.search(marked.sheet.text):
        return False
    telling = [
        one
        for one in marked.mentions
        if (one.key and one.how != "meaning")
        or one.period
        or one.field == "body"
        or (
            one.field in ("matters", "custodians") and (one.key or (one.state == "unknown" and one.sure == 1))
        )
    ]
    return not any(one.field != "topics" for one in telling)
