"""A template is plain text with names in braces. Nothing in it is ever run."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.plain_text import tidy

_EVERY_LETTER = {
    "requester": "The requester's name, or else their organisation",
    "reference": "The case's reference",
    "request": "What was asked for, in the requester's words",
    "received": "The date of receipt",
    "office": "The office's name",
    "officer": "Who issues the letter",
}
_TIMING = {"timing": "When the office will respond, in sentences that agree with the clock"}
_ANSWER = {"answer": "Whether it is granted and why, with the right of appeal if it is not"}
_RELEASE = {
    "files": "The files released, if there are any",
    "exemptions": "The exemptions, if anything is withheld",
    "appeal": "The office's paragraph on the right of appeal",
}
_APPEAL = {"appeal_details": "The appeal's number, its date of receipt and what it is against"}
_APPEAL_TIMING = {"timing": "When the office will decide the appeal"}
# A letter would not do its job without these, so its template must have them all.
ESSENTIAL: Mapping[LetterKind, Mapping[str, str]] = {
    LetterKind.ACKNOWLEDGMENT: _TIMING,
    LetterKind.CLARIFICATION: {"question": "What the requester is asked", **_TIMING},
    LetterKind.EXTENSION: {"reason": "Why more time is needed", **_TIMING},
    LetterKind.REFERRAL: {"referral": "Which body holds the records, and what this office still answers"},
    LetterKind.FEE_ESTIMATE: {
        "fees": "The charges, the total and any waiver",
        "next_step": "Whether work waits for the requester, and when the office will respond",
    },
    LetterKind.EXPEDITION: _ANSWER | _TIMING,
    LetterKind.FEE_WAIVER: _ANSWER,
    LetterKind.INVOICE: {
        "invoice": "The invoice's number, its charges and its amount",
        "balance": "What has been paid, what is left, and by when",
    },
    LetterKind.IDENTITY: {"proof": "What the requester is to send", **_TIMING},
    LetterKind.RE_RELEASE: {
        "earlier_releases": "The productions sent again, and whether more is to come",
        **_RELEASE,
    },
    LetterKind.INSTALMENT: {"instalment": "Which instalment it is, and that more is to come", **_RELEASE},
    LetterKind.FINAL_RESPONSE: {
        "outcome": "How the request ended, and what was and was not searched",
        **_RELEASE,
    },
    LetterKind.APPEAL_RECEIVED: {**_APPEAL, **_APPEAL_TIMING},
    LetterKind.APPEAL_EXTENSION: {**_APPEAL, "reason": "Why more time is needed", **_APPEAL_TIMING},
    LetterKind.APPEAL_DECISION: {
        **_APPEAL,
        "decision": "The result, its reasons, and whether a new response is to come",
        "further_review": "Where the requester can go next, unless the appeal is wholly granted",
    },
}
_PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
_ANY_BRACES = re.compile(r"\{+[^{}]{0,40}\}+|[{}]")


def placeholders_of(kind: LetterKind) -> dict[str, str]:
    return {**_EVERY_LETTER, **ESSENTIAL[kind]}


def subject_faults(subject: str) -> Iterator[str]:
    return _unknown(subject, _EVERY_LETTER)


def body_faults(kind: LetterKind, body: str) -> Iterator[str]:
    for number, line in enumerate(body.splitlines(), 1):
        yield from (f"Line {number}: {fault}" for fault in _unknown(line, placeholders_of(kind)))
    for name, meaning in ESSENTIAL[kind].items():
        if f"{{{name}}}" not in body:
            yield f"This letter needs {{{name}}}. {meaning}."


def _unknown(line: str, known: Mapping[str, str]) -> Iterator[str]:
    for written in _ANY_BRACES.findall(line):
        if not (_PLACEHOLDER.fullmatch(written) and written[1:-1] in known):
            near = get_close_matches(written.strip("{} ").lower(), known, 1)
            names = ", ".join(f"{{{name}}}" for name in near or known)
            advice = f"Did you mean {names}?" if near else f"Use {names}."
            yield f"{written} is not a placeholder here. {advice}"


def fill(template: str, values: Mapping[str, str]) -> str:
    """In one pass, so that braces in a value stay as they are. An empty paragraph is left out."""
    return tidy(_PLACEHOLDER.sub(lambda found: values[found[1]], template))
