from intake.casework.searches.models.appeal import SUCCESSFUL, Appeal, AppealResult, AppealSubject
from intake.casework.searches.models.closing import (
    WITHOUT_SEARCH,
    Closing,
    ClosingKind,
    Origin,
    Reopening,
)
from intake.casework.searches.models.disclosure import Channel, DisclosedFile, Disclosure
from intake.casework.searches.models.files import (
    HELD_BACK,
    RELEASABLE,
    CaseFile,
    Clearance,
    FileStatus,
    Inspection,
    ProductionFile,
    Withdrawal,
)
from intake.casework.searches.models.release import Release, ReleasedFile, Resend
from intake.casework.searches.models.search import OWN, Search, SearchMatter, SearchState
from intake.casework.searches.models.sign_off import SignOff, SignOffFile, SignOffState
from intake.casework.searches.models.withholding import Withholding

__all__ = [
    "HELD_BACK",
    "OWN",
    "RELEASABLE",
    "SUCCESSFUL",
    "WITHOUT_SEARCH",
    "Appeal",
    "AppealResult",
    "AppealSubject",
    "CaseFile",
    "Channel",
    "Clearance",
    "Closing",
    "ClosingKind",
    "DisclosedFile",
    "Disclosure",
    "FileStatus",
    "Inspection",
    "Origin",
    "ProductionFile",
    "Release",
    "ReleasedFile",
    "Reopening",
    "Resend",
    "Search",
    "SearchMatter",
    "SearchState",
    "SignOff",
    "SignOffFile",
    "SignOffState",
    "Withdrawal",
    "Withholding",
]
