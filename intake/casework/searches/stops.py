"""Why a file may not go out. It goes by the file's content, so a copy under another name is stopped too."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from django.db.models import Q

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.audit.models import Event
from intake.casework.cases.models import Case
from intake.casework.consultations.models import Consultation, ConsultationResult, HeldBackFile
from intake.casework.features.models import Feature
from intake.casework.identity.status import is_unverified
from intake.casework.searches.inspection.findings import FALSE_REDACTIONS, Finding
from intake.casework.searches.models import (
    CaseFile,
    Clearance,
    FileStatus,
    Inspection,
    ProductionFile,
    ReleasedFile,
    Resend,
    SignOffState,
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
    CONSULTATION = auto()
    UNSIGNED = auto()
    IDENTITY = auto()


# These went out by mistake. They are left out of every zip, and not even staff download them.
TAKEN_BACK = (Ground.WITHDRAWN, Ground.RECALLED)
# Staff who open a prior's file are not sending it to another requester.
FOR_STAFF = (*TAKEN_BACK, Ground.CONTENTS)
# These keep a file in the office. Staff can still download it, to sign it off or to consult on it.
FOR_OUTSIDERS_ONLY = (Ground.CONSULTATION, Ground.UNSIGNED, Ground.IDENTITY)
# What pages show as stopped. A missing sign-off is an ordinary step, and has a page of its own.
SHOWN_AS_STOPPED = tuple(ground for ground in Ground if ground != Ground.UNSIGNED)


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
    # What to do instead, if nobody may clear it.
    remedy: str = ""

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
    remedy = "Change the review of one copy or the other."
    for file in withheld.filter(checksum__in=checksums):
        words = f"would go out, but the same file is withheld as {file}"
        yield Stop(file.checksum, Ground.WITHHELD, str(file.pk), words, None, remedy=remedy)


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


def _consulted_on(checksums: list[str], case: Case | None) -> Iterator[Stop]:
    """Until the answer, nobody clears it. After an objection, an officer may, with a reason."""
    live = Consultation.objects.filter(result__in=(ConsultationResult.PENDING, ConsultationResult.OBJECTION))
    named = HeldBackFile.objects.filter(consultation__in=live, checksum__in=checksums)
    held = defaultdict(set)
    for consultation, checksum in named.values_list("consultation", "checksum"):
        held[consultation].add(checksum)
    bearing = live.filter(Q(pk__in=held) | Q(case=case, holds_everything=True)).select_related("case")
    for one in bearing:
        covered = set(checksums) if one.case == case and one.holds_everything else held[one.pk]
        stop = _consultation_stop(one, case)
        yield from (replace(stop, checksum=checksum) for checksum in covered - _released_on(case, checksums))


def _consultation_stop(consultation: Consultation, case: Case | None) -> Stop:
    is_own = consultation.case == case
    party = consultation.party if is_own else f"a party consulted on {consultation.case}"
    stop = Stop("", Ground.CONSULTATION, str(consultation.pk), f"is objected to by {party}", Role.OFFICER)
    if not consultation.is_holding(in_force().today()):
        return replace(stop, reason=consultation.answer)
    until = wording.day(consultation.release_from) if consultation.release_from else f"{party} has answered"
    # An instance of its own, so that clearing the objection does not answer a later date of disclosure.
    return replace(
        stop,
        instance=f"{consultation.pk}:held",
        words=f"is held back until {until}",
        role=None,
        remedy=f"See the consultation, under the files of {consultation.case}.",
    )


def _unsigned(checksums: list[str], case: Case | None) -> Iterator[Stop]:
    """With no case it is a prior's file, which has been released before."""
    if not (case and Feature.SIGN_OFF.is_on):
        return
    free, last = _released_on(case, checksums), case.sign_offs.current().last()
    if last and last.state == SignOffState.APPROVED:
        free.update(last.files.values_list("checksum", flat=True))
    for checksum in set(checksums) - free:
        yield Stop(checksum, Ground.UNSIGNED, "", "has not been signed off", None)


def _unverified(checksums: list[str], case: Case | None) -> Iterator[Stop]:
    """What was found for this requester, or is for one requester alone. What anyone may have is free."""
    if not (case and is_unverified(case)):
        return
    held = set(case.files.filter(checksum__in=checksums).values_list("checksum", flat=True))
    held = held.union(*_restricted_as("requester_only", checksums).values())
    if not case.identity_checks.exists():
        # Words alone do not take back what an officer has released.
        held -= _released_on(case, checksums)
    words, remedy = "waits for the check of the requester's identity", "Record the check, on the case's page."
    for checksum in held:
        yield Stop(checksum, Ground.IDENTITY, "", words, None, remedy=remedy)


def _released_on(case: Case | None, checksums: list[str]) -> set[str]:
    sent = ReleasedFile.objects.filter(release__case=case, checksum__in=checksums, withdrawal=None)
    return set(sent.values_list("checksum", flat=True))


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
    Ground.CONSULTATION: _consulted_on,
    Ground.UNSIGNED: _unsigned,
    Ground.IDENTITY: _unverified,
}
