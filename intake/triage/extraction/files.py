"""One file, of any kind, to its requests."""

from dataclasses import replace
from datetime import tzinfo
from zoneinfo import ZoneInfo

from directive.validation import InputError
from intake.triage.extraction.arrival import Arrival
from intake.triage.extraction.documents import read_document
from intake.triage.extraction.kinds import Kind, kind_of
from intake.triage.extraction.limits import check_length, check_size
from intake.triage.extraction.messages import read_mail, request_in
from intake.triage.extraction.mime import split_mailbox
from intake.triage.extraction.names import safe_name
from intake.triage.extraction.requester import signer_of


def extract(name: str, data: bytes, time_zone: str) -> list[Arrival]:
    """At least one request. Not for threads, which PDFium forbids: a server calls `extract_safely`."""
    name, zone = safe_name(name), ZoneInfo(time_zone)
    try:
        check_size(len(data))
        kind = kind_of(name, data)
        if kind == "mbox" and (messages := split_mailbox(data)):
            return [_from_mailbox(f"{name}#{n}", message, zone) for n, message in enumerate(messages, 1)]
        return [_arrival(name, "eml" if kind == "mbox" else kind, data, zone)]
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _from_mailbox(name: str, message: bytes, zone: tzinfo) -> Arrival:
    """One bad message does not cost the others, and is not lost itself."""
    try:
        return _arrival(name, "eml", message, zone)
    except InputError as error:
        return Arrival(name, message, problem=_asking_for_text(f"The message was refused: {error}."))


def _arrival(name: str, kind: Kind, data: bytes, zone: tzinfo) -> Arrival:
    if kind in ("eml", "msg"):
        found = replace(request_in(read_mail(kind, data, zone), zone), name=name, original=data)
        check_length(len(found.text))
    else:
        words = read_document(kind, data)
        signer = signer_of(words.text)
        found = Arrival(
            name,
            data,
            words.text,
            words.problem,
            requester_name=signer.name,
            requester_address=signer.address,
            notes=words.notes,
            unread=words.unread,
        )
    return replace(found, problem=_asking_for_text(found.problem)) if found.problem else found


def _asking_for_text(cause: str) -> str:
    return f"No readable text was found in this file. {cause} Type or paste the text of the request."
