"""Find the stretch of a message that holds the request, however long the rest is."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile

from intake.triage.reading.offline.clauses import Clause
from intake.triage.reading.offline.layout import Sentence
from intake.triage.reading.offline.mentions import EMPTY_WORDS, SMALL_WORDS
from intake.triage.reading.offline.speech import asks_in_person
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import cue, opening
from intake.triage.reading.words import form_of

_WORD = re.compile(r"[\w']+")
_IN_PERSON = cue("(?-i:I|i)|im|my|me|you|your|please|pls|plz|kindly|thanks|thx|dear|hi|hello")
_FOR_A_GROUP = cue("we|our")
_OF_THE_REQUEST = cue(
    "items?|above|both|all (for|from|three|of these)|request|search(ed)?|these|they|them|that('d| would)",
    r"(period|time ?frame|dates?|years?|range|custodians?|offices?|departments?)( \w+){0,4} (is|are)|:",
)
_MORE = opening("(oh,? )?(and )?(also|plus|separately|second(ly)?|finally),? (the|any|all)")
_SEE_BELOW = cue(r"below|fwd?|forward\w*|attached|re-?send\w*|again|chas\w+|waiting|follow(ing)?[ -]up|fyi")
_REPORTED = re.compile(
    r'\b(?:wrote|said|asked|read|reads|stated|states)[:,]? "|," [\w ]{1,30} (?:said|wrote)'
)
# Lengths, in characters: of a message that is all request, of one that must be mostly something else,
# of a paragraph of a letter, of a line, and of a gap that makes two requests of one.
_SHORT, _LONG, _PARAGRAPH, _LINE, _FAR = 3000, 4000, 700, 90, 2500
_REPEATS = 3
# How plainly a clause asks: with no verb, for somebody else, in person, and in person with a scope.
_TERSELY, _FOR_ANOTHER, _VAGUELY, _OUTRIGHT = 1.0, 1.6, 3.2, 3.5
_CLEAR_LEAD = 0.2


@dataclass(frozen=True)
class Passage:
    clauses: list[Clause]
    # The request is only in a quoted message, or records are asked for in places far apart.
    quoted: bool = False
    scattered: bool = False
    # Nothing in a long message stands out as the request.
    unclear: bool = False


@dataclass(frozen=True)
class _Statement:
    """A sentence, with its words and its clauses."""

    sentence: Sentence
    words: str
    clauses: list[Clause]

    def has(self, *roles: str) -> bool:
        return any(clause.role in roles for clause in self.clauses)


def find_passage(text: str, clauses: list[Clause], vocabulary: Vocabulary) -> Passage:
    usable = (clause for clause in clauses if clause.role != "instruction")
    statements = [
        _Statement(sentence, text[sentence.start : sentence.end], list(group))
        for sentence, group in groupby(usable, lambda clause: clause.sentence)
    ]
    own = [one for one in statements if not one.sentence.quoted]
    quoted = [one for one in statements if one.sentence.quoted]
    short = sum(len(one.words) for one in own) <= _SHORT
    if short and not (quoted and _passes_on(own, vocabulary)):
        return Passage([clause for one in own for clause in one.clauses])
    found, strength = _search(text, own, vocabulary)
    if quoted and strength < _OUTRIGHT:
        theirs, their_strength = _search(text, quoted, vocabulary)
        if their_strength > strength and (short or their_strength >= _OUTRIGHT or strength < _TERSELY):
            return Passage(theirs.clauses, quoted=True)
    return found


def _passes_on(own: list[_Statement], vocabulary: Vocabulary) -> bool:
    """A quoted message is no part of the request, unless the writer only points to it."""
    words = " ".join(one.words for one in own if one.sentence.slot != "subject")
    forms = _forms(words)
    says_more = any(re.fullmatch(r"(19|20)\d\d", form) for form in forms) and vocabulary.hints_at_records(
        forms
    )
    return not says_more and (EMPTY_WORDS.issuperset(forms) or bool(_SEE_BELOW.search(words)))


def _forms(words: str) -> list[str]:
    return [form_of(word) for word in _WORD.findall(words)]


def _search(text: str, statements: list[_Statement], vocabulary: Vocabulary) -> tuple[Passage, float]:
    """The sentences likeliest to ask for records, with the rest of their letter, and how plainly they ask."""
    stock = _stock(statements, vocabulary) if len(text) > _LONG else set()
    personal = {one.sentence.paragraph for one in statements if _IN_PERSON.search(one.words)}
    strengths = [
        _strength(text, one, vocabulary, one.sentence.paragraph in personal) / (10 if index in stock else 1)
        for index, one in enumerate(statements)
    ]
    best = max(strengths, default=0)
    if not best:
        return Passage([clause for one in statements if one.has("ask") for clause in one.clauses][:20]), 0
    anchors = [index for index, strength in enumerate(strengths) if strength >= _OUTRIGHT] or [
        strengths.index(best)
    ]
    chosen = set(anchors)
    for anchor in anchors:
        for step in (-1, 1):
            chosen.update(
                list(takewhile(lambda index: index not in chosen, _letter(statements, anchor, step, stock)))
            )
    if len(text) <= _LONG:  # a letter may give its period below a paragraph about fees
        chosen.update(index for index in range(anchors[0], len(statements)) if _adds_to_it(statements[index]))
    gaps = (
        statements[right].sentence.start - statements[left].sentence.end for left, right in pairwise(anchors)
    )
    clauses = [clause for index in sorted(chosen) for clause in statements[index].clauses]
    rival = max((strength for index, strength in enumerate(strengths) if index not in chosen), default=0)
    unclear = len(text) > _LONG and best < _OUTRIGHT and (best < _TERSELY or best - rival < _CLEAR_LEAD)
    return Passage(clauses, scattered=any(gap > _FAR for gap in gaps), unclear=unclear), best


def _adds_to_it(statement: _Statement) -> bool:
    says_more = statement.has("detail", "refusal") and _OF_THE_REQUEST.search(statement.words)
    return bool(says_more) or statement.sentence.slot != "prose"


def _stock(statements: list[_Statement], vocabulary: Vocabulary) -> set[int]:
    """Sentences that recur with only their names and dates changed. A request is made once."""

    def frame(one: _Statement) -> tuple[str, ...]:
        forms = (form_of(word) for word in _WORD.findall(one.words) if word.islower())
        return tuple(form for form in forms if form not in SMALL_WORDS and not vocabulary.is_scope_word(form))

    frames = [frame(one) for one in statements]
    counts = Counter(frames)
    repeated = (index for index, one in enumerate(frames) if one and counts[one] >= _REPEATS)
    asking = {index for index, one in enumerate(statements) if one.has("ask", "fragment", "detail")}
    return {index for index in repeated if not (index in asking and EMPTY_WORDS.issuperset(frames[index]))}


def _strength(text: str, statement: _Statement, vocabulary: Vocabulary, personal: bool) -> float:
    if _REPORTED.search(statement.words):
        return 0
    strengths = (_of_a_clause(text, clause, statement, vocabulary, personal) for clause in statement.clauses)
    return max(strengths)


def _of_a_clause(
    text: str, clause: Clause, statement: _Statement, vocabulary: Vocabulary, personal: bool
) -> float:
    words = text[clause.start : clause.end]
    telling = [form for form in _forms(words) if form not in SMALL_WORDS]
    scope = sum(map(vocabulary.is_scope_word, telling))
    announces = statement.words.endswith(":")
    if clause.sentence.slot == "records" or (clause.role == "ask" and (announces or asks_in_person(words))):
        mended = [slip.form if (slip := vocabulary.speller.respell(form)) else form for form in telling]
        if announces or vocabulary.hints_at_records(telling + mended):
            return _OUTRIGHT if scope > 1 or announces else _VAGUELY
    if clause.role in ("aside", "refusal") or not vocabulary.hints_at_records(telling):
        return 0
    # A request with no verb is nearly all names and dates; a sentence of background is not.
    loose = [form not in EMPTY_WORDS and not vocabulary.is_scope_word(form) for form in telling]
    terseness = scope / (scope + sum(loose) + 2) + personal / 2
    first = next(index for index, form in enumerate(telling) if vocabulary.hints_at_records([form]))
    narrated = clause.role == "ask" and statement.has("background") and not _IN_PERSON.search(statement.words)
    if clause.role in ("background", "detail") or narrated or scope < 2 or sum(loose[:first]) > 1:
        return terseness / 2
    return terseness + (_FOR_ANOTHER if clause.role == "ask" else _TERSELY)


def _letter(statements: list[_Statement], anchor: int, step: int, stock: set[int]) -> Iterator[int]:
    """The sentences on one side of the ask, as far as they are the requester's own letter."""
    inside_a_wall = _paragraph_length(statements, anchor) > _PARAGRAPH
    edge, passed, index = anchor, 0, anchor + step
    while 0 <= index < len(statements) and index not in stock and passed < 2:
        this, last = statements[index], statements[edge]
        if this.sentence.paragraph == last.sentence.paragraph:
            belongs = not inside_a_wall or _continues(this, last, step)
        else:
            belongs = _paragraph_length(statements, index) <= _PARAGRAPH * 3 and _continues(this, last, step)
            inside_a_wall = True
            if not belongs:
                return
        if belongs:
            yield index
            edge, passed = index, 0
        else:
            passed += 1
        index += step


def _paragraph_length(statements: list[_Statement], index: int) -> int:
    """Measured only as far as matters."""
    paragraph = statements[index].sentence.paragraph
    near = statements[max(0, index - 40) : index + 40]
    return sum(len(one.words) for one in near if one.sentence.paragraph == paragraph)


def _continues(this: _Statement, last: _Statement, step: int) -> bool:
    sentence = this.sentence
    if sentence.line == last.sentence.line and sentence.slot != "prose":
        return True
    if sentence.slot == "entry":
        listing = last.sentence.slot == "entry" and last.sentence.paragraph == sentence.paragraph
        announced = last.words.endswith(":") or last.sentence.slot != "prose" or len(last.words) < _LINE // 2
        return listing or (announced if step > 0 else last.sentence.slot != "prose")
    if sentence.slot != "prose":
        return True
    if _REPORTED.search(this.words):
        return False
    if step > 0 and (last.words.endswith(":") or _MORE.match(this.words)):
        return True
    if _IN_PERSON.search(this.words) or (_FOR_A_GROUP.search(this.words) and this.has("ask", "refusal")):
        return True
    if step < 0:
        heads_a_list = last.sentence.slot == "entry" and (
            this.words.endswith(":") or len(this.words) < _LINE // 2
        )
        return heads_a_list or bool(
            _FOR_A_GROUP.match(this.words) and sentence.paragraph == last.sentence.paragraph
        )
    terse = len(this.words) < _LINE // 2 and all(clause.role == "fragment" for clause in this.clauses)
    return (
        this.has("refusal")
        or (this.has("detail") and bool(_OF_THE_REQUEST.search(this.words)))
        or (terse and sentence.paragraph == last.sentence.paragraph)
    )
