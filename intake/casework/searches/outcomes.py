"""The legal outcome: which ones a search's result and files allow, and what several amount to."""

from collections.abc import Collection, Iterable
from itertools import chain

from django.db.models import prefetch_related_objects

from directive.engine.outcomes import Meaning
from directive.engine.policy import Policy
from directive.in_force import in_force
from intake.casework.searches.models import HELD_BACK, RELEASABLE, CaseFile, FileStatus, Origin, Search
from intake.casework.searches.outgoing import Outgoing
from intake.casework.searches.withholding_index import exemptions_behind
from priors.models import Production


def objection(outcome: str, search: Search, files: Collection[CaseFile], policy: Policy) -> str:
    """Why a finished search cannot have this outcome. Empty if it can."""
    statuses, meant = _statuses(search, files), policy.meaning(outcome)
    releases = not statuses.isdisjoint(RELEASABLE)
    if outcome not in policy.release_status:
        return "the office has no such outcome"
    if not search.found and (releases or FileStatus.WITHHELD in statuses):
        return "it is recorded as finding nothing, yet it has files"
    if meant is Meaning.NO_RECORDS:
        return "it found records" if search.found else ""
    if not search.found:
        return "" if meant is Meaning.OTHER else "it found nothing"
    if meant is Meaning.WITHHELD:
        return "some of its files are releasable" if releases else ""
    if meant is Meaning.IN_FULL and not statuses.isdisjoint(HELD_BACK):
        return "some of its files are redacted or withheld"
    sends_records = meant is not Meaning.OTHER or outcome in policy.reuse.reusable_release_status
    if sends_records and not (releases or search.location):
        return "it has no releasable file, and its result does not say where the files are kept"
    return ""


def allowed(search: Search, files: Collection[CaseFile], policy: Policy) -> list[str]:
    return [outcome for outcome in policy.release_status if not objection(outcome, search, files, policy)]


def likeliest(search: Search, files: Collection[CaseFile], policy: Policy) -> str:
    """What the reviewed files point to. Empty when the desk does not hold them all."""
    if not search.found:
        return policy.outcome_for(Meaning.NO_RECORDS)
    return "" if search.location else _pointed_to(_statuses(search, files), policy)


def overall(outgoing: Outgoing, of_searches: Iterable[str]) -> str:
    """One outcome for the whole request: its searches, what it sends again, and any other files."""
    policy = outgoing.policy
    statuses = {file.status for file in outgoing.files if file.search_id is None}
    if any(not (entry.file or entry.search_id) for entry in outgoing.withholding_index):
        statuses.add(FileStatus.WITHHELD)
    loose = _pointed_to(statuses, policy)
    parts = {*of_searches, *(reuse.production.status for reuse in outgoing.reuses), loose} - {""}
    with_records = {part for part in parts if policy.meaning(part) is not Meaning.NO_RECORDS}
    if len(with_records) <= 1:
        return min(with_records or parts, default=Meaning.NO_RECORDS.value)
    is_mixed = any(map(policy.withholds, with_records)) and len(set(map(policy.meaning, with_records))) > 1
    if is_mixed and (in_part := policy.outcome_for(Meaning.IN_PART)):
        return in_part
    # An office lists its outcomes from the fullest release down.
    return next((one for one in reversed(policy.release_status) if one in with_records), min(with_records))


def needs_exemptions(outgoing: Outgoing, outcome: str) -> bool:
    return outgoing.policy.withholds(outcome) or bool(outgoing.withholding_index)


def exemptions_of(productions: Iterable[Production]) -> list[str]:
    """Those cited when these productions were made, for the ones that may have held something back."""
    policy = in_force().policy
    holding_back = [one for one in productions if may_hold_back(one.status, policy)]
    origins = Origin.objects.filter(production__in=holding_back, closing__reopening=None)
    cited = map(exemptions_behind, origins.select_related("closing__case"))
    return list(dict.fromkeys(chain.from_iterable(cited)))


def may_hold_back(outcome: str, policy: Policy) -> bool:
    """True also of an outcome that is not yet known."""
    return not outcome or policy.meaning(outcome) not in (Meaning.IN_FULL, Meaning.NO_RECORDS)


def _statuses(search: Search, files: Iterable[CaseFile]) -> set[str]:
    """Records that are withheld with no file count as a withheld file does."""
    prefetch_related_objects([search], "withholdings")
    return {*(file.status for file in files), *(FileStatus.WITHHELD for _ in search.withholdings.all())}


def _pointed_to(statuses: set[str], policy: Policy) -> str:
    statuses = statuses - {FileStatus.WORKING, FileStatus.UNREVIEWED}
    if statuses == {FileStatus.WITHHELD}:
        return policy.outcome_for(Meaning.WITHHELD)
    if statuses == {FileStatus.WHOLE}:
        return policy.outcome_for(Meaning.IN_FULL)
    return policy.outcome_for(Meaning.IN_PART) if statuses else ""
