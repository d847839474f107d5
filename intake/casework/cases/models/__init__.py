from intake.casework.cases.models.case import (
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
from intake.casework.cases.models.proposal import MatchedPrior, PriorSnapshot, Proposal
from intake.casework.cases.models.reading import (
    CallAllowance,
    ConfirmedPhrase,
    LanguageModelCall,
    StoredReading,
)

__all__ = [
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
    "PriorSnapshot",
    "Proposal",
    "RequesterAnswer",
    "State",
    "StoredReading",
    "Verdict",
    "WatchedPart",
    "has_status",
]
