"""What is said of a proposal before anybody confirms it."""

import hashlib
from dataclasses import dataclass
from enum import Enum
from typing import Literal

Level = Literal["clear", "caution", "blocker"]


class Concern(Enum):
    PRIOR_CHANGED = "A prior that it rests on has changed"
    FILE_DAMAGED = "A stored file is gone or damaged"
    CONTESTED = "It overlaps records that were recalled or withheld"
    ANSWERED = "The requester has answered since it was read"
    OWN_RECORDS = "It is for the requester's own records"
    ASSUMED = "An assumed value decides the answer"
    RETIRED = "A term was retired while the request was open"
    GUESSED_MATTER = "The matter is not named in full"
    LOOKALIKE = "Another matter has a similar name"
    AGEING = "A prior is about to age out"
    OVERRIDDEN_BEFORE = "An officer overrode a similar case"
    READERS_DISAGREE = "The two readers disagree"
    NO_FILES = "The files to send are not on record"

    @property
    def blocks(self) -> bool:
        return self in (Concern.PRIOR_CHANGED, Concern.FILE_DAMAGED)


@dataclass(frozen=True)
class CautionEvidence:
    """A sentence, which follows a link if it is about a prior or a case."""

    text: str
    link_text: str = ""
    url: str = ""
    # The end of the text, where that is another case's words, which must go when that case is erased.
    quotation: str = ""

    def __str__(self) -> str:
        return f"{self.link_text} {self.text}".strip()


@dataclass(frozen=True)
class Alert:
    concern: Concern
    evidence: tuple[CautionEvidence, ...]

    def __str__(self) -> str:
        return f"{self.concern.value}: {' '.join(map(str, self.evidence))}"

    @property
    def for_the_trail(self) -> str:
        sentences = (str(one).removesuffix(one.quotation) for one in self.evidence)
        return f"{self.concern.value}: {' '.join(sentences)}"

    @property
    def key(self) -> str:
        """Changes with the evidence, so that nobody acknowledges what they were not shown."""
        return f"{self.concern.name.lower()}-{hashlib.sha256(str(self).encode()).hexdigest()[:12]}"


@dataclass(frozen=True)
class Mark:
    alerts: tuple[Alert, ...]
    # Its reading has an open doubt. That stops no search, but the proposal must not be called clear.
    is_doubted: bool = False

    @property
    def blockers(self) -> list[Alert]:
        return [alert for alert in self.alerts if alert.concern.blocks]

    @property
    def cautions(self) -> list[Alert]:
        return [alert for alert in self.alerts if not alert.concern.blocks]

    @property
    def caution_keys(self) -> list[str]:
        return [alert.key for alert in self.cautions]

    @property
    def level(self) -> Level:
        return "blocker" if self.blockers else "caution" if self.cautions else "clear"
