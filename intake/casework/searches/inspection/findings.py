from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from directive import wording


class FindingKind(StrEnum):
    TEXT_UNDER_BOX = auto()
    SCAN_UNDER_BOX = auto()
    UNAPPLIED_REDACTION = auto()
    TRACKED_CHANGES = auto()
    COMMENTS = auto()
    HIDDEN_TEXT = auto()
    BLACKED_OUT_TEXT = auto()
    HIDDEN_SHEETS = auto()
    HIDDEN_CELLS = auto()
    HIDDEN_SLIDES = auto()
    SPEAKER_NOTES = auto()
    ARCHIVE = auto()
    LOCKED = auto()
    UNREADABLE = auto()


FALSE_REDACTIONS = frozenset(
    {
        FindingKind.TEXT_UNDER_BOX,
        FindingKind.SCAN_UNDER_BOX,
        FindingKind.UNAPPLIED_REDACTION,
        FindingKind.BLACKED_OUT_TEXT,
    }
)
_WORDS = {
    FindingKind.TEXT_UNDER_BOX: "has text under a black box",
    FindingKind.SCAN_UNDER_BOX: "has a black box that can be lifted off the scan beneath it",
    FindingKind.UNAPPLIED_REDACTION: "has redactions that were marked but never applied",
    FindingKind.TRACKED_CHANGES: "has tracked changes",
    FindingKind.COMMENTS: "has comments",
    FindingKind.HIDDEN_TEXT: "has hidden text",
    FindingKind.BLACKED_OUT_TEXT: "has text that is only highlighted in black",
    FindingKind.HIDDEN_SHEETS: "has hidden sheets",
    FindingKind.HIDDEN_CELLS: "has data in hidden rows or columns",
    FindingKind.HIDDEN_SLIDES: "has hidden slides",
    FindingKind.SPEAKER_NOTES: "has speaker notes",
    FindingKind.ARCHIVE: "is a zip, and the files inside it have not been checked",
    FindingKind.LOCKED: "is locked with a password, so it could not be checked",
    FindingKind.UNREADABLE: "is damaged or too complex, so it could not be checked",
}


@dataclass(frozen=True)
class Finding:
    """It quotes nothing from the file, so storing it keeps nothing that erasure must reach."""

    kind: FindingKind
    pages: tuple[int, ...] = ()

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Finding":
        return cls(FindingKind(stored["kind"]), tuple(stored["pages"]))

    def __str__(self) -> str:
        if not self.pages:
            return _WORDS[self.kind]
        pages = wording.listed(map(str, self.pages), 8)
        return f"{_WORDS[self.kind]}, on page{'s' if len(self.pages) > 1 else ''} {pages}"


@dataclass(frozen=True)
class PagePicture:
    number: int
    png_base64: str
    # What anybody could copy from under its boxes.
    words: tuple[str, ...]
