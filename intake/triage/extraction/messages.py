"""Find the request in a message: in its body, in a message that it forwards, or in an attachment."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import tzinfo

from directive.validation import InputError
from intake.triage.extraction import cues
from intake.triage.extraction.arrival import Arrival, Attachment, Mail, Words
from intake.triage.extraction.documents import NO_TEXT, damage_refused, read_document
from intake.triage.extraction.forwards import is_forward, split_forward
from intake.triage.extraction.kinds import Kind, kind_of
from intake.triage.extraction.limits import MAX_NESTED_MESSAGES, LimitError, check_count
from intake.triage.extraction.mime import read_mime
from intake.triage.extraction.outlook import read_outlook
from intake.triage.extraction.requester import requester_of

_MAX_DOCUMENTS_READ = 10
_NOT_A_LETTER = re.compile(r"(?i)\.(vcf|ics|p7s|asc|csv|json|xml)$|^(image\d+|logo|signature|outlook-)")


def read_mail(kind: Kind, data: bytes, zone: tzinfo) -> Mail:
    with damage_refused(kind):
        return read_outlook(data, zone) if kind == "msg" else read_mime(data, zone)


def request_in(mail: Mail, zone: tzinfo, depth: int = 0) -> Arrival:
    """The request, as yet with no name and no original."""
    check_count(depth, MAX_NESTED_MESSAGES, "messages inside one another")
    if forwarded := split_forward(mail, zone):
        note, inner = forwarded
        if _passes_on(mail, note, inner):
            return _forwarded(mail, note, inner, zone, depth)
        # The sender asks for something of their own, and the rest is a quotation.
        mail = replace(mail, body=note + "\n\n" + "\n".join(f"> {line}" for line in inner.body.split("\n")))
    elif (enclosed := next(_enclosed(mail, zone), None)) and _passes_on(mail, mail.body, enclosed):
        return _forwarded(mail, mail.body, enclosed, zone, depth)
    words, cover_note = _request_words(mail)
    requester = requester_of(mail, f"{cover_note}\n\n{words.text}".strip())
    text = words.text
    if text and cues.subject_adds_scope(mail.subject, f"{text} {requester.name}"):
        text = f"Subject: {mail.subject}\n\n{text}"
    return Arrival(
        name="",
        original=b"",
        text=text,
        problem=words.problem,
        subject=mail.subject,
        requester_name=requester.name,
        requester_address=requester.address,
        received=mail.received,
        attachments=mail.attachments,
        cover_note=cover_note,
        notes=words.notes,
        unread=words.unread,
    )


def _enclosed(mail: Mail, zone: tzinfo) -> Iterator[Mail]:
    yield from mail.enclosed
    for file in mail.attachments:
        if (kind := kind_of(file.name, file.data)) in ("eml", "msg"):
            try:
                yield read_mail(kind, file.data, zone)
            except LimitError:
                raise
            except InputError:
                continue  # it is still kept as a file


def _passes_on(mail: Mail, note: str, inner: Mail) -> bool:
    """Whether the inner message is the request, and not background to the sender's own."""
    if cues.asks_on_its_own(note):
        # "Can you send her the emails?" between colleagues is not a request.
        from_outside = _is_from_colleague(mail) and inner.sender.domain != mail.sender.domain
        return from_outside and (cues.asks_for_records(inner.body) or bool(inner.attachments))
    if cues.says_background_is_attached(note) and not is_forward(mail.subject):
        return False
    if cues.is_bare(note) or _is_from_colleague(mail):
        return True
    points = is_forward(mail.subject) or cues.says_request_is_attached(note)
    return points and cues.asks_for_records(inner.body)


def _is_from_colleague(mail: Mail) -> bool:
    return bool(mail.sender.domain) and mail.sender.domain == mail.recipient.domain


def _forwarded(mail: Mail, note: str, inner: Mail, zone: tzinfo, depth: int) -> Arrival:
    found = request_in(inner, zone, depth + 1)
    notes = [f"Forwarded by {mail.sender.name or mail.sender.address or 'an unknown sender'}."]
    if (count := len(list(_enclosed(mail, zone)))) > 1:
        notes.append(
            f"{count} messages are attached, and only one was read. Add any other request by itself."
        )
    received = mail.received or found.received
    # The clock starts when a request reaches anyone in the office, not when they pass it on.
    if _is_from_colleague(mail) and received and found.received and found.received < received:
        received = found.received
        notes.append("It counts as received when it first reached the office, before it was forwarded.")
    return replace(
        found,
        subject=found.subject or mail.subject,
        received=received,
        attachments=tuple(dict.fromkeys(mail.attachments + found.attachments)),
        cover_note=f"{note}\n\n{found.cover_note}".strip(),
        notes=(*notes, *found.notes),
    )


def _request_words(mail: Mail) -> tuple[Words, str]:
    """The request, and the cover note if the body is no more than one."""
    body = mail.body
    if mail.encrypted:
        return Words(problem="The message is encrypted."), body
    letters = _letters(mail.attachments) if mail.attachments and _covers_a_letter(body) else []
    if letters and not cues.is_bare(body) and not cues.says_request_is_attached(body):
        # "Quarry emails, 2024; see the attached" may enclose anything, so only a request is read.
        letters = [(name, words) for name, words in letters if cues.asks_for_records(words.text)]
    if not letters:
        if not body and cues.subject_adds_scope(mail.subject, ""):
            return Words(mail.subject, notes=("The message has only a subject line.",)), ""
        unread = [file.name for file in mail.attachments if not _NOT_A_LETTER.search(file.name)]
        kept = (f"Kept, but not read as part of the request: {', '.join(unread)}.",) if unread else ()
        return (Words(body, unread=kept) if body else Words(problem=NO_TEXT)), ""
    if not letters[0][1].text:
        name, words = letters[0]
        problem = f"The request seems to be in the attachment {name}. {words.problem}"
        return (
            (Words(body, unread=(problem,)), "")
            if cues.asks_on_its_own(body)
            else (Words(problem=problem), body)
        )
    notes = [f"The request was read from the attachment {name}." for name, _ in letters]
    notes += dict.fromkeys(note for _, words in letters for note in words.notes)
    texts = list(dict.fromkeys(words.text for _, words in letters))
    if cues.is_bare(body):
        return Words("\n\n".join(texts), notes=tuple(notes)), body
    return Words("\n\n".join([body, *texts]), notes=tuple(notes)), ""


def _covers_a_letter(body: str) -> bool:
    if cues.says_request_is_attached(body):
        return True
    if cues.asks_on_its_own(body) or cues.says_background_is_attached(body):
        return False
    return cues.is_bare(body) or cues.mentions_attachment(body)


def _letters(files: tuple[Attachment, ...]) -> list[tuple[str, Words]]:
    """The attachments that ask for records; failing that, the likeliest."""
    kinds = [(file, kind_of(file.name, file.data)) for file in files if not _NOT_A_LETTER.search(file.name)]
    documents: list[tuple[Attachment, Kind]] = [
        (file, kind) for file, kind in kinds if kind not in ("eml", "msg", "mbox", "image")
    ]
    if not documents:
        documents = [(file, kind) for file, kind in kinds if kind == "image"]
    read = [(file.name, _attachment_words(kind, file.data)) for file, kind in documents[:_MAX_DOCUMENTS_READ]]
    read = [letter for letter in read if not cues.is_named_as_background(letter[0])] or read
    asking = [letter for letter in read if cues.asks_for_records(letter[1].text)]
    if asking:
        return asking
    # A letter that cannot be read may well be the request, so nothing else is taken in its place.
    return sorted(
        read, key=lambda letter: (not re.search("(?i)request|foi", letter[0]), bool(letter[1].text))
    )[:1]


def _attachment_words(kind: Kind, data: bytes) -> Words:
    try:
        return read_document(kind, data)
    except InputError as error:
        return Words(problem=f"It could not be read: {error}.")
