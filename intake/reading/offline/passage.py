"""Find the stretch of a message that holds the request, however long the rest is."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from intake.reading.offline.clauses import Clause
from intake.reading.offline.mentions import EMPTY_WORDS, SMALL_WORDS
from intake.reading.offline.speech import asks_in_person
from intake.reading.offline.vocabulary import Vocabulary
from intake.reading.patterns import cue
from intake.reading.words import form_of

_TO_THE_DESK = cue("i|we|im|my|our|me|you|your|please|pls|plz|kindly|thanks|thx")
_OF_THE_REQUEST = cue(
    "items?|above|both|all (for|from|three|of these)|request|search|period|time ?frame|dates"
)
_REPORTED = re.compile(r'\b(?:wrote|said|asked|read|reads|stated|states)[:,]? "[^"]*$')
# Lengths, in characters: of a message that is all request, of the reach of one clause to the next,
# and of a gap that makes two requests of one.
_SHORT, _NEAR, _FAR = 1200, 450, 2500
_REPEATS = 3


@dataclass(frozen=True)
class Passage:
    clauses: list[Clause]
    # The request is only in a quoted message, or records are asked for in places far apart.
    quoted: bool = False
    scattered: bool = False


def find_passage(text: str, clauses: list[Clause], vocabulary: Vocabulary) -> Passage:
    usable = [clause for clause in clauses if clause.role != "instruction"]
    own = [clause for clause in usable if not clause.sentence.quoted]
    quoted = [clause for clause in usable if clause.sentence.quoted]
    short = sum(clause.end - clause.start for clause in own) <= _SHORT
    anchors, strength = _anchors(text, own, vocabulary)
    if quoted and strength < (1 if short else 3):
        theirs, their_strength = _anchors(text, quoted, vocabulary)
        if their_strength > strength and not any(_narrows(text, clause) for clause in own if short):
            return Passage(_around(text, quoted, theirs), quoted=True)
    if short:
        return Passage(own)
    scattered = any(own[right].start - own[left].end > _FAR for left, right in pairwise(anchors))
    return Passage(_around(text, own, anchors), scattered=scattered)


def _narrows(text: str, clause: Clause) -> bool:
    """A reply that changes the period of a quoted request must not be read as that request."""
    return clause.role in ("ask", "detail", "refusal") and bool(
        re.search(r"\d{4}", text[clause.start : clause.end])
    )


def _anchors(text: str, clauses: list[Clause], vocabulary: Vocabulary) -> tuple[list[int], float]:
    """The clauses likeliest to ask for records, and how plainly they do: 3 or more is outright."""
    written = [text[clause.start : clause.end] for clause in clauses]
    forms = [[form_of(word) for word in re.findall(r"[\w']+", words)] for words in written]
    skeletons = [tuple(form for form in words if form in EMPTY_WORDS) for words in forms]
    repeats = Counter(skeletons)
    spoken = {one.sentence.paragraph for one, words in zip(clauses, written, strict=True) if _speaks(words)}
    strengths: dict[int, float] = {}
    for index, clause in enumerate(clauses):
        announces = clause.role == "ask" and written[index].rstrip().endswith(":")
        if clause.role in ("aside", "refusal") or not (
            announces or vocabulary.hints_at_records(forms[index])
        ):
            continue
        strength = _strength(text, clause, forms[index], vocabulary, clause.sentence.paragraph in spoken)
        # Boilerplate repeats itself. A request is made once.
        stock = len(skeletons[index]) > 2 and repeats[skeletons[index]] >= _REPEATS
        strengths[index] = strength / 2 if stock and len(text) > 4 * _FAR else strength
    if not strengths:
        return [index for index, clause in enumerate(clauses) if clause.role == "ask"], 0
    best = max(strengths.values())
    return [index for index, strength in strengths.items() if strength >= min(best, 3.5)], best


def _speaks(words: str) -> bool:
    return bool(_TO_THE_DESK.search(words))


def _strength(text: str, clause: Clause, forms: list[str], vocabulary: Vocabulary, spoken: bool) -> float:
    words = text[clause.start : clause.end]
    telling = [form for form in forms if form not in SMALL_WORDS]
    scope = [form for form in telling if vocabulary.is_scope_word(form)]
    reported = _REPORTED.search(text, max(clause.sentence.line, clause.start - _NEAR), clause.start + 1)
    if clause.sentence.slot == "records" or (clause.role == "ask" and asks_in_person(words) and not reported):
        return 3.5 if len(scope) > 1 or words.rstrip().endswith(":") else 2 + len(scope) / 2
    # A request with no verb is nearly all names and dates; a sentence of background is not.
    loose = sum(form not in EMPTY_WORDS and not vocabulary.is_scope_word(form) for form in telling)
    terseness = len(scope) / (len(scope) + loose + 2)
    if clause.role == "background":
        return terseness / 2 + spoken / 4
    return (1.3 if clause.role == "ask" else 1 if len(scope) > 1 else 0) + terseness + spoken / 2


def _around(text: str, clauses: list[Clause], anchors: list[int]) -> list[Clause]:
    """The anchors, with the clauses on each side that are still the requester's own letter."""
    chosen = set(anchors)
    for anchor in anchors:
        for step in (-1, 1):
            edge, index = clauses[anchor], anchor + step
            while 0 <= index < len(clauses) and index not in chosen:
                clause = clauses[index]
                if max(clause.start - edge.end, edge.start - clause.end) > _NEAR:
                    break
                if _belongs(text, clause, edge):
                    chosen.add(index)
                    edge = edge if clause.role in ("background", "aside") else clause
                index += step
    return [clauses[index] for index in sorted(chosen)]


def _belongs(text: str, clause: Clause, edge: Clause) -> bool:
    sentence = clause.sentence
    apart = abs(sentence.paragraph - edge.sentence.paragraph)
    if sentence.slot != "prose":
        return apart <= 2
    if apart != 1:
        return apart == 0
    words = text[sentence.start : sentence.end]
    if clause.start < edge.start:
        return _speaks(words) or edge.sentence.slot == "entry" or words.endswith(":")
    if clause.role == "detail":
        return _speaks(words) or bool(_OF_THE_REQUEST.search(words))
    terse = clause.role == "fragment" and len(words) < _NEAR // 6
    return clause.role == "refusal" or terse or (clause.role != "background" and _speaks(words))
