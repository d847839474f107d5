"""The legal outcome: which ones a search's result and files allow, and what several amount to."""

from collections.abc import Collection, Iterable

from directive.engine.outcomes import Meaning, meaning, name_for, withholds
from directive.engine.policy import Policy
from intake.casework.searches.models import RELEASABLE, CaseFile, Closing, FileStatus, Search
from intake.casework.searches.outgoing import Outgoing
from priors.models import Production

_HELD_BACK = {FileStatus.REDACTED, FileStatus.WITHHELD}


def objection(outcome: str, search: Search, files: Collection[CaseFile], policy: Policy) -> str:
    """Why a finished search cannot have this outcome. Empty if it can."""
    statuses, meant = {file.status for file in files}, meaning(outcome)
    releases = not statuses.isdisjoint(RELEASABLE)
    if outcome not in policy.release_status:
        return "the office has no such outcome"
    if not search.found and (releases or FileStatus.WITHHELD in statuses):
        return "it is recorded as finding nothing, yet it has files"
    if meant is Meaning.NO_RECORDS:
        return "it found records" if search.found else ""
    if not search.found:
        return "it found nothing" if meant else ""
    if meant is Meaning.WITHHELD:
        return "some of its files are releasable" if releases else ""
    if meant is Meaning.IN_FULL and statuses & _HELD_BACK:
        return "some of its files are redacted or withheld"
    if (meant or outcome in policy.reuse.reusable_release_status) and not (releases or search.location):
        return "it has no releasable file, and its result does not say where the files are kept"
    return ""


def allowed(search: Search, files: Collection[CaseFile], policy: Policy) -> list[str]:
    return [outcome for outcome in policy.release_status if not objection(outcome, search, files, policy)]


def likeliest(search: Search, files: Collection[CaseFile], policy: Policy) -> str:
    """What the reviewed files point to. Empty when the desk does not hold them all."""
    if not search.found:
        return name_for(Meaning.NO_RECORDS, policy.release_status)
    return "" if search.location else _pointed_to(files, policy)


def overall(outgoing: Outgoing, of_searches: Iterable[str]) -> str:
    """One outcome for the whole request: its searches, what it sends again, and any other files."""
    named = outgoing.policy.release_status
    loose = _pointed_to((file for file in outgoing.files if file.search_id is None), outgoing.policy)
    parts = {*of_searches, *(reuse.production.status for reuse in outgoing.reuses), loose} - {""}
    with_records = {part for part in parts if meaning(part) is not Meaning.NO_RECORDS}
    if len(with_records) <= 1:
        return min(with_records or parts, default=Meaning.NO_RECORDS.value)
    is_mixed = any(map(withholds, with_records)) and len(set(map(meaning, with_records))) > 1
    if is_mixed and (in_part := name_for(Meaning.IN_PART, named)):
        return in_part
    # An office lists its outcomes from the fullest release down.
    return next((one for one in reversed(named) if one in with_records), min(with_records))


def needs_exemptions(outgoing: Outgoing, outcome: str) -> bool:
    return withholds(outcome) or any(file.status in _HELD_BACK for file in outgoing.files)


def exemptions_of(productions: Iterable[Production]) -> list[str]:
    """Those cited when these productions were made, for the ones that may have held something back."""
    holding_back = [
        one for one in productions if meaning(one.status) not in (Meaning.IN_FULL, Meaning.NO_RECORDS)
    ]
    closings = Closing.objects.standing().filter(origins__production__in=holding_back)
    return list(dict.fromkeys(exemption for closing in closings for exemption in closing.exemptions))


def _pointed_to(files: Iterable[CaseFile], policy: Policy) -> str:
    statuses = {file.status for file in files} - {FileStatus.WORKING, FileStatus.UNREVIEWED}
    if statuses == {FileStatus.WITHHELD}:
        return name_for(Meaning.WITHHELD, policy.release_status)
    if statuses == {FileStatus.WHOLE}:
        return name_for(Meaning.IN_FULL, policy.release_status)
    return name_for(Meaning.IN_PART, policy.release_status) if statuses else ""
