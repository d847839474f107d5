from intake.casework.cases.models.case import OPEN, UNDECIDED, Case, ClockEntry, Note, State, has_status
from intake.casework.cases.models.decision import Basis, Decision, Kind, Verdict
from intake.casework.cases.models.proposal import MatchedPrior, Proposal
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
    "Proposal",
    "State",
    "StoredReading",
    "Verdict",
    "has_status",
]
