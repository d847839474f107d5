"""Where a requester's name would outlast an erasure: in files' names, and in where they are kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.db.models import Q, QuerySet

from intake.api.public.library.models import PublishedFile
from intake.casework.cases.models import Case, PriorSnapshot
from intake.casework.searches.file_names import safe_name, split
from intake.casework.searches.models import CaseFile, ProductionFile, ReleasedFile
from priors.models import Production

FILE_NAME, LOCATION = "Name of a released file", "Where files are kept"


@dataclass(frozen=True)
class Leftover:
    case: Case
    place: str
    text: str
    proposed: str

    @property
    def key(self) -> str:
        return f"{self.case.number}-{sha256(f'{self.place}{self.text}'.encode()).hexdigest()[:16]}"


def leftovers_of(case: Case) -> Iterator[Leftover]:
    if not (named := _requester_pattern(case)):
        return
    for name in _distinct(_files(case), "name"):
        stem, suffix = split(name)
        if named.search(stem):
            plain = " ".join(named.sub("", stem).split()).strip(" _,.-")
            yield Leftover(case, FILE_NAME, name, safe_name((plain or "file") + suffix))
    for location in _distinct(_locations(case), "location"):
        if named.search(location):
            yield Leftover(case, LOCATION, location, named.sub(case.reference, location))


def rename(leftover: Leftover, new: str) -> None:
    """Wherever it was copied to, too. No prior gets a new version: nothing that the engine reads changes."""
    case, old = leftover.case, leftover.text
    if leftover.place == FILE_NAME:
        for files in _files(case):
            files.filter(name=old).update(name=safe_name(new))
        # Its pages are indexed with the words of its name.
        _published(case).filter(name=safe_name(new)).update(is_read=False)
        return
    for rows in _locations(case):
        rows.filter(location=old).update(location=new)
    for snapshot in PriorSnapshot.objects.filter(prior__production__in=_made(case), content__location=old):
        PriorSnapshot.objects.filter(pk=snapshot.pk).update(content=snapshot.content | {"location": new})


def _made(case: Case) -> QuerySet[Production]:
    return Production.objects.filter(origins__closing__case=case)


def _published(case: Case) -> QuerySet[PublishedFile]:
    return PublishedFile.objects.filter(publication__production__in=_made(case))


def _files(case: Case) -> list[QuerySet[Any]]:
    """Its own that went out, and the copies that later requesters were sent."""
    sent = Q(release__case=case, resend=None) | Q(resend__production__in=_made(case))
    return [
        ReleasedFile.objects.filter(sent),
        ProductionFile.objects.filter(production__in=_made(case)),
        _published(case),
        # Erasure gives each of these the name that it went out with.
        CaseFile.objects.filter(case=case, name__in=ReleasedFile.objects.filter(sent).values("name")),
    ]


def _locations(case: Case) -> list[QuerySet[Any]]:
    return [case.searches.all(), _made(case)]


def _distinct(tables: list[QuerySet[Any]], column: str) -> list[str]:
    return sorted({text for rows in tables for text in rows.values_list(column, flat=True)})


def _requester_pattern(case: Case) -> re.Pattern[str] | None:
    """A long word is found inside another, as in "JSmithson". A short one must stand alone."""
    wholes = [re.findall(r"[^\W_]+", one) for one in (case.requester_email, case.requester_org)]
    words = re.findall(r"[^\W\d_]{3,}", case.requester_name)
    patterns = [r"[\W_]*".join(map(re.escape, parts)) for parts in wholes if len("".join(parts)) > 4]
    patterns += [
        rf"[^\W\d_]?{word}" if len(word) > 4 else rf"(?<![^\W\d_]){word}(?![^\W\d_])" for word in words
    ]
    return re.compile("|".join(patterns), re.IGNORECASE) if patterns else None
