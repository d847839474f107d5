"""From an uploaded file to its cases."""

import hashlib
import re
from collections.abc import Iterator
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
from intake.casework.arrivals.models import ArrivedFile
from intake.casework.cases.actions.opening import Particulars, could_have_arrived, open_case
from intake.casework.cases.models import Case
from intake.triage.extraction import Arrival, extract_safely

_STOCK_WORDS = re.compile(
    r"(?i)\b(?:a|act|access|for|foia?|foil|freedom|fwd?|information|new|of|open|pra|public|re|records?"
    r"|requests?|to)\b"
)


class Receipt(NamedTuple):
    name: str
    case: Case
    is_new: bool


def receive_file(
    name: str, data: bytes, received_on: date | None = None, *, actor: User
) -> Iterator[Receipt]:
    """A case for each request in a file. `received_on` stands in where no mail gives the date.

    Each is a transaction of its own, so a long mailbox keeps nobody waiting, and giving it again finishes it.
    """
    require(actor, Role.OFFICER)
    for arrival in extract_safely(name, data, in_force().policy.time_zone):
        checksum = hashlib.sha256(arrival.original).hexdigest()
        if seen := ArrivedFile.objects.filter(checksum=checksum, is_attachment=False).first():
            yield Receipt(arrival.name, seen.case, is_new=False)
        else:
            yield Receipt(arrival.name, *_open(arrival, _stored(arrival), received_on, actor))


def _stored(arrival: Arrival) -> list[ArrivedFile]:
    """Unsaved rows for the original and then its attachments, whose bytes are now in the store."""
    # One message of a mailbox is downloaded as a mail of its own.
    name = re.sub(r"(?i)(?:\.mbox)?#(\d+)$", r"-\1.eml", arrival.name)
    return [
        ArrivedFile(name=name, cover_note=arrival.cover_note, **storage.keep([arrival.original])._asdict()),
        *(
            ArrivedFile(name=part.name, is_attachment=True, **storage.keep([part.data])._asdict())
            for part in arrival.attachments
        ),
    ]


@writing()
def _open(arrival: Arrival, files: list[ArrivedFile], given: date | None, actor: User) -> tuple[Case, bool]:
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
        requester_email=arrival.requester_address if _is_address(arrival.requester_address) else "",
    )
    case, is_new = open_case(
        arrival.text,
        particulars,
        problem=arrival.problem,
        submission=f"file:{original.checksum}",
        actor=actor,
    )
    if is_new:
        original.notes = [*arrival.notes, *([] if mailed else _date_notes(arrival, given))]
        original.unread = list(arrival.unread)
        for file in files:
            file.case = case
        ArrivedFile.objects.bulk_create(files)
        checksums = [{"name": file.name, "sha256": file.checksum} for file in files]
        case.audit("case.arrived", f"Taken from {arrival.name}", actor=actor, after={"files": checksums})
    return case, is_new


def _date_notes(arrival: Arrival, given: date | None) -> list[str]:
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


def _is_address(address: str) -> bool:
    try:
        validate_email(address)
    except ValidationError:
        return False
    return True
