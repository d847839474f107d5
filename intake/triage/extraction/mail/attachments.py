"""Which of a message's attachments are the request. Every other is named as unread."""

import re
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO

from PIL import Image

from directive.validation import InputError
from intake.triage.extraction import cues
from intake.triage.extraction.arrival import Attachment, Words
from intake.triage.extraction.documents import read_document
from intake.triage.extraction.kinds import kind_of

Letter = tuple[Attachment, Words]

_MOST_READ = 10
_SAYS_NOTHING = re.compile(r"(?i)\.(vcf|p7s|sig)$|^signature\.asc$")
_ORNAMENT = re.compile(r"(?i)logo|signature|banner|icon|^outlook-")
_NAMED_AS_A_REQUEST = re.compile(r"(?i)request|foi|list|schedule|items|addend|supplement")
_TABLES_AND_DATA = re.compile(r"(?i)\.(ics|csv|json|xml)$")


def is_ornament(file: Attachment) -> bool:
    """A calling card, a signature, or a picture too small to hold a request."""
    if _SAYS_NOTHING.search(file.name) or not file.data.strip():
        return True
    if kind_of(file.name, file.data) != "image":
        return False
    with suppress(Exception), Image.open(BytesIO(file.data)) as picture:
        width, height = picture.size
        is_small = (width <= 400 and height <= 250) or height < 20
        return is_small or (bool(_ORNAMENT.search(file.name)) and height <= 400)
    return len(file.data) < 1000


def words_of(file: Attachment) -> Words:
    try:
        return read_document(kind_of(file.name, file.data), file.data)
    except InputError as error:
        return Words(problem=f"It could not be read: {error}.")


def letters_among(files: Sequence[Attachment], note: str) -> list[Letter]:
    """The attachments that a cover note stands for: those that ask for records, or else the likeliest."""
    if not files or not _covers_a_letter(note):
        return []
    kinds = [
        (file, kind_of(file.name, file.data)) for file in files if not _TABLES_AND_DATA.search(file.name)
    ]
    documents = [file for file, kind in kinds if kind not in ("eml", "msg", "mbox", "image")]
    documents = documents or [file for file, kind in kinds if kind == "image"]
    documents = [file for file in documents if not cues.is_named_as_background(file.name)] or documents
    read = [(file, words_of(file)) for file in documents[:_MOST_READ]]
    asking = [letter for letter in read if cues.asks_for_records(letter[1].text)]
    if not (cues.is_bare(note) or cues.says_request_is_attached(note)):
        return asking  # "Quarry emails, 2024; see the attached" may enclose anything
    # A list of records needs no verb, where its name or the note says that it is part of the request.
    are_all_requests = bool(re.search(r"(?i)\brequests\b", note))
    listing = [
        (file, words)
        for file, words in read
        if cues.names_records(words.text) and (are_all_requests or _NAMED_AS_A_REQUEST.search(file.name))
    ]
    # A letter that cannot be read may well be the request, so nothing else is taken in its place.
    likeliest = sorted(read, key=lambda one: (not _NAMED_AS_A_REQUEST.search(one[0].name), bool(one[1].text)))
    return [letter for letter in read if letter in asking or letter in listing] or likeliest[:1]


def _covers_a_letter(note: str) -> bool:
    if cues.says_request_is_attached(note):
        return True
    if cues.asks_on_its_own(note) or cues.says_background_is_attached(note):
        return False
    return cues.is_bare(note) or cues.mentions_attachment(note)
