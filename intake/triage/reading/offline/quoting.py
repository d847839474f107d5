"""Where in the text an item's own words stand, and where the requester's details do."""

from collections.abc import Iterable, Sequence

from intake.triage.reading.offline.drafts import Draft
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.offline.mentions import IDLE

Stretch = tuple[int, int]
_GAP = 4
_SURELY_IDLE = 0.8


def words_of(draft: Draft, others: Sequence[Draft], unread: Sequence[tuple[Marked, range]]) -> list[Stretch]:
    """Its own clause, those that lend it a value, and any words not understood, which it may need."""
    runs = [(draft.source, draft.words), *unread]
    for one in draft.found:
        run = one.source.sheet.run_of(one.mention)
        owner = any(other.source is one.source for other in (draft, *others)) or not one.source.speaks
        runs.append((one.source, run if owner else range(len(one.source.sheet.words))))
    return joined(stretch for marked, run in runs if (stretch := _asking_part(marked, run)))


def requester_details(clauses: Sequence[Marked]) -> list[Stretch]:
    found = ((one, run) for one in clauses for run in one.sheet.phrases("requester"))
    return joined(
        stretch_of(one, run)
        for one, run in found
        if all(one.sheet.field_at(i) in (None, "noise") for i in run)
    )


def stretch_of(marked: Marked, run: range) -> Stretch:
    start, end = marked.sheet.span(run)
    return marked.clause.start + start, marked.clause.start + end


def joined(stretches: Iterable[Stretch], gap: int = _GAP) -> list[Stretch]:
    found: list[Stretch] = []
    for start, end in sorted(stretches):
        if found and start - found[-1][1] <= gap:
            found[-1] = (found[-1][0], max(end, found[-1][1]))
        else:
            found.append((start, end))
    return found


def _asking_part(marked: Marked, run: range) -> Stretch | None:
    """Less the courtesies at its ends, and with the bracket or quotation mark that closes it."""
    sheet = marked.sheet
    asking = [
        index
        for index in run
        if sheet.field_at(index) not in (None, "noise")
        or sheet.chance(range(index, index + 1), *IDLE) < _SURELY_IDLE
    ]
    if not asking:
        return None
    start, end = stretch_of(marked, range(asking[0], asking[-1] + 1))
    after = sheet.text[end - marked.clause.start :]
    return start, end + len(after) - len(after.lstrip(')"'))
