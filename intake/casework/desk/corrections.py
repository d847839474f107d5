"""What a reading becomes when an officer changes it. All that the officer did not touch is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from directive.engine.names import fold
from directive.engine.policy import Policy
from directive.engine.scope import AXES, NAME_LISTS, Axis, NameList
from intake.casework.cases.quoting import words_at_issue
from intake.triage.reading.result import Question, Reading, ReadItem

# Shorter words ("and", "the", "for") need no value of their own to be accounted for.
SHORTEST_TELLING_WORD = 4


def corrected(read: Reading, items: Sequence[ReadItem], text: str, policy: Policy) -> Reading:
    """A question goes only if the change answers it, so saving another field waves nothing through."""
    new = replace(read, items=tuple(items), notices=())
    subjects = set(map(fold, new.stated_keys("subjects")))
    added = set(_words_of(new, policy)) - set(_words_of(read, policy))
    new = replace(
        new,
        # Only a reader's reading is held back for being vague, so a vague one stays a reader's.
        reader=read.reader if read.items and any(map(_is_vague, items)) else "form",
        questions=tuple(one for one in read.questions if not _is_answered(one, read, new, added, text)),
        lookalikes=tuple(pair for pair in read.lookalikes if pair.read in new.stated_keys("matters")),
        near_matters=tuple(pair for pair in read.near_matters if fold(pair.subject) in subjects),
    )
    return new if read.items else replace(new, confidence=1.0, doubts=())


def vouched_for(read: Reading) -> Reading:
    """The officer says that its values are right. Its questions are each settled apart."""
    items = tuple(replace(item, doubtful_subjects=()) for item in read.items)
    return replace(read, reader="form", items=items, confidence=1.0, doubts=())


def with_matter_for_subject(item: ReadItem, subject: str, matter: str) -> ReadItem:
    def others(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if fold(name) != fold(subject))

    if others(item.stated.subjects) == item.stated.subjects:
        return item
    matters = tuple(dict.fromkeys((*item.stated.matters, matter)))
    return replace(
        item,
        stated=replace(item.stated, matters=matters, subjects=others(item.stated.subjects)),
        evidence=tuple(
            replace(found, field="matters", key=matter)
            if found.field == "subjects" and fold(found.key) == fold(subject)
            else found
            for found in item.evidence
        ),
        doubtful_subjects=others(item.doubtful_subjects),
    )


def _is_answered(question: Question, old: Reading, new: Reading, added: set[str], text: str) -> bool:
    match question.kind:
        case "no_request":
            return old.items != new.items
        case "bad_dates" | "unknown_event":
            return _is_period_changed(question, old, new)
        case "ambiguous_name" | "unknown_name" if question.axis:
            return _is_name_settled(question, question.axis, old, new)
        case "not_understood":
            words = fold(words_at_issue(question, text)).split()
            telling = {_stem(word) for word in words if len(word) >= SHORTEST_TELLING_WORD or word.isdigit()}
            return bool(telling) and telling <= added
    return False


def _is_name_settled(question: Question, axis: Axis, old: Reading, new: Reading) -> bool:
    """Of several names in question on one axis, a change settles only the one that it fits."""
    fields: tuple[Axis | NameList, ...] = (axis, "subjects") if axis == "matters" else (axis,)
    added = {value for field in fields for value in new.stated_keys(field) - old.stated_keys(field)}
    if sum(one.axis == axis for one in old.questions) == 1:
        return bool(added)
    return any(value in question.candidates or fold(value) == fold(question.phrase) for value in added)


def _words_of(reading: Reading, policy: Policy) -> Iterator[str]:
    """Every word by which one of its values goes."""
    names = [name for kind in NAME_LISTS for name in reading.stated_keys(kind)]
    names += [limit for item in reading.items for limit in item.limits]
    for axis in AXES:
        terms = (policy.terms[axis][key] for key in reading.stated_keys(axis))
        names += [name for term in terms for name in (term.label, *term.aliases)]
    return map(_stem, fold(" ".join(names)).split())


def _stem(word: str) -> str:
    return word.removesuffix("s")


def _is_period_changed(question: Question, old: Reading, new: Reading) -> bool:
    """Of the items whose words hold the date in question; or of any, if the reading does not tell which."""

    def holds_it(item: ReadItem) -> bool:
        at = question.span
        return at is not None and any(one.start < at.end and at.start < one.end for one in item.words)

    is_placed = any(map(holds_it, old.items))
    before, after = (
        {
            (item.stated.window_from, item.stated.window_to)
            for item in items
            if holds_it(item) or not is_placed
        }
        for items in (old.items, new.items)
    )
    return before != after


def _is_vague(item: ReadItem) -> bool:
    stated = item.stated
    return not (stated.matters or stated.subjects or stated.topics or stated.custodians or stated.documents)
