"""One file, of any kind, to its requests."""

from dataclasses import replace
from datetime import tzinfo
from zoneinfo import ZoneInfo

from directive.validation import InputError
from intake.triage.extraction import cues
from intake.triage.extraction.archives import LockedError, files_in_zip
from intake.triage.extraction.arrival import LOCKED, Arrival, Attachment, Mail
from intake.triage.extraction.documents import read_document
from intake.triage.extraction.kinds import Kind, kind_of
from intake.triage.extraction.limits import MAX_MESSAGES, check_length, check_size
from intake.triage.extraction.mail.attachments import is_ornament, words_of
from intake.triage.extraction.mail.mime import split_mailbox
from intake.triage.extraction.mail.request import request_in
from intake.triage.extraction.mail.unpacking import read_mail, unpacked
from intake.triage.extraction.names import safe_name
from intake.triage.extraction.requester import signer_of

EVERY_MESSAGE = range(MAX_MESSAGES)


def extract(name: str, data: bytes, time_zone: str, only: range = EVERY_MESSAGE) -> list[Arrival]:
    """At least one request. Not for threads, which PDFium forbids: a server calls `extract_safely`.

    `only` picks some of a mailbox's messages, counting from 0.
    """
    name, zone = safe_name(name), ZoneInfo(time_zone)
    try:
        check_size(len(data))
        kind = kind_of(name, data)
        several = _separate_requests(name, kind, data)
        if not several:
            return [_arrival(name, "eml" if kind == "mbox" else kind, data, zone)]
        return [_one_of(f"{name}#{at + 1}", file, zone) for at, file in enumerate(several) if at in only]
    except LockedError:
        return [Arrival(name, data, problem=_asking_for_text(LOCKED))]
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def messages_in(name: str, data: bytes) -> list[bytes]:
    """Of a mailbox; none for any other file. Nothing is parsed, so a server may call it."""
    return split_mailbox(data) if kind_of(name, data) == "mbox" else []


def refused_message(name: str, mailbox: bytes, at: int, cause: str) -> Arrival:
    """For a message that even a process of its own could not read."""
    return _refused(f"{name}#{at + 1}", _separate_requests(name, "mbox", mailbox)[at], cause)


def _separate_requests(name: str, kind: Kind, data: bytes) -> list[Attachment]:
    """A zip is one request and its enclosures, unless it holds mail or the letters of several people."""
    if kind == "mbox":
        stem = name.removesuffix(".mbox")
        return [Attachment(f"{stem}-{n}.eml", message) for n, message in enumerate(split_mailbox(data), 1)]
    files = [file for file in files_in_zip(data) if not is_ornament(file)] if kind == "zip" else []
    if all(kind_of(file.name, file.data) in ("eml", "msg") for file in files):
        return files
    letters = [words_of(file).text for file in files] if len(files) > 1 else []
    signers = {signer_of(text).name for text in letters if cues.asks_for_records(text)}
    return files if len(signers - {""}) > 1 else []


def _one_of(name: str, file: Attachment, zone: tzinfo) -> Arrival:
    """One bad message does not cost the others, and is not lost itself."""
    kind = "eml" if file.name.endswith(".eml") else kind_of(file.name, file.data)
    try:
        return replace(_arrival(name, kind, file.data, zone), own_name=file.name)
    except InputError as error:
        return _refused(name, file, str(error))


def _refused(name: str, file: Attachment, cause: str) -> Arrival:
    return Arrival(name, file.data, file.name, problem=_asking_for_text(f"It was refused: {cause}."))


def _arrival(name: str, kind: Kind, data: bytes, zone: tzinfo) -> Arrival:
    if kind in ("eml", "msg"):
        mail = read_mail(kind, data, zone)
        found = replace(request_in(mail, zone), as_sent=replace(mail, attachments=(), enclosed=()))
    elif kind in ("zip", "tnef", "signed"):
        found = request_in(unpacked(Mail(attachments=(Attachment(name, data),)), zone), zone)
    else:
        words = read_document(kind, data)
        signer = signer_of(words.text)
        found = Arrival(
            text=words.text,
            problem=words.problem,
            requester_name=signer.name,
            requester_address=signer.address,
            is_requester_inferred=bool(signer.name or signer.address),
            notes=words.notes,
            unread=words.unread,
        )
    check_length(len(found.text))
    problem = _asking_for_text(found.problem) if found.problem and not found.automatic else found.problem
    return replace(found, name=name, original=data, problem=problem)


def _asking_for_text(cause: str) -> str:
    return f"No readable text was found in this file. {cause} Type or paste the text of the request."
