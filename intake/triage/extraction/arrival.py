"""What is taken from a file."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

LOCKED = "It is locked with a password."
NO_TEXT = "It has no text."

# Mail that a program sent in answer to other mail. It is never a request.
Automatic = Literal["", "bounce", "away", "receipt"]


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Thread:
    """A message's identifiers, each in its angle brackets."""

    message_id: str = ""
    # For a bounce, the message that came back.
    in_reply_to: str = ""
    references: tuple[str, ...] = ()


@dataclass(frozen=True)
class Arrival:
    """One request. It has either `text`, or a `problem` that says why not."""

    # The file's safe name, with `#n` after it for one of several in a mailbox or a zip.
    name: str = ""
    original: bytes = field(default=b"", repr=False)
    # What to call the original, where it was taken out of a mailbox or a zip.
    own_name: str = ""
    text: str = ""
    problem: str = ""
    subject: str = ""
    requester_name: str = ""
    requester_address: str = ""
    # The name or address was worked out from the text, and not given by a mail's sender.
    is_requester_inferred: bool = False
    # When the mail reached the office, in the office's time zone.
    received: datetime | None = None
    thread: Thread = Thread()
    automatic: Automatic = ""
    attachments: tuple[Attachment, ...] = ()
    # What a mail said that was not taken as the request: "see attached", or a colleague's "please log".
    cover_note: str = ""
    # Sentences for the officer, where the text or the date was not simply there to be read.
    notes: tuple[str, ...] = ()
    # A sentence for each part of the file that is not in `text`, and so might ask for more.
    unread: tuple[str, ...] = ()
    # The outermost message, less its files: who really sent it, and all that they wrote.
    as_sent: "Mail | None" = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Words:
    """What one document says, or why that cannot be told."""

    text: str = ""
    problem: str = ""
    notes: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()


@dataclass(frozen=True)
class Person:
    name: str = ""
    address: str = ""

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2].lower()


@dataclass(frozen=True)
class Mail:
    """A message, whichever format held it."""

    subject: str = ""
    sender: Person = Person()
    reply_to: Person = Person()
    recipient: Person = Person()
    received: datetime | None = None
    thread: Thread = Thread()
    automatic: Automatic = ""
    body: str = ""
    attachments: tuple[Attachment, ...] = ()
    # Messages that Outlook stored inside this one, which have no bytes of their own.
    enclosed: tuple["Mail", ...] = ()
    encrypted: bool = False
    notes: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
