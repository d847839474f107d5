"""From an uploaded file, or a pasted text, to its cases."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from directive import wording
from directive.in_force import in_force
from foia import storage
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from intake.casework.arrivals.models import ArrivedFile, InferredRequester
from intake.casework.cases.actions.opening import Particulars, could_have_arrived, open_case
from intake.casework.cases.models import Case
from intake.triage.extraction import Arrival, extract_safely, pasted_form, signer_of
from intake.triage.reading.result import Reading

_STOCK_WORDS = re.compile(
    r"(?i)\b(?:a|act|access|ext|external|for|foia?|foil|freedom|fwd?|information|new|of|open|pra|public|re"
    r"|records?|requests?|to)\b"
)


class ReceivedRequest(NamedTuple):
    name: str
    # None for a bounce or an automatic reply, and `why_no_case` says so.
    case: Case | None
    is_new: bool = False
    why_no_case: str = ""


def receive_file(
    name: str, data: bytes, received_on: date | None = None, *, actor: User
) -> Iterator[ReceivedRequest]:
    """A case for each request in a file. `received_on` stands in where no mail gives the date.

    Each is a transaction of its own, so several keep nobody waiting, and giving the file again finishes it.
    """
    require(actor, Role.OFFICER)
    for arrival in extract_safely(name, data, in_force().policy.time_zone):
        yield receive(arrival, received_on, actor=actor)


def receive(arrival: Arrival, received_on: date | None, *, actor: User) -> ReceivedRequest:
    if arrival.automatic:
        return ReceivedRequest(arrival.name, None, why_no_case=arrival.problem)
    if case := already_entered(arrival):
        return ReceivedRequest(arrival.name, case)
    return open_arrival(arrival, store_files(arrival), received_on, actor)


@writing()
def receive_text(
    text: str, particulars: Particulars, scope: Reading | None, submission: str, *, actor: User
) -> tuple[Case, bool]:
    """As `open_case`, with its tick boxes and any requester not typed in read as they are from a file."""
    words = pasted_form(text)
    is_untyped = not (particulars.requester_name or particulars.requester_email)
    if is_untyped:
        signer = signer_of(text)
        particulars = replace(
            particulars, requester_name=signer.name, requester_email=usable_address(signer.address)
        )
    case, is_new = open_case(words.text, particulars, scope=scope, submission=submission, actor=actor)
    if is_new and is_untyped:
        _mark_as_inferred(case)
    if is_new and (words.notes or words.unread):
        stored = storage.keep([text.encode(errors="replace")])._asdict()
        case.arrived_files.create(name="pasted.txt", notes=words.notes, unread=words.unread, **stored)
    return case, is_new


def already_entered(arrival: Arrival) -> Case | None:
    """The same bytes; or the same message saved another way."""
    originals = ArrivedFile.objects.filter(is_attachment=False).select_related("case")
    if seen := originals.filter(checksum=hashlib.sha256(arrival.original).hexdigest()).first():
        return seen.case
    same_id = originals.filter(message_id=arrival.thread.message_id) if arrival.thread.message_id else ()
    # Some web forms give all their mail one Message-ID, and a second request must not vanish into the first.
    return next((file.case for file in same_id if _is_same_request(arrival, file.case)), None)


def _is_same_request(arrival: Arrival, case: Case) -> bool:
    new, old = (set(re.findall(r"\w+", text.casefold())) for text in (arrival.text, case.text))
    sender, requester = usable_address(arrival.requester_address).lower(), case.requester_email.lower()
    if not (sender and requester):
        return new == old
    return sender == requester and (new == old or (bool(new and old) and (new < old or old < new)))


def store_files(arrival: Arrival) -> list[ArrivedFile]:
    """Unsaved rows for the original and then its attachments, whose bytes are now in the store."""
    original = ArrivedFile(
        name=(arrival.own_name or arrival.name)[-200:],
        cover_note=arrival.cover_note,
        unread=list(arrival.unread),
        message_id=arrival.thread.message_id,
        **storage.keep([arrival.original])._asdict(),
    )
    attachments = (
        ArrivedFile(name=part.name, is_attachment=True, **storage.keep([part.data])._asdict())
        for part in arrival.attachments
    )
    return [original, *attachments]


@writing()
def open_arrival(
    arrival: Arrival, files: list[ArrivedFile], given: date | None, actor: User | None
) -> ReceivedRequest:
    if case := already_entered(arrival):  # while its files were being stored
        return ReceivedRequest(arrival.name, case)
    office, original = in_force(), files[0]
    mailed = (
        arrival.received
        if arrival.received and could_have_arrived(arrival.received.date(), is_senders_date=True)
        else None
    )
    particulars = Particulars(
        received_on=office.day_of(mailed) if mailed else given or office.today(),
        received_at=mailed,
        subject=_subject(arrival),
        requester_name=arrival.requester_name,
        requester_email=usable_address(arrival.requester_address),
    )
    case, is_new = open_case(
        arrival.text,
        particulars,
        problem=arrival.problem,
        submission=f"file:{original.checksum}",
        actor=actor,
    )
    if is_new:
        original.notes = [*arrival.notes, *_date_notes(arrival, given, case)]
        if arrival.requester_address and not case.requester_email:
            original.notes.append(
                f"Letters cannot be sent to {arrival.requester_address}, so it was left out."
            )
        for file in files:
            file.case = case
        ArrivedFile.objects.bulk_create(files)
        checksums = [{"name": file.name, "sha256": file.checksum} for file in files]
        case.audit("case.arrived", f"Taken from {arrival.name}", actor=actor, after={"files": checksums})
        if arrival.is_requester_inferred:
            _mark_as_inferred(case)
    return ReceivedRequest(arrival.name, case, is_new)


def _mark_as_inferred(case: Case) -> None:
    if case.requester_name or case.requester_email:
        InferredRequester.objects.create(case=case, name=case.requester_name, email=case.requester_email)


def _date_notes(arrival: Arrival, given: date | None, case: Case) -> list[str]:
    if case.received_at:
        if given in (None, case.received_on):
            return []
        return [f"The mail's own date was taken, not {wording.day(given)}, which was given with the upload."]
    taken = "the date given with the upload" if given else "the day of the upload"
    if arrival.received:
        dated = wording.day(arrival.received.date())
        return [f"The mail is dated {dated}, which cannot be right, so {taken} was taken instead."]
    return [] if given else [f"The file gives no date of receipt, so {taken} was taken."]


def _subject(arrival: Arrival) -> str:
    """ "Public records request" tells no case from another, so the text's first words stand instead."""
    if re.search(r"\w", _STOCK_WORDS.sub("", arrival.subject)):
        return arrival.subject
    return "" if arrival.text else arrival.name


def usable_address(address: str) -> str:
    try:
        validate_email(address)
    except ValidationError:
        return ""
    return address
