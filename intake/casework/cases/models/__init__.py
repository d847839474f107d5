from intake.casework.cases.models.case import (
    LONGEST_REFERENCE,
    OPEN,
    UNDECIDED,
    Case,
    ClockEntry,
    Note,
    RequesterAnswer,
    State,
    WatchedPart,
    has_status,
)
from intake.casework.cases.models.decision import Basis, Decision, Kind, Verdict
from intake.casework.cases.models.numbering import Numbering, SeriesCounter
from intake.casework.cases.models.proposal import MatchedPrior, PriorSnapshot, Proposal
from intake.casework.cases.models.reading import (
    CallAllowance,
    ConfirmedPhrase,
    LanguageModelCall,
    StoredReading,
)

__all__ = [
    "LONGEST_REFERENCE",
    "OPEN",
    "UNDECIDED",
    "Basis",
    "CallAllowance",
    "Case",
    "ClockEntry",
    "ConfirmedPhrase",
    "Decision",
    "Kind",
    "LanguageModelCall",
    "MatchedPrior",
    "Note",
    "Numbering",
    "PriorSnapshot",
    "Proposal",
    "RequesterAnswer",
    "SeriesCounter",
    "State",
    "StoredReading",
    "Verdict",
    "WatchedPart",
    "has_status",
]
