"""The one-click corrections of a reading. `replacing` is the id of the reading that the officer was shown."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from directive import wording
from directive.engine.scope import AXIS_NOUNS, Axis
from directive.in_force import in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.proposing import adopt_reading, require_reading_shown
from intake.casework.cases.actions.rereading import join_subject
from intake.casework.cases.models import Case, StoredReading
from intake.casework.desk import corrections
from intake.casework.desk.doubts import WHOLE_READING, doubts_of
from intake.triage.reading.result import NearMatter


@writing()
def settle_doubt(case: Case, replacing: int, kind: str, *, actor: User) -> None:
    """The officer has seen the words at issue, and says that they change nothing."""
    stored, shown = _as_shown(case, replacing, actor), doubts_of(case)
    doubt = next((one for one in shown if one.kind == kind and one.statement), None)
    if doubt is None:
        raise RefusedError("That doubt is no longer open, or needs the reading to be corrected.")
    read = stored.reading
    if kind == WHOLE_READING:
        settled = corrections.vouched_for(read)
    else:
        settled = replace(read, questions=tuple(one for one in read.questions if one.kind != kind))
        if len(shown) == 1 and not doubt.stops_search:
            settled = replace(settled, confidence=1.0)  # The reader gave no other cause for its doubt.
    after = {"kind": kind, "reason": " ".join([*doubt.sentences, *(f"“{one}”" for one in doubt.quotes)])}
    case.audit("case.doubt_settled", f"Settled a doubt: “{doubt.statement}”", actor=actor, after=after)
    adopt_reading(case, settled, actor=actor)


@writing()
def state_unsaid(case: Case, replacing: int, axis: Axis, keys: Collection[str], *, actor: User) -> None:
    """Every item that says nothing on this axis means these terms."""
    stored, policy = _as_shown(case, replacing, actor), in_force().policy
    if not keys or set(keys) - {term.key for term in policy.in_use[axis]}:
        raise RefusedError(f"Choose at least one of the office's {AXIS_NOUNS[axis]}s.")
    chosen: dict[str, Any] = {axis: tuple(sorted(set(keys)))}
    items = tuple(
        item if item.stated.stated(axis) else replace(item, stated=replace(item.stated, **chosen))
        for item in stored.reading.items
    )
    summary = f"Said which {AXIS_NOUNS[axis]}s are meant: {wording.terms(policy, axis, keys, most=5)}"
    case.audit("case.unsaid_stated", summary, actor=actor, after=chosen)
    adopt_reading(case, replace(stored.reading, items=items), actor=actor)


@writing()
def join_to_matter(case: Case, replacing: int, subject: str, matter: str, *, actor: User) -> None:
    """The subject is another name for the matter, in this reading, in the log and from now on."""
    stored = _as_shown(case, replacing, actor)
    read, pair = stored.reading, NearMatter(subject, matter)
    if pair not in read.near_matters:
        raise RefusedError("The reading no longer has that subject.")
    matter = in_force().policy.successor("matters", matter)
    join_subject(subject, matter, actor=actor, besides=case)
    summary = f"Joined “{subject}” to {in_force().policy.label('matters', matter)}"
    case.audit("case.name_settled", summary, actor=actor, after={"matters": matter})
    joined = replace(
        read,
        items=tuple(corrections.with_matter_for_subject(item, subject, matter) for item in read.items),
        near_matters=tuple(other for other in read.near_matters if other.subject != subject),
    )
    adopt_reading(case, joined, actor=actor)


def _as_shown(case: Case, replacing: int, actor: User) -> StoredReading:
    require_reading_shown(case, replacing, actor)
    return case.readings.get(pk=replacing)
