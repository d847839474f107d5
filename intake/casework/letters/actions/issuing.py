"""Issue a letter, at most once.

A letter is recorded as being sent, and that is committed, before the mail server hears of it. Whatever
then happens to this process, nothing sends it again: at worst its delivery is unknown, for a person
to settle.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from directive.clocks import ClockEvent, EventKind
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.clock import enter_event
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, allows
from intake.casework.decisions.actions import ask_requester
from intake.casework.letters import mailing
from intake.casework.letters.drafting import LetterWording, digest, draft, occasion_of
from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.models import UNSETTLED, Delivery, Letter
from intake.casework.searches import gate
from intake.casework.searches.bundle import Member
from intake.casework.searches.models import Channel, ReleasedFile
from intake.casework.tracks.actions import determine
from intake.casework.tracks.models import DeterminationResult, RequestKind
from intake.casework.tracks.queries import latest_request

_CLOCK_EVENT = TypeAdapter(ClockEvent)


@dataclass(frozen=True)
class Approval:
    """What an officer saw, and said should go out."""

    kind: LetterKind
    details: Mapping[str, Any]
    wording: LetterWording
    # The digests of the draft that was previewed, and of the warnings that the officer accepted.
    previewed: str
    accepted: str = ""


def key_of(case: Case, previewed: str, wording: LetterWording, *, by_mail: bool) -> str:
    return digest(case.reference, previewed, wording.digest, by_mail)


def issue(case: Case, approval: Approval, *, by_mail: bool, actor: User) -> tuple[Letter, bool]:
    """The letter, and whether it is new. Not to be called inside a transaction."""
    letter, is_new = _freeze(case, approval, by_mail, actor)
    if is_new and by_mail:
        _record(letter, *_send(letter, actor), actor=actor)
    return letter, is_new


@writing()
def settle(letter: Letter, *, was_sent: bool, actor: User) -> None:
    require(actor, Role.OFFICER)
    letter.refresh_from_db()
    if letter.delivery != Delivery.UNKNOWN:
        raise RefusedError(
            f"There is nothing to settle. The letter stands as: {letter.get_delivery_display()}."
        )
    delivery, found = (Delivery.SENT, "went") if was_sent else (Delivery.FAILED, "did not go")
    _record(letter, delivery, f"Its delivery was in doubt, and {actor} found that it {found}.", actor=actor)


def give_up_waiting(begun_before: datetime) -> None:
    """For letters whose sender must have died."""
    stuck = Letter.objects.filter(delivery=Delivery.SENDING, created_at__lt=begun_before)
    if stuck.exists():
        with writing():
            for letter in stuck:
                _record(letter, Delivery.UNKNOWN, "The desk stopped while it was sending.", actor=None)


@writing()
def _freeze(case: Case, approval: Approval, by_mail: bool, actor: User) -> tuple[Letter, bool]:
    require(actor, Role.OFFICER)
    case.refresh_from_db()
    wording, key = approval.wording, key_of(case, approval.previewed, approval.wording, by_mail=by_mail)
    if existing := Letter.objects.filter(key=key).first():
        return existing, False
    if case.letters.filter(kind=approval.kind, delivery__in=UNSETTLED).exists():
        raise RefusedError("An earlier letter of this kind may have been sent. Settle that one first.")
    written = draft(occasion_of(case), approval.kind, approval.details, actor)
    if written.digest != approval.previewed:
        raise RefusedError("Nothing was issued, as the letter changed after its last preview. Read it again.")
    if obstacle := " ".join(written.bars(wording)) or (mailing.why_no_mail(case) if by_mail else ""):
        raise RefusedError(f"Nothing was issued. {obstacle}")
    content = written.heading | asdict(wording)
    if twin := _same_letter(case, content, by_mail):
        return twin, False
    warnings = written.warnings(wording)
    if warnings and approval.accepted != digest(warnings):
        raise RefusedError("Nothing was issued. Correct the differences shown, or tick that you mean them.")
    event = written.facts.clock_event
    letter = Letter.objects.create(
        case=case,
        kind=approval.kind,
        author=actor,
        key=key,
        is_edited=wording != written.wording,
        details=dict(approval.details),
        clock_event=_CLOCK_EVENT.dump_python(event, mode="json") if event else None,
        delivery=Delivery.SENDING if by_mail else Delivery.DOCUMENT,
        message_id=mailing.new_message_id() if by_mail else "",
        **content,
    )
    to = f" to {letter.email or letter.addressee.splitlines()[0]}" if letter.email or letter.addressee else ""
    summary = f"Letter issued{to}: {letter}{'' if by_mail else ', as a document'}"
    after = {"letter": letter.pk, "warnings_accepted": warnings}
    case.audit("letter.issued", summary, actor=actor, after=after)
    if not by_mail:
        _take_effect(letter, actor)
    return letter, True


def _send(letter: Letter, actor: User) -> tuple[Delivery, str]:
    case = letter.case
    sizes = dict(ReleasedFile.objects.filter(release__case=case).values_list("checksum", "size"))
    files = [Member(one["name"], one["checksum"], sizes[one["checksum"]]) for one in letter.enclosures]
    recipient = ", ".join(filter(None, (case.requester_name, case.requester_org, letter.email)))
    try:
        parcel = gate.let_out(files, Channel.LETTER, case=case, actor=actor, recipient=recipient)
        Letter.objects.filter(pk=letter.pk).update(disclosure=parcel.disclosure)
        enclosures = [(file.name, b"".join(parcel.read(file))) for file in files]
    except RefusedError as refusal:
        return Delivery.FAILED, str(refusal)
    return mailing.hand_over(letter, enclosures)


def _same_letter(case: Case, content: Mapping[str, Any], by_mail: bool) -> Letter | None:
    """Written afresh, but word for word what went today. A document may still follow by mail."""
    others = (Delivery.FAILED, Delivery.DOCUMENT) if by_mail else (Delivery.FAILED,)
    return case.letters.filter(**content).exclude(delivery__in=others).first()


@writing()
def _record(letter: Letter, delivery: Delivery, note: str, *, actor: User | None) -> None:
    letter.refresh_from_db()
    if letter.delivery == Delivery.SENT:
        return
    if delivery == Delivery.FAILED and letter.disclosure:
        letter.disclosure.delete()
    key = None if delivery == Delivery.FAILED else letter.key
    Letter.objects.filter(pk=letter.pk).update(delivery=delivery, delivery_note=note, key=key)
    letter.refresh_from_db()
    summary = f"{letter} to {letter.email}: {letter.get_delivery_display().lower()}. {note}"
    letter.case.audit(f"letter.{delivery}", summary, actor=actor, after={"letter": letter.pk})
    if delivery == Delivery.SENT:
        _take_effect(letter, actor or letter.author)


def _take_effect(letter: Letter, actor: User) -> None:
    _tell_the_clock(letter, actor)
    _answer_waiver(letter, actor)


def _answer_waiver(letter: Letter, actor: User) -> None:
    """An estimate that grants or refuses a waiting request for a waiver is its answer."""
    result = {"granted": DeterminationResult.GRANTED, "refused": DeterminationResult.DENIED}.get(
        letter.details.get("waiver")
    )
    asked = result and latest_request(letter.case, RequestKind.FEE_WAIVER)
    if result and asked and not asked.answer and asked.asked_on <= letter.dated:
        reason = f"As our fee estimate of {letter.dateline} says."
        determine(letter.case, RequestKind.FEE_WAIVER, result, letter.dated, reason, actor=actor)


def _tell_the_clock(letter: Letter, actor: User) -> None:
    """Only a letter that went out gives notice. If the case has moved on, the letter still went."""
    if not letter.clock_event:
        return
    case, event = letter.case, _CLOCK_EVENT.validate_python(letter.clock_event)
    reason = letter.details.get("question") or letter.details.get("reason") or f"By letter: {letter}."
    try:
        if event.kind == EventKind.CLARIFICATION_ASKED and allows(case, Move.ASK):
            ask_requester(case, reason, event.day, warned=event.warned, actor=actor)
        else:
            enter_event(case, event, reason, actor=actor)
    except RefusedError as refusal:
        case.audit("letter.clock_unchanged", f"The letter did not move the clock. {refusal}", actor=None)
