"""A reading's open questions as the case page puts them, each kind with what an officer may say to it."""

from collections.abc import Mapping
from dataclasses import dataclass

from directive import wording
from directive.engine.fill import fill
from directive.in_force import in_force
from intake.casework.cases.models import Case
from intake.casework.cases.quoting import words_at_issue
from intake.triage.assessment import SURE_TO_RELEASE
from intake.triage.reading.result import Question, Reading

# Stands for the reader's doubts about the whole reading, which are no question's.
WHOLE_READING = "reading"

STATEMENTS: Mapping[str, str] = {
    "not_understood": "These words ask for nothing more",
    "unread_file": "I have read the file: it asks for nothing more",
    "own_records": "What anyone may have answers it",
    "special_copy": "An ordinary copy answers it",
    "private_name": "It is the same person",
    "every_site": "The sites in the reading are all that it asks about",
    "ambiguous_name": "The reading has the right one",
    "bad_dates": "The period in the reading is right",
    "unknown_event": "The period in the reading is right",
    WHOLE_READING: "The reading is right",
}


@dataclass(frozen=True)
class Doubt:
    kind: str
    sentences: list[str]
    # The request's own words, in full.
    quotes: list[str]
    # What the officer says by settling it. Empty if only a correction can.
    statement: str
    questions: list[Question]

    @property
    def stops_search(self) -> bool:
        return any(question.stops_search for question in self.questions)


def doubts_of(case: Case) -> list[Doubt]:
    if case.proposal is None:
        return []
    reading = case.proposal.reading.reading
    has_sites = not any(item.unknown_matter for item in reading.items)
    can_stand = bool(reading.items) and has_sites and _asks_for_something(case)
    found = [
        _asked(case, [one for one in reading.questions if one.kind == kind], can_stand)
        for kind in dict.fromkeys(question.kind for question in reading.questions)
    ]
    found.sort(key=lambda doubt: not doubt.stops_search)
    # Words that were not understood lower the reader's confidence. No other question explains a low one.
    is_explained = any(one.kind == "not_understood" or reading.confidence >= SURE_TO_RELEASE for one in found)
    if sentences := _about_the_whole(case, is_explained):
        found.append(Doubt(WHOLE_READING, sentences, [], STATEMENTS[WHOLE_READING], []))
    return found


def is_held_for_doubts(case: Case) -> bool:
    """Whether a prior would be sent, but for doubts that would not stop a search."""
    proposal = case.proposal
    if proposal is None or proposal.route != "clarify" or not proposal.items:
        return False
    questions = proposal.reading.reading.questions
    return _asks_for_something(case) and not any(question.stops_search for question in questions)


def has_narrowing_doubt(reading: Reading) -> bool:
    """Whether a search would enter the log as narrowed only for causes that an officer can settle."""
    if any(item.limits for item in reading.items):
        return False
    return any(one.kind == "not_understood" for one in reading.questions) or any(
        item.doubtful_subjects for item in reading.items
    )


def _asks_for_something(case: Case) -> bool:
    """Whether every item has a cell and a day."""
    items, policy = case.proposal.reading.reading.items if case.proposal else (), in_force().policy
    return not any(one.problem for item in items for one in fill(item.stated, policy, case.received_on))


def _asked(case: Case, questions: list[Question], can_stand: bool) -> Doubt:
    kind = questions[0].kind
    quotes = list(dict.fromkeys(filter(None, (words_at_issue(one, case.text) for one in questions))))
    sentences = list(dict.fromkeys(question.text for question in questions))
    if kind == "not_understood" and all(words_at_issue(one, case.text) for one in questions):
        sentences = ["These words were not understood:"]
    statement = STATEMENTS.get(kind, "It asks for nothing more than the reading has")
    return Doubt(kind, sentences, quotes, statement if can_stand else "", questions)


def _about_the_whole(case: Case, is_explained: bool) -> list[str]:
    assert case.proposal is not None
    reading = case.proposal.reading.reading
    if not reading.items or any(question.stops_search for question in reading.questions):
        return []
    asked = {question.text for question in reading.questions}
    sentences = [one for one in reading.doubts if one not in asked and reading.confidence < SURE_TO_RELEASE]
    if reading.confidence < SURE_TO_RELEASE and not (is_explained or sentences):
        sentences.append("The reader is not sure of this reading.")
    if doubtful := dict.fromkeys(f"“{name}”" for item in reading.items for name in item.doubtful_subjects):
        sentences.append(f"{wording.listed(doubtful)} may only narrow another subject, and not add one.")
    if is_held_for_doubts(case) and not (is_explained or sentences):
        return [str(case.proposal.line["reason"])]
    return sentences
