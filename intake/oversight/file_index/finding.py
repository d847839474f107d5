"""The stored files that hold a request's identifiers. It is evidence for an officer, and proves no scope."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from directive.engine.names import Name
from directive.wording import listed
from intake.casework.cases.models import Case
from intake.casework.identity.status import is_for_requester_alone
from intake.casework.searches.models import RELEASABLE, CaseFile, ProductionFile
from intake.casework.searches.stops import SHOWN_AS_STOPPED, stops_on
from intake.oversight.file_index.models import FileIdentifier
from intake.triage.repeats.profile import TermKind, TextProfile
from intake.triage.repeats.terms import of_one_series

MOST_FILES = 5
_MOST_IDENTIFIERS = 20


@dataclass(frozen=True)
class FileMatch:
    identifier: str
    name: str
    pages: list[int]
    # The prior or the case that holds the file, and its page.
    holder: str
    url: str
    restrictions: list[str]

    @property
    def where(self) -> str:
        numbers = listed(map(str, self.pages))
        return numbers and f"page{'s' * (len(self.pages) > 1)} {numbers}"


def on_productions() -> QuerySet[ProductionFile]:
    return ProductionFile.objects.filter(withdrawal=None)


def on_cases() -> QuerySet[CaseFile]:
    return CaseFile.objects.filter(withdrawal=None, status__in=RELEASABLE)


def files_holding(profile: TextProfile, case: Case) -> Iterator[FileMatch]:
    """Each file is looked up as it now stands, so none is named that the gate would stop."""
    occurrences = list(_occurrences(profile, FileIdentifier.objects.all()))
    # With no case, these are the stops that hold whoever asks.
    stopped = stops_on([found.file_id for found in occurrences], None, SHOWN_AS_STOPPED)
    for found in occurrences:
        if found.file_id not in stopped and (match := _match(found, case)):
            yield match


def contents_holding(profile: TextProfile, among: QuerySet[Any]) -> set[str]:
    """By checksum. Files that are not `among` these take up no place, so they cannot change the answer."""
    identifiers = FileIdentifier.objects.filter(Exists(among.filter(checksum=OuterRef("file"))))
    return {found.file_id for found in _occurrences(profile, identifiers)}


def _occurrences(profile: TextProfile, identifiers: QuerySet[FileIdentifier]) -> Iterator[FileIdentifier]:
    terms = [term for term, kind in profile.kind_of().items() if kind == TermKind.IDENTIFIER]
    for term in terms[:_MOST_IDENTIFIERS]:
        asked = profile.as_written(term)
        latest = identifiers.filter(term=term).order_by("-pk")[:MOST_FILES]
        for found in () if Name.of(asked).is_short else latest:
            if of_one_series(asked, found.written):
                yield found


def _match(found: FileIdentifier, case: Case) -> FileMatch | None:
    produced = (
        on_productions().filter(checksum=found.file_id).exclude(production__origins__closing__case=case)
    )
    if (file := produced.order_by("pk").last()) and (prior := file.production.priors.order_by("pk").first()):
        holder = prior.reference, prior.get_absolute_url(), file.production.restrictions
        return FileMatch(found.written, file.name, found.pages, *holder)
    other = on_cases().filter(checksum=found.file_id).exclude(case=case).order_by("pk").last()
    if other and _is_for_anyone(other):
        reference = other.case.reference
        return FileMatch(
            found.written, other.name, found.pages, reference, reverse("files", args=[reference]), []
        )
    return None


def _is_for_anyone(file: CaseFile) -> bool:
    """No production says so for it, and its own case may be holding it back."""
    return not (is_for_requester_alone(file.case) or stops_on([file.checksum], file.case, SHOWN_AS_STOPPED))
