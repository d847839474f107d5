"""Cut a request's text into runs, marking the words behind each value."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from directive.engine.policy import Policy
from directive.engine.scope import AXIS_NOUNS, NAME_LISTS, NAME_NOUNS
from intake.casework.cases.quoting import occurrences
from intake.triage.reading.result import Evidence, Reading, Span

# Unmarked text longer than this is folded away, but for its ends.
LONGEST_RUN = 3000
CONTEXT = 600


@dataclass(frozen=True)
class TextRun:
    text: str
    kind: str = ""
    meaning: str = ""
    folded: bool = False


def runs(text: str, reading: Reading | None, policy: Policy) -> list[TextRun]:
    marks = [mark for mark in _marks(text, reading, policy) if mark[0].end <= len(text)] if reading else []
    edges = sorted({0, len(text), *(edge for span, _, _ in marks for edge in (span.start, span.end))})
    found: list[TextRun] = []
    for start, end in pairwise(edges):
        piece = text[start:end]
        if mark := next((mark for mark in marks if mark[0].start <= start and end <= mark[0].end), None):
            found.append(TextRun(piece, mark[1], mark[2]))
        elif len(piece) > LONGEST_RUN:
            found += [
                TextRun(piece[:CONTEXT]),
                TextRun(piece[CONTEXT:-CONTEXT], folded=True),
                TextRun(piece[-CONTEXT:]),
            ]
        else:
            found.append(TextRun(piece))
    return found


def _marks(text: str, reading: Reading, policy: Policy) -> Iterator[tuple[Span, str, str]]:
    """Where marks overlap, the earlier one shows."""
    for question in reading.questions:
        for span in [question.span] if question.span else occurrences(question.phrase, text)[:1]:
            yield span, "question", question.text
    for span in reading.instructions:
        yield span, "instruction", "An instruction to the desk, ignored"
    for found in dict.fromkeys(found for item in reading.items for found in item.evidence):
        meaning = _meaning(found, policy)
        yield (
            found.span,
            f"{found.field} left-out" if found.excluded else found.field,
            f"Left out. {meaning}" if found.excluded else meaning,
        )
    yield from _typed_in(text, reading)
    for referral in reading.referrals:
        if referral.span:
            yield referral.span, "question", f"Held by {referral.body}"


def _typed_in(text: str, reading: Reading) -> Iterator[tuple[Span, str, str]]:
    """A name that an officer added has no evidence, and nor has a limit, so their words are looked for."""
    for item in reading.items:
        marked = {(found.field, found.key) for found in item.evidence}
        for kind in NAME_LISTS:
            for name in (name for name in item.stated.stated(kind) if (kind, name) not in marked):
                meaning = f"{NAME_NOUNS[kind].capitalize()}: {name}"
                yield from ((span, kind, meaning) for span in occurrences(name, text)[:1])
        for limit in item.limits:
            yield from ((span, "limits", "Asks for less") for span in occurrences(limit, text)[:1])


def _meaning(found: Evidence, policy: Policy) -> str:
    match found.field:
        case "period":
            return "Period"
        case "subjects" | "documents" | "people" | "keywords":
            return f"{NAME_NOUNS[found.field].capitalize()}: {found.key}"
        case axis:
            return f"{AXIS_NOUNS[axis].capitalize()}: {policy.label(axis, found.key)}"
