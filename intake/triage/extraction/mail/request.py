"""Find the request in a message: in its body, in a message that it forwards, or in an attachment."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import tzinfo

from directive.validation import InputError
from intake.triage.extraction import cues
from intake.triage.extraction.arrival import NO_TEXT, Arrival, Attachment, Mail, Words
from intake.triage.extraction.documents.tick_boxes import ticked_only
from intake.triage.extraction.kinds import kind_of
from intake.triage.extraction.limits import MAX_NESTED_MESSAGES, LimitError, check_count
from intake.triage.extraction.mail.attachments import Letter, is_ornament, letters_among
from intake.triage.extraction.mail.automatic import WHAT_IT_IS
from intake.triage.extraction.mail.forwards import is_forward, is_from_colleague, split_forward
from intake.triage.extraction.mail.headers import FIRST_REACHED, first_sent_elsewhere, same_office
from intake.triage.extraction.mail.unpacking import read_mail
from intake.triage.extraction.requester import requester_of


def request_in(mail: Mail, zone: tzinfo, depth: int = 0) -> Arrival:
    """The request, as yet with no name and no original."""
    check_count(depth, MAX_NESTED_MESSAGES, "messages inside one another")
    if mail.automatic:
        return _arrival(mail, Words(problem=WHAT_IT_IS[mail.automatic]), mail.body)
    if forwarded := split_forward(mail, zone):
        note, inner = forwarded
        if _passes_on(mail, note, inner):
            return _forwarded(mail, note, inner, request_in(inner, zone, depth + 1), [])
        # The sender asks for something of their own, and the rest is a quotation.
        mail = replace(mail, body=note + "\n\n> " + inner.body.replace("\n", "\n> "))
    elif (enclosed := next(_enclosed(mail, zone), None)) and _passes_on(mail, mail.body, enclosed[1]):
        found = request_in(enclosed[1], zone, depth + 1)
        return _forwarded(mail, mail.body, enclosed[1], found, _unread(mail, enclosed))
    return _arrival(mail, *_request_words(mail))


def _arrival(mail: Mail, words: Words, cover_note: str) -> Arrival:
    requester = requester_of(mail, f"{cover_note}\n\n{words.text}".strip())
    text = words.text
    if text and cues.subject_adds_scope(mail.subject, f"{text} {requester.name}"):
        text = f"Subject: {mail.subject}\n\n{text}"
    return Arrival(
        text=text,
        problem=words.problem,
        subject=mail.subject,
        requester_name=requester.name,
        requester_address=requester.address,
        is_requester_inferred=any((requester.name, requester.address)) and requester != mail.sender,
        received=mail.received,
        thread=mail.thread,
        automatic=mail.automatic,
        attachments=mail.attachments,
        cover_note=cover_note,
        notes=mail.notes + words.notes,
        unread=tuple(dict.fromkeys(mail.unread + words.unread)),
    )


def _enclosed(mail: Mail, zone: tzinfo) -> Iterator[tuple[Attachment | None, Mail]]:
    yield from ((None, inner) for inner in mail.enclosed)
    for file in mail.attachments:
        if (kind := kind_of(file.name, file.data)) in ("eml", "msg"):
            try:
                yield file, read_mail(kind, file.data, zone)
            except LimitError:
                raise
            except InputError:
                continue  # it is still kept, and named as unread


def _unread(mail: Mail, read: Iterable[Attachment | Mail | None]) -> list[str]:
    """A sentence for every attachment but those that were read."""
    seen = list(read)
    files = [file.name for file in mail.attachments if file not in seen and not is_ornament(file)]
    messages = [inner.subject or "with no subject" for inner in mail.enclosed if inner not in seen]
    return [
        *(f"The attachment {name} was not read." for name in files),
        *(f"The attached message “{subject}” was not read." for subject in messages),
    ]


def _passes_on(mail: Mail, note: str, inner: Mail) -> bool:
    """Whether the inner message is the request, and not background to the sender's own."""
    if cues.asks_on_its_own(note):
        # "Can you send her the emails?" between colleagues is not a request.
        from_outside = is_from_colleague(mail) and not same_office(inner.sender, mail.sender)
        return from_outside and (cues.asks_for_records(inner.body) or bool(inner.attachments))
    if cues.says_background_is_attached(note) and not is_forward(mail.subject):
        return False
    if cues.is_bare(note) or is_from_colleague(mail):
        return True
    points = is_forward(mail.subject) or cues.says_request_is_attached(note)
    return points and cues.asks_for_records(inner.body)


def _forwarded(mail: Mail, note: str, inner: Mail, found: Arrival, unread: list[str]) -> Arrival:
    """`found` is the request in the inner message."""
    notes = [f"Forwarded by {mail.sender.name or mail.sender.address or 'an unknown sender'}.", *mail.notes]
    received = mail.received or found.received
    # The clock starts when a request reaches anyone in the office, not when they pass it on.
    was_here = is_from_colleague(mail) or same_office(inner.recipient, mail.recipient)
    if not (was_here and found.received):
        notes.append(first_sent_elsewhere(found.received))
    elif received and found.received < received:
        received = found.received
        notes.append(FIRST_REACHED)
    if cues.may_add_scope(note, mail.sender.name, f"{found.text} {found.requester_name}"):
        unread = [*unread, f"The note above the forwarded request was not read: “{note[:300]}”"]
    return replace(
        found,
        subject=found.subject or mail.subject,
        is_requester_inferred=bool(found.requester_name or found.requester_address),
        received=received,
        thread=mail.thread,
        attachments=tuple(dict.fromkeys(mail.attachments + found.attachments)),
        cover_note=f"{note}\n\n{found.cover_note}".strip(),
        notes=(*notes, *found.notes),
        unread=tuple(dict.fromkeys((*mail.unread, *unread, *found.unread))),
    )


def _request_words(mail: Mail) -> tuple[Words, str]:
    """The request, and the cover note if the body is no more than one."""
    if mail.encrypted:
        return Words(problem="The message is encrypted."), mail.body
    letters = letters_among([file for file in mail.attachments if not is_ornament(file)], mail.body)
    body = ticked_only(Words(mail.body, unread=tuple(_unread(mail, (file for file, _ in letters)))))
    if letters and letters[0][1].text:
        return _with_letters(body, letters, mail.sender.name)
    if letters:
        file, words = letters[0]
        problem = f"The request seems to be in the attachment {file.name}. {words.problem}"
        if cues.asks_on_its_own(body.text):
            return replace(body, unread=(problem, *body.unread)), ""
        return Words(problem=problem, unread=body.unread), body.text
    if body.text.strip():
        return body, ""
    if cues.subject_adds_scope(mail.subject, ""):
        return replace(body, text=mail.subject, notes=("The message has only a subject line.",)), ""
    return replace(body, text="", problem=NO_TEXT), ""


def _with_letters(body: Words, letters: list[Letter], sender: str) -> tuple[Words, str]:
    notes = [f"The request was read from the attachment {file.name}." for file, _ in letters]
    notes += dict.fromkeys(note for _, words in letters for note in words.notes)
    unread = [f"In {file.name}: {part}" for file, words in letters for part in words.unread]
    text = "\n\n".join(dict.fromkeys(words.text for _, words in letters))
    words = Words(text, notes=(*body.notes, *notes), unread=(*unread, *body.unread))
    if cues.may_add_scope(body.text, sender, text):
        return replace(words, text=f"{body.text}\n\n{text}"), ""
    return words, body.text
