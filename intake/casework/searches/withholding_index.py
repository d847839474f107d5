"""What a case holds back, record by record. Nothing here writes."""

from collections.abc import Iterable
from dataclasses import dataclass

from directive import wording
from intake.casework.cases.models import Case
from intake.casework.exemptions.citations import each_once
from intake.casework.searches.models import HELD_BACK, OWN, CaseFile, FileStatus, Origin, Withholding


@dataclass(frozen=True)
class IndexEntry:
    """A redacted or withheld file, which may have nothing recorded yet, or records with no file."""

    file: CaseFile | None
    recorded: Withholding | None

    def __str__(self) -> str:
        return str(self.file or self.recorded)

    @property
    def is_redacted(self) -> bool:
        return bool(self.file and self.file.status == FileStatus.REDACTED)

    @property
    def search_id(self) -> int | None:
        source = self.file or self.recorded
        return source.search_id if source else None

    @property
    def exemptions(self) -> list[str]:
        return list(self.recorded.exemptions) if self.recorded else []

    @property
    def description(self) -> str:
        return self.recorded.description if self.recorded else ""

    @property
    def pages_released(self) -> int | None:
        """A file may have been marked as withheld since its pages were counted."""
        return self.recorded.pages_released if self.recorded and self.is_redacted else None

    @property
    def pages_withheld(self) -> int | None:
        """Nor is the old count right for such a file."""
        if self.recorded is None or (self.recorded.pages_released and not self.is_redacted):
            return None
        return self.recorded.pages_withheld

    @property
    def treatment(self) -> str:
        """Such as "released in part (12 pages released, 2 pages withheld in full)"."""
        withheld = "withheld in full" if self.is_redacted else "withheld"
        counts = (("released", self.pages_released), (withheld, self.pages_withheld))
        pages = ", ".join(f"{wording.counted(count, 'page')} {how}" for how, count in counts if count)
        how = "released in part" if self.is_redacted else "withheld in full"
        return f"{how} ({pages})" if pages else how


def index_of(case: Case) -> list[IndexEntry]:
    """An entry lapses with its file's review, or with its search, and comes back if they do."""
    files = case.files.filter(status__in=HELD_BACK, withdrawal=None).select_related("withholding", "search")
    without_file = case.withholdings.filter(file=None).select_related("search")
    return [
        *(IndexEntry(one, getattr(one, "withholding", None)) for one in files if _still_counts(one)),
        *(IndexEntry(None, one) for one in without_file if _still_counts(one)),
    ]


def exemptions_in(entries: Iterable[IndexEntry]) -> list[str]:
    return each_once(citation for entry in entries for citation in entry.exemptions)


def exemptions_behind(origin: Origin) -> list[str]:
    """Its closing's, less those that were cited only for the records of the case's other searches."""
    index, cited = index_of(origin.closing.case), origin.closing.exemptions
    own = [entry for entry in index if entry.search_id == origin.search_id]
    if not (own and all(entry.recorded for entry in own)):
        return list(cited)
    of_others = set(exemptions_in(index)) - set(exemptions_in(own))
    return [one for one in cited if one not in of_others]


def _still_counts(found: CaseFile | Withholding) -> bool:
    return found.search is None or found.search.state in OWN
