"""What a reader returns. Offsets count characters of the original text.

Readings are stored as JSON in this shape, so a new field needs a default.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, Protocol

from directive.engine.policy import Policy
from directive.engine.scope import Axis, Item, NameList


@dataclass(frozen=True, order=True)
class Span:
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


@dataclass(frozen=True)
class Evidence:
    """The words that one value came from. `key` is a term's key, or a name. A period has none."""

    field: Axis | NameList | Literal["period"]
    key: str
    span: Span
    how: Literal["name", "spelling", "meaning", "date", "model"] = "name"
    excluded: bool = False


@dataclass(frozen=True)
class ReadItem:
    stated: Item
    evidence: tuple[Evidence, ...] = ()
    # Words that ask for less than its cells and selectors: "finals only".
    limits: tuple[str, ...] = ()
    # It names a site that could not be settled, so the default matter must not be filled in.
    unknown_matter: bool = False
    # The requester's own words for this item, which a search order quotes.
    words: tuple[Span, ...] = ()
    # Subjects that may only narrow another, and were kept as subjects out of doubt.
    doubtful_subjects: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """Something that a person must settle. `phrase` is the words at issue, as written."""

    kind: Literal[
        # These leave nothing sound to search for.
        "ambiguous_name",
        "bad_dates",
        "unknown_event",
        "no_request",
        # These stop only a re-release.
        "unknown_name",
        "every_site",
        "own_records",
        "special_copy",
        "private_name",
        "not_understood",
        "unread_file",
        "unsupported",
    ]
    text: str
    phrase: str = ""
    span: Span | None = None
    axis: Axis | None = None
    candidates: tuple[str, ...] = ()

    @property
    def stops_search(self) -> bool:
        if self.kind == "unknown_name":
            # Only a reading stored by 0.1.0 has an unknown site, and none of its items holds that site.
            return self.axis == "matters"
        return self.kind in ("ambiguous_name", "bad_dates", "unknown_event", "no_request")


@dataclass(frozen=True)
class Referral:
    """A part of the request that another body holds."""

    body: str
    span: Span | None = None
    # What was read of that part. It is shown, and never searched.
    items: tuple[ReadItem, ...] = ()


@dataclass(frozen=True)
class Lookalike:
    """A matter that was read, and another whose name is close to it."""

    read: str
    other: str


@dataclass(frozen=True)
class NearMatter:
    """A subject whose name is close to a listed matter's. They stay apart until a person joins them."""

    subject: str
    matter: str


@dataclass(frozen=True)
class Reading:
    """With referrals and neither items nor questions, the whole request belongs elsewhere."""

    reader: Literal["offline", "model", "form"]
    items: tuple[ReadItem, ...] = ()
    questions: tuple[Question, ...] = ()
    referrals: tuple[Referral, ...] = ()
    # From 0 to 1, that the whole reading is right, its questions and referrals included.
    confidence: float = 1.0
    # Why the confidence is not higher, in sentences for an officer.
    doubts: tuple[str, ...] = ()
    # Where the ask stands in the text.
    passages: tuple[Span, ...] = ()
    # Words that tell the desk what to do. They were ignored.
    instructions: tuple[Span, ...] = ()
    lookalikes: tuple[Lookalike, ...] = ()
    # How the reading was made, where that was unusual: a model that was down, or missing.
    notices: tuple[str, ...] = ()
    near_matters: tuple[NearMatter, ...] = ()
    # The requester's own name, firm and address, which no search order quotes.
    requester_details: tuple[Span, ...] = ()

    def with_unread(self, parts: Iterable[str]) -> "Reading":
        """With a question for each part of the request's file that no reader saw."""
        unread = (Question("unread_file", part) for part in parts)
        return replace(self, questions=tuple(dict.fromkeys((*self.questions, *unread))))

    def stated_keys(self, axis: Axis | NameList) -> set[str]:
        return {key for item in self.items for key in item.stated.stated(axis)}


class Reader(Protocol):
    def read(self, text: str, received: date, policy: Policy) -> Reading: ...
