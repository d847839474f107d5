"""Cut sentences into clauses, each with one role."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from intake.triage.reading.offline.instructions import instruction_start, overrides
from intake.triage.reading.offline.layout import SECOND_THOUGHT, Sentence
from intake.triage.reading.offline.speech import Role, asks_in_person, has_verb, is_aside, is_detail, role_of
from intake.triage.reading.patterns import cue, opening

_BREAK = cue(
    r"([,;:]| -) (?=((and|but|so|then|though|however),? )?"
    r"(i|we|he|she|(?-i:[Ii]t)|they|you|my|our|there|please(?= \w)|can|could|would|thanks?|thx)\b)",
    r" (?=(and|but|so) (i|we|you can|please|can|could|there's|that one)\b)",
    r",? (?=(because|although|so that|in order to|as (i|we|my|our|they|it)(?! (relate|pertain|concern))"
    r"|since (i|we|my|our|you))\b)",
    r", (?=(as|since) the \w+( \w+)? (has|have|had|is|are|was|were)\b)",
    r", (?=(which|both of which|who (i|we)|if|so|unless|while|since (they|those))\b)",
    r" (?=\((i|we|you|my|our|already|which|sorry)\b)",
    r", (?=(looking for|requesting|seeking|chasing|wants|needs?) (the|any|all|copies)\b)",
)
_SUBORDINATE = opening("because|although|so that|in order|as|since|which|both of which|who|if|unless|while")
_RESUMES = cue(r"(?<!\d), |[,)] (?=(from|for|between|during|dated|covering|about|held|kept|and|plus)\b)")
_SETS_SCOPE = opening(
    "((and|also|then|first|second|third|finally|but|now),? )?"
    "(for|from|regarding|re|concerning|about|on|at|in|during|between|since|over|covering"
    "|with (respect|regard|reference)|as (for|to|regards)|apart from|other than|except|excluding|aside from"
    r"|leaving)(?! (my|our|an?|behalf|accordance|light|order|context)\b)"
)
_PREAMBLE = opening(
    "under|pursuant|per|as(?! (for|to|regards))|after|having|following|further to|being",
    "on behalf|in accordance|for (my|our|an?)",
)
_LEAD_IN = opening(
    "((oh|and|also),? ){0,2}(while|if|when|since|as|before|because) [^,]{3,80}, ", "[^:]{3,200}: "
)
_OF_THE_WRITER = opening("(and |but |so )?(my|our)")
# An order to disregard the request that is this short has its replacement in the next sentence.
_BARE_ORDER = 8


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    role: Role
    sentence: Sentence


def split_clauses(text: str, sentences: list[Sentence]) -> list[Clause]:
    """`text` is clean, with spaces for its line breaks."""
    clauses: list[Clause] = []
    overridden_line = None
    for sentence in sentences:
        words = text[sentence.start : sentence.end]
        cut = 0 if sentence.line == overridden_line else instruction_start(words)
        end = sentence.end if cut is None else sentence.start + cut
        if cut == 0 and clauses and overrides(words) and len(words.split()) < _BARE_ORDER:
            overridden_line = sentence.line
        clauses += _clauses(text, sentence, end)
        if cut is not None:
            clauses.append(Clause(end, sentence.end, "instruction", sentence))
    return clauses


def _clauses(text: str, sentence: Sentence, end: int) -> Iterator[Clause]:
    slips = [found.span() for found in SECOND_THOUGHT.finditer(text, sentence.start, end)]
    breaks = (found.end() for found in _BREAK.finditer(text, sentence.start, end))
    edges = [
        sentence.start,
        *(cut for cut in breaks if not any(left <= cut <= right for left, right in slips)),
        end,
    ]
    edges = sorted({*edges, *(cut for piece in pairwise(edges) if (cut := _lead_in_end(text, *piece)))})
    pieces = [Clause(start, stop, "fragment", sentence) for start, stop in pairwise(edges) if start < stop]
    roles = [role_of(text[piece.start : piece.end]) for piece in pieces]
    held: Clause | None = None
    for index, (piece, (role, asking)) in enumerate(zip(pieces, roles, strict=True)):
        words = text[piece.start : piece.end]
        following = roles[index + 1][0] if index + 1 < len(pieces) else None
        if index and _SUBORDINATE.match(words) and role != "refusal" and not asks_in_person(words):
            yield from _subordinate(piece, words)
        elif role == "fragment" and following == "ask" and _SETS_SCOPE.match(words):
            held = piece  # "For 2024, please send ..." is all one ask
        elif role == "fragment":
            around = (index and _OF_THE_WRITER.match(words)) or (following and _PREAMBLE.match(words))
            yield replace(piece, role="background" if around else role)
        elif asking and not (_SETS_SCOPE.match(words) and not has_verb(words[:asking])):
            yield replace(piece, end=piece.start + asking, role=_preface(words, asking))
            yield replace(piece, start=piece.start + asking, role=role)
            held = None
        else:
            yield replace(piece, start=(held or piece).start, role=role)
            held = None


def _lead_in_end(text: str, start: int, end: int) -> int | None:
    """Where words with no verb follow a remark: "While I think of it, the invoices too"."""
    words = text[start:end]
    lead_in = _LEAD_IN.match(words)
    if not lead_in or not has_verb(lead_in[0]) or has_verb(words[lead_in.end() :]):
        return None
    return start + lead_in.end() if role_of(lead_in[0])[0] in ("background", "wish", "aside") else None


def _subordinate(piece: Clause, words: str) -> Iterator[Clause]:
    """A reason or a remark, after which the ask may go on: "..., which I lack, from 2024"."""
    resumes = _RESUMES.search(words)
    length = resumes.end() if resumes else len(words)
    yield replace(piece, end=piece.start + length, role="detail" if is_detail(words[:length]) else "aside")
    if resumes:
        yield replace(piece, start=piece.start + length, role=role_of(words[length:])[0])


def _preface(words: str, asking: int) -> Role:
    """The words before an ask. In "The Residents' Association requests ..." they name the requester."""
    preface = words[:asking]
    names_requester = not asks_in_person(words) and not has_verb(preface)
    return "aside" if names_requester or is_aside(preface) else "background"
