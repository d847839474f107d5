"""What the readers could learn from an officer's correction."""

from dataclasses import dataclass

from directive.engine.policy import Policy
from directive.engine.scope import AXES, Axis
from intake.casework.cases.models import Case


@dataclass(frozen=True)
class Lesson:
    phrase: str
    axis: Axis
    key: str


def lessons(case: Case, policy: Policy) -> list[Lesson]:
    """Where the officer added one term to an axis, the phrases that were misread or not understood there."""
    if not case.proposal or not case.proposal.reading.author:
        return []
    by_reader = case.readings.filter(author=None).last()
    if by_reader is None:
        return []
    was, now = by_reader.reading, case.proposal.reading.reading
    found = []
    for axis in AXES:
        added, dropped = (
            now.stated_keys(axis) - was.stated_keys(axis),
            was.stated_keys(axis) - now.stated_keys(axis),
        )
        phrases = [question.phrase for question in was.questions if question.axis == axis and question.phrase]
        phrases += [
            evidence.span.of(case.text)
            for item in was.items
            for evidence in item.evidence
            if evidence.field == axis and evidence.key in dropped
        ]
        if len(added) == 1:
            key = added.pop()
            found += [
                Lesson(phrase, axis, key)
                for phrase in dict.fromkeys(phrases)
                if not _is_a_name(policy, axis, phrase)
            ]
    return found


def _is_a_name(policy: Policy, axis: Axis, phrase: str) -> bool:
    wanted = " ".join(phrase.split()).casefold()
    return any(
        wanted == name.casefold() for term in policy.in_use[axis] for name in (term.label, *term.aliases)
    )
