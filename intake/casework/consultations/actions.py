"""Record that a party was asked, and what it said. intake.casework.searches.stops holds the files back."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import date

from directive import wording
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.clock import require_day_since
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.consultations.models import Consultation, ConsultationResult, Consulted, HeldBackFile


@dataclass(frozen=True, kw_only=True)
class Enquiry:
    kind: Consulted
    party: str
    question: str
    asked_on: date
    due_on: date
    holds_everything: bool = False


def files_that_can_be_held(case: Case) -> list[tuple[int, str, str]]:
    """The id, name and checksum of each of the case's files that has not gone out."""
    return list(case.files.filter(withdrawal=None, releases=None).values_list("pk", "name", "checksum"))


@writing()
def consult(case: Case, enquiry: Enquiry, file_ids: Collection[int] = (), *, actor: User) -> Consultation:
    require_move(case, Move.CONSULT, actor)
    if not (enquiry.party.strip() and enquiry.question.strip()):
        raise RefusedError("Say who is consulted, and what they are asked.")
    require_day_since(enquiry.asked_on, case.received_on, "The day of asking")
    if enquiry.due_on < enquiry.asked_on:
        raise RefusedError("The answer cannot be due before it was asked for.")
    same = {"party": enquiry.party, "question": enquiry.question, "result": ConsultationResult.PENDING}
    if case.consultations.filter(**same).exists():
        raise RefusedError(f"{enquiry.party} has already been asked that. Nothing more was recorded.")
    files, ticked = files_that_can_be_held(case), set(file_ids)
    if ticked - {pk for pk, _, _ in files}:
        raise RefusedError("A ticked file was released or withdrawn while this page was open.")
    made = Consultation.objects.create(case=case, author=actor, **asdict(enquiry))
    held = [
        HeldBackFile(consultation=made, name=name, checksum=checksum)
        for pk, name, checksum in files
        if made.holds_everything or pk in ticked
    ]
    HeldBackFile.objects.bulk_create(held, 1000)
    what = "the whole release" if made.holds_everything else wording.counted(len(held), "file")
    summary = f"Consulted {made.party}, for an answer by {wording.day(made.due_on)}, holding back {what}"
    after = {"consultation": made.pk, "checksums": [one.checksum for one in held], "reason": made.question}
    case.audit("case.consulted", summary, actor=actor, after=after)
    return made


@writing()
def move_due_date(consultation: Consultation, due_on: date, *, actor: User) -> None:
    _require_pending(consultation, actor)
    require_move(consultation.case, Move.CONSULT, actor)
    if due_on < consultation.asked_on:
        raise RefusedError("The answer cannot be due before it was asked for.")
    if (before := consultation.due_on) == due_on:
        raise RefusedError(f"It is already due on {wording.day(due_on)}.")
    consultation.update(due_on=due_on)
    summary = f"The answer of {consultation.party} is now due on {wording.day(due_on)}"
    consultation.case.audit("case.consultation_due_moved", summary, actor=actor, before=before, after=due_on)


@writing()
def end_consultation(
    consultation: Consultation,
    result: ConsultationResult,
    answered_on: date,
    answer: str = "",
    release_from: date | None = None,
    *,
    actor: User,
) -> None:
    """Also after the case has ended, as the same files are held back on other cases too."""
    _require_pending(consultation, actor)
    if result == ConsultationResult.PENDING:
        raise RefusedError("Say how the consultation ended.")
    require_day_since(answered_on, consultation.asked_on, "The date")
    if result == ConsultationResult.NO_REPLY and answered_on <= consultation.due_on:
        raise RefusedError(f"{consultation.party} has until the end of {wording.day(consultation.due_on)}.")
    if result == ConsultationResult.OBJECTION and not answer.strip():
        raise RefusedError("Say what they object to, and why.")
    if release_from and result != ConsultationResult.OBJECTION:
        raise RefusedError("A date of disclosure is only for an objection.")
    consultation.update(result=result, answered_on=answered_on, answer=answer, release_from=release_from)
    summary = f"{consultation} ended on {wording.day(answered_on)}: {result.label.lower()}"
    after = {
        "consultation": consultation.pk,
        "result": result,
        "release_from": release_from,
        "reason": answer,
    }
    consultation.case.audit("case.consultation_ended", summary, actor=actor, after=after)


@writing()
def move_disclosure_date(consultation: Consultation, release_from: date, *, actor: User) -> None:
    """The office often decides on an objection, and gives notice, some days after it came."""
    consultation.refresh_from_db()
    require_move(consultation.case, Move.CONSULT, actor)
    if consultation.result != ConsultationResult.OBJECTION:
        raise RefusedError("A date of disclosure is only for an objection.")
    if (before := consultation.release_from) == release_from:
        raise RefusedError(f"The date of disclosure is already {wording.day(release_from)}.")
    consultation.update(release_from=release_from)
    summary = f"What {consultation.party} objects to stays back until {wording.day(release_from)}"
    consultation.case.audit(
        "case.disclosure_date_moved", summary, actor=actor, before=before, after=release_from
    )


def _require_pending(consultation: Consultation, actor: User) -> None:
    require(actor, Role.OFFICER)
    consultation.refresh_from_db()
    if not consultation.is_pending:
        ended = consultation.get_result_display().lower()
        raise RefusedError(f"That consultation has already ended ({ended}). Nothing more was recorded.")
