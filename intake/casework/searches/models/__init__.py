from intake.casework.searches.models.closing import (
    Appeal,
    AppealResult,
    Closing,
    ClosingKind,
    Origin,
    Reopening,
)
from intake.casework.searches.models.files import RELEASABLE, CaseFile, FileStatus, ProductionFile, Withdrawal
from intake.casework.searches.models.release import Release, ReleasedFile, Resend
from intake.casework.searches.models.search import OWN, Search, SearchMatter, SearchState

__all__ = [
    "OWN",
    "RELEASABLE",
    "Appeal",
    "AppealResult",
    "CaseFile",
    "Closing",
    "ClosingKind",
    "FileStatus",
    "Origin",
    "ProductionFile",
    "Release",
    "ReleasedFile",
    "Reopening",
    "Resend",
    "Search",
    "SearchMatter",
    "SearchState",
    "Withdrawal",
]
