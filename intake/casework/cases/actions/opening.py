"""Open a case, and keep its particulars right."""

import hashlib
from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta
from uuid import uuid4

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.audit.tracing import current_trace
from foia.refusal import RefusedError
from intake.casework.cases.actions.clock import recount
from intake.casework.cases.actions.proposing import adopt_reading, refresh_proposal
from intake.casework.cases.actions.rereading import queue_reading, read_for_new_date
from intake.casework.cases.models import Case, Kind, Note, State
from intake.casework.cases.moves import Move, require_move
from intake.casework.cases.subjects import subject_of
from intake.casework.cases.tracking_numbers import kept_reference, next_case_number, next_reference
from intake.triage.reading.result import Reading
from intake.triage.submission import check_text, without_turns


@dataclass(frozen=True, kw_only=True)
class Particulars:
    """What can be entered with a request and later corrected."""

    received_on: date
    received_at: datetime | None = None
    subject: str = ""
    external_reference: str = ""
    requester_name: str = ""
    requester_org: str = ""
    requester_email: str = ""
    requester_address: str = ""
    fee_waiver: bool = False


@writing()
def open_case(
    text: str,
    particulars: Particulars,
    *,
    actor: User | None,
    scope: Reading | None = None,
    problem: str = "",
    submission: str = "",
    numbered: str = "",
) -> tuple[Case, bool]:
    """The case, and whether it is new: the same `submission` again leads to the case that it made.

    With a `scope` no reader is needed. With a `problem` there may be no text, and the case asks for it.
    `numbered` is the office's own number for it in an old log, which it keeps if that fits the pattern.
    """
    require(actor, Role.OFFICER)
    key = hashlib.sha256((submission or uuid4().hex).encode("utf-8", "replace")).hexdigest()
    if existing := Case.objects.filter(submission_key=key).first():
        return existing, False
    text = check_text(text) if text.strip() or not (scope or problem) else ""
    values = _checked(particulars)
    policy = in_force().policy
    kept = numbered and kept_reference(numbered, particulars.received_on, policy)
    case = Case.objects.create(
        number=next_case_number(),
        reference=kept or next_reference(particulars.received_on, policy, claim=True),
        submission_key=key,
        trace_id=current_trace() or uuid4().hex,
        state=State.UNREAD,
        problem=problem,
        text=text,
        **values | {"subject": values["subject"] or subject_of(text, scope, policy)},
    )
    case.audit(
        "case.opened", f"Opened, as received on {wording.day(case.received_on)}", actor=actor, after=values
    )
    recount(case)
    if scope:
        adopt_reading(case, scope, actor=actor)
    elif text:
        queue_reading(case)
    return case, True


@writing()
def correct_particulars(case: Case, particulars: Particulars, *, actor: User) -> None:
    require(actor, Role.OFFICER)
    case.refresh_from_db()
    after = {field: value for field, value in _checked(particulars).items() if value != getattr(case, field)}
    if not after:
        return
    if "received_on" in after:
        _check_new_receipt(case, particulars.received_on)
    before = {field: getattr(case, field) for field in after}
    case.update(**after)
    names = wording.listed(field.replace("_", " ") for field in after)
    case.audit("case.corrected", f"Corrected: {names}", actor=actor, before=before, after=after)
    if after.keys() & {"received_on", "received_at"}:
        recount(case, "the date of receipt was corrected")
    if "received_on" in after and case.is_undecided:
        refresh_proposal(case)
        read_for_new_date(case, actor=actor)


@writing()
def assign(case: Case, assignee: User | None, *, actor: User) -> None:
    require(actor, Role.OFFICER)
    case.refresh_from_db()
    if assignee and not assignee.is_active:
        raise RefusedError(f"{assignee} can no longer sign in.")
    if (before := case.assignee) != assignee:
        case.update(assignee=assignee)
        summary = f"Assigned to {assignee}" if assignee else "Left unassigned"
        case.audit(
            "case.assigned",
            summary,
            actor=actor,
            before=before and before.username,
            after=assignee and assignee.username,
        )


@writing()
def take(case: Case, *, actor: User) -> None:
    """Assign a case to oneself, if it is still nobody's."""
    case.refresh_from_db()
    if case.assignee not in (None, actor):
        raise RefusedError(f"{case.assignee} has already taken {case}.")
    assign(case, actor, actor=actor)


@writing()
def add_note(case: Case, text: str, *, actor: User) -> Note:
    require_move(case, Move.ADD_NOTE, actor)
    if not text.strip():
        raise RefusedError("The note is empty.")
    case.audit("case.noted", "Added a note", actor=actor, after={"reason": text})
    return Note.objects.create(case=case, author=actor, text=text)


def could_have_arrived(day: date, *, is_senders_date: bool = False) -> bool:
    """A sender's own date may be tomorrow: it is already today further east."""
    return date(1900, 1, 1) <= day <= in_force().today() + timedelta(days=is_senders_date)


def _check_new_receipt(case: Case, day: date) -> None:
    """Nothing was done about a request before it came."""
    latest = {"today": in_force().today()}
    if entry := case.clock_entries.filter(struck_out=False).first():
        latest[f"the clock's entry “{entry}”"] = entry.day
    if closing := case.closings.first():
        latest["its closing"] = closing.closed_on
    if referral := case.decisions.filter(kind=Kind.REFER).first():
        latest["its referral"] = in_force().day_of(referral.created_at)
    what = min(latest, key=lambda name: latest[name])
    if day > latest[what]:
        raise RefusedError(f"The date of receipt cannot be after {what}, {wording.day(latest[what])}.")


def _checked(particulars: Particulars) -> dict[str, object]:
    """The columns, with text that came from a file cut to fit."""
    if not could_have_arrived(particulars.received_on, is_senders_date=True):
        raise RefusedError(f"The date of receipt, {particulars.received_on}, must be from 1900 to today.")
    values = asdict(particulars)
    for field, value in values.items():
        if isinstance(value, str):
            storable = without_turns(value).replace("\0", "").encode("utf-8", "replace").decode()
            values[field] = storable.strip()[: getattr(Case._meta.get_field(field), "max_length", None)]
    return values
