"""Why a file may not go out. It goes by the file's content, so a copy under another name is stopped too."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from django.db.models import Q

from directive import wording
from foia.accounts.models import Role, User
from foia.audit.models import Event
from intake.casework.cases.models import Case
from intake.casework.searches.inspection.findings import FALSE_REDACTIONS, Finding
from intake.casework.searches.models import (
    CaseFile,
    Clearance,
    FileStatus,
    Inspection,
    ProductionFile,
    Resend,
    Withdrawal,
)
from priors.models import Production

_CHECKSUMS_A_QUERY = 5_000


class Ground(StrEnum):
    WITHDRAWN = auto()
    RECALLED = auto()
    WITHHELD = auto()
    REQUESTER_ONLY = auto()
    CONTENTS = auto()


# These went out by mistake. They are left out of every zip, and not even staff download them.
TAKEN_BACK = (Ground.WITHDRAWN, Ground.RECALLED)
# Staff who open a prior's file are not sending it to another requester.
FOR_STAFF = (*TAKEN_BACK, Ground.CONTENTS)


@dataclass(frozen=True)
class Stop:
    checksum: str
    ground: Ground
    # Which withdrawal, recall or finding. A clearance names it, and so does not answer a later one.
    instance: str
    # Follows the file's name in a sentence.
    words: str
    # Who may clear it. None if nobody may.
    role: Role | None
    # What staff typed. It may speak of another requester, so it is shown but never stored again.
    reason: str = ""
    pages: tuple[int, ...] = ()
    # Whether only a clearance given on this very case will do.
    is_for_one_case: bool = False

    @property
    def key(self) -> str:
        return f"{self.ground}:{self.instance}"

    def may_be_cleared_by(self, user: User | None) -> bool:
        return bool(user and self.role and user.holds(self.role))


def stops_on(
    checksums: Collection[str], case: Case | None, grounds: Collection[Ground] = tuple(Ground)
) -> dict[str, list[Stop]]:
    """By checksum, for files that would go out on `case`. A file that is free to go is left out."""
    listed, found = sorted(set(checksums)), defaultdict(list)
    for start in range(0, len(listed), _CHECKSUMS_A_QUERY):
        some = listed[start : start + _CHECKSUMS_A_QUERY]
        stops = [stop for ground in grounds for stop in _FINDERS[ground](some, case)]
        for stop in _not_cleared(stops, case):
            found[stop.checksum].append(stop)
    return dict(found)


def is_recalled_whole(production: Production) -> bool:
    """Not if it was recalled only for holding a withdrawn file, as its other files did no wrong."""
    spared = production.files.filter(is_spared=True, withdrawal=None)
    return "recalled" in production.restricted and not spared.exists()


def _not_cleared(stops: list[Stop], case: Case | None) -> Iterator[Stop]:
    cleared_on = defaultdict(set)
    for one in Clearance.objects.filter(checksum__in={stop.checksum for stop in stops}):
        cleared_on[one.checksum, one.stop].add(one.case_id)
    for stop in stops:
        cases = cleared_on[stop.checksum, stop.key]
        if not ((case and case.pk) in cases if stop.is_for_one_case else cases):
            yield stop


def _withdrawn(checksums: list[str], case: Case | None) -> Iterator[Stop]:
    withdrawals = Withdrawal.objects.filter(checksum__in=checksums, was_released=True)
    for one in withdrawals.select_related("author"):
        words = f"is the same as a file that was released by mistake, and withdrawn by {one.author}"
        yield Stop(one.checksum, Ground.WITHDRAWN, str(one.pk), words, Role.SUPERVISOR, one.reason)


def _recalled(checksums: list[str], case: Case | None) -> Iterator[Stop]:
    files = _restricted_as("recalled", checksums, withdrawal=None, is_spared=False)
    for production, held in files.items():
        subjects = [prior.audit_subject for prior in production.priors.all()]
        recall = Event.objects.filter(subject__in=subjects, action="prior.recalled").last()
        stop = Stop(
            "",
            Ground.RECALLED,
            f"{production.pk}:{recall.number if recall else ''}",
            f"is in {_references(production)}, which was recalled",
            Role.SUPERVISOR,
            (recall.details["after"] or {}).get("reason", "") if recall else "",
            # That it may go to somebody else does not undo the recall on the case that made the mistake.
            is_for_one_case=production.origins.filter(closing__case=case).exists(),
        )
        yield from (replace(stop, checksum=checksum) for checksum in held)


def _withheld(checksums: list[str], case: Case | None) -> Iterator[Stop]:
    withheld = CaseFile.objects.filter(case=case, status=FileStatus.WITHHELD, withdrawal=None)
    for file in withheld.filter(checksum__in=checksums):
        words = f"would go out, but the same file is withheld as {file}"
        yield Stop(file.checksum, Ground.WITHHELD, str(file.pk), words, None)


def _for_another_requester(checksums: list[str], case: Case | None) -> Iterator[Stop]:
    """Unless it was this requester's, or a supervisor sent it to them, or it has also gone to anyone."""
    files = _restricted_as("requester_only", checksums)
    if not files:
        return
    resends = Resend.objects.filter(release__case=case) if case else Resend.objects.none()
    theirs = Q(production__in=[one.production_id for one in resends if "requester_only" in one.restricted])
    if case:
        theirs |= Q(production__origins__closing__case=case)
    if case and case.decision:
        theirs |= Q(production__in=case.decision.bases.filter(sent_again=True).values("prior__production"))
    copies = ProductionFile.objects.filter(checksum__in=checksums)
    free = set(copies.filter(theirs | ~Q(production__in=files)).values_list("checksum", flat=True))
    for production, held in files.items():
        words = f"is in {_references(production)}, which was only for the person or company that it is about"
        for checksum in held - free:
            yield Stop(
                checksum, Ground.REQUESTER_ONLY, str(production.pk), words, Role.OFFICER, is_for_one_case=True
            )


def _hidden_contents(checksums: list[str], case: Case | None) -> Iterator[Stop]:
    for inspection in Inspection.objects.filter(checksum__in=checksums).exclude(findings=[]):
        for found in map(Finding.from_json, inspection.findings):
            role = Role.SUPERVISOR if found.kind in FALSE_REDACTIONS else Role.OFFICER
            yield Stop(inspection.checksum, Ground.CONTENTS, found.kind, str(found), role, pages=found.pages)


def _restricted_as(reason: str, checksums: list[str], **filters: object) -> dict[Production, set[str]]:
    # As text, since SQLite cannot look inside a JSON list.
    files = ProductionFile.objects.filter(production__restricted__icontains=f'"{reason}"', **filters)
    held = defaultdict(set)
    for production, checksum in files.filter(checksum__in=checksums).values_list("production", "checksum"):
        held[production].add(checksum)
    return {one: held[one.pk] for one in Production.objects.filter(pk__in=held).prefetch_related("priors")}


def _references(production: Production) -> str:
    return wording.listed((prior.reference for prior in production.priors.all()), 3)


_FINDERS: dict[Ground, Callable[[list[str], Case | None], Iterator[Stop]]] = {
    Ground.WITHDRAWN: _withdrawn,
    Ground.RECALLED: _recalled,
    Ground.WITHHELD: _withheld,
    Ground.REQUESTER_ONLY: _for_another_requester,
    Ground.CONTENTS: _hidden_contents,
}
