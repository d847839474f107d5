"""What is taken from a file."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Arrival:
    """One request. It has either `text`, or a `problem` that says why not and asks for the text."""

    # The file's safe name, with `#n` after it for a message of a mailbox.
    name: str
    original: bytes = field(repr=False)
    text: str = ""
    problem: str = ""
    subject: str = ""
    requester_name: str = ""
    requester_address: str = ""
    # When the mail reached the office, in the office's time zone.
    received: datetime | None = None
    attachments: tuple[Attachment, ...] = ()
    # What a mail said that was not taken as the request: "see attached", or a colleague's "please log".
    cover_note: str = ""
    # Sentences for the officer, where the text or the date was not simply there to be read.
    notes: tuple[str, ...] = ()
    # A sentence for each part of the file that is not in `text`, and so might ask for more.
    unread: tuple[str, ...] = ()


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
    body: str = ""
    attachments: tuple[Attachment, ...] = ()
    # Messages that Outlook stored inside this one, which have no bytes of their own.
    enclosed: tuple["Mail", ...] = ()
    encrypted: bool = False
