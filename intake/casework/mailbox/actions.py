"""Take a message in, and deal with one that waits. Nothing here sends mail."""

import logging
from dataclasses import replace
from typing import Any

from django.db import DatabaseError, OperationalError

from directive.in_force import in_force
from directive.text_files import storable
from directive.validation import InputError
from foia import storage
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.arrivals.actions import open_arrival, store_files, usable_address
from intake.casework.arrivals.models import ArrivedFile
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.decisions.actions import record_answer
from intake.casework.mailbox import parsing
from intake.casework.mailbox.imap import Download
from intake.casework.mailbox.models import IncomingMail, MailAttachment, MailKind
from intake.casework.mailbox.parsing import ParsedMail
from intake.casework.mailbox.sorting import Placement, is_requesters_address, place
from intake.casework.searches import gate
from intake.casework.searches.models import Channel
from intake.triage.extraction import Arrival

log = logging.getLogger(__name__)


def take_in(download: Download) -> IncomingMail | None:
    """None if the desk already has it."""
    fingerprint = parsing.fingerprint_of(download)
    if IncomingMail.objects.filter(fingerprint=fingerprint).exists():
        return None
    parsed = parsing.parse(download)
    checksum = storage.keep([download.data]).checksum if download.is_whole else ""
    files = store_files(parsed.arrival) if parsed.arrival else []
    mail = IncomingMail(
        fingerprint=fingerprint,
        content_digest=parsed.content_digest or fingerprint,
        arrived_at=parsed.arrived_at,
        message_id=storable(parsed.mail.thread.message_id),
        sender_name=storable(parsed.mail.sender.name),
        sender_address=storable(parsed.mail.sender.address),
        subject=storable(parsed.mail.subject),
        text=storable(parsed.mail.body),
        checksum=checksum,
        size=download.size,
    )
    return _enter(mail, parsed, files)


@writing()
def _enter(mail: IncomingMail, parsed: ParsedMail, files: list[ArrivedFile]) -> IncomingMail | None:
    if IncomingMail.objects.filter(content_digest=mail.content_digest).exists():
        return None
    placement = _carried_out(parsed, files)
    case, kind = placement.case, placement.kind
    mail.kind, mail.case, mail.letter = kind, case, placement.letter
    mail.reason, mail.is_in_tray = placement.doubt, bool(placement.doubt)
    mail.is_from_requester = case is not None and is_requesters_address(mail.sender_address, case)
    mail.save()
    MailAttachment.objects.bulk_create(
        MailAttachment(mail=mail, name=file.name, checksum=file.checksum, size=file.size)
        for file in files
        if file.is_attachment
    )
    if kind == MailKind.REPLY:
        sender = "the requester" if mail.is_from_requester else "another address"
        mail.audit("mail.replied", f"A reply came by mail from {sender}", actor=None)
    elif kind == MailKind.BOUNCE:
        mail.audit("mail.bounced", f"A bounce came back. {mail.reason}", actor=None)
    elif kind != MailKind.REQUEST:
        mail.audit("mail.held", f"A message was put in the tray. {mail.reason}", actor=None)
    if case and placement.is_answer:
        _try_as_answer(mail, case)
    return mail


def _carried_out(parsed: ParsedMail, files: list[ArrivedFile]) -> Placement:
    """A request has its case by now. A message that fails goes to the tray, and so holds up no other."""
    try:
        with writing():
            placement = place(parsed)
            if placement.kind == MailKind.REQUEST and parsed.arrival:
                receipt = open_arrival(parsing.dated(parsed.arrival, parsed.arrived_at), files, None, None)
                return replace(placement, case=receipt.case)
            return placement
    except (InputError, RefusedError) as refusal:
        return Placement(MailKind.DOUBTFUL, f"No case could be opened from it: {refusal}")
    except OperationalError:
        raise
    except (DatabaseError, ValueError):
        log.exception("A message could not be sorted")
        return Placement(MailKind.DOUBTFUL, "It could not be sorted. The server's log has the cause.")


def _try_as_answer(mail: IncomingMail, case: Case) -> None:
    try:
        record_answer(case, parsing.own_words(mail.text), in_force().day_of(mail.arrived_at), actor=None)
    except RefusedError as refusal:
        _update(mail, is_in_tray=True, reason=f"It was not taken as the answer to our question. {refusal}")


def open_as_request(mail: IncomingMail, version: int, *, actor: User) -> Case:
    """The case is received on the day that the message arrived."""
    _require_unchanged(mail, version, actor)
    arrival = _request_in(mail, actor)
    files = store_files(arrival) if arrival else []
    with writing():
        _require_unchanged(mail, version, actor)
        case = open_arrival(arrival, files, None, actor).case if arrival else _open_unread(mail, actor)
        assert case is not None
        _move(mail, case, MailKind.REQUEST, actor)
    return case


@writing()
def file_on(mail: IncomingMail, case: Case, version: int, *, actor: User) -> None:
    _require_unchanged(mail, version, actor)
    require_move(case, Move.ADD_NOTE, actor)
    _move(mail, case, MailKind(mail.kind) if mail.is_automatic else MailKind.REPLY, actor)


@writing()
def record_as_answer(mail: IncomingMail, answer: str, version: int, *, actor: User) -> Case:
    _require_unchanged(mail, version, actor)
    if mail.case is None:
        raise RefusedError("File the message on its case first.")
    record_answer(mail.case, answer, in_force().day_of(mail.arrived_at), actor=actor)
    _update(mail, is_in_tray=False, handled_by=actor)
    return mail.case


@writing()
def set_in_tray(mail: IncomingMail, is_in_tray: bool, version: int, *, actor: User) -> None:
    """Out of the tray it is still kept, under All mail."""
    _require_unchanged(mail, version, actor)
    _update(mail, is_in_tray=is_in_tray, handled_by=actor)
    if is_in_tray:
        mail.audit("mail.put_back", "Put a message in the tray", actor=actor)
    else:
        mail.audit("mail.cleared", "Took a message out of the tray, as needing nothing more", actor=actor)


def _require_unchanged(mail: IncomingMail, version: int, actor: User) -> None:
    require(actor, Role.OFFICER)
    mail.refresh_from_db()
    if mail.is_erased:
        raise RefusedError("This message has been erased.")
    if mail.version != version:
        who = "You" if mail.handled_by == actor else str(mail.handled_by or "The desk")
        raise RefusedError(f"{who} dealt with this message meanwhile, so nothing more was done.")
    if mail.kind == MailKind.REQUEST:
        raise RefusedError(f"This message is the request of {mail.case}.")


def _move(mail: IncomingMail, case: Case, kind: MailKind, actor: User) -> None:
    if mail.case and mail.case != case:
        mail.audit("mail.moved", f"Moved a message to {case}", actor=actor)
    _update(
        mail,
        case=case,
        kind=kind,
        letter=mail.letter if mail.case == case else None,
        is_from_requester=is_requesters_address(mail.sender_address, case),
        is_in_tray=False,
        reason="",
        handled_by=actor,
    )
    what = "as the request" if kind == MailKind.REQUEST else "on the case"
    mail.audit("mail.filed", f"Filed a message {what}", actor=actor)


def _request_in(mail: IncomingMail, actor: User) -> Arrival | None:
    """None if it cannot be read."""
    if not mail.checksum:
        return None
    parcel = gate.let_out([], Channel.DOWNLOAD, case=mail.case, actor=actor, internal=[mail])
    try:
        arrival = parsing.dated(parsing.extract(b"".join(parcel.read(mail))), mail.arrived_at)
    except InputError:
        return None
    if arrival.automatic:  # as the desk thought, and the officer does not
        text = mail.text or mail.subject
        return replace(
            arrival, automatic="", text=text, problem="" if text else arrival.problem, cover_note=""
        )
    return arrival


def _open_unread(mail: IncomingMail, actor: User) -> Case:
    particulars = Particulars(
        received_on=in_force().day_of(mail.arrived_at),
        received_at=mail.arrived_at,
        subject=mail.subject or str(mail),
        requester_name=mail.sender_name,
        requester_email=usable_address(mail.sender_address),
    )
    problem = "The message could not be read. Open it in a mail program, and type or paste its request."
    return open_case("", particulars, problem=problem, submission=f"mail:{mail.fingerprint}", actor=actor)[0]


def _update(mail: IncomingMail, **fields: Any) -> None:
    IncomingMail.objects.filter(pk=mail.pk).update(version=mail.version + 1, **fields)
    mail.refresh_from_db()
