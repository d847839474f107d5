"""The legal outcome: which ones a search's result and files allow, and what several amount to."""

from collections.abc import Collection, Iterable

from directive.engine.policy import Policy
from directive.engine.reuse import WITHHELD_IN_FULL
from intake.searches.models import RELEASABLE, CaseFile, Closing, FileStatus, Search
from intake.searches.outgoing import Outgoing
from priors.models import Production

IN_FULL, IN_PART, NO_RECORDS = "released_in_full", "released_in_part", "no_records_located"
NEED_EXEMPTIONS = (IN_PART, WITHHELD_IN_FULL)


def objection(outcome: str, search: Search, files: Collection[CaseFile], policy: Policy) -> str:
    """Why a finished search cannot have this outcome. Empty if it can."""
    statuses = {file.status for file in files}
    releases = not statuses.isdisjoint(RELEASABLE)
    if outcome not in policy.release_status:
        return "the office has no such outcome"
    if not search.found and (releases or FileStatus.WITHHELD in statuses):
        return "it is recorded as finding nothing, yet it has files"
    if outcome == NO_RECORDS:
        return "it found records" if search.found else ""
    if not search.found and outcome in (IN_FULL, IN_PART, WITHHELD_IN_FULL):
        return "it found nothing"
    if outcome == WITHHELD_IN_FULL:
        return "some of its files are releasable" if releases else ""
    if outcome == IN_FULL and statuses & {FileStatus.REDACTED, FileStatus.WITHHELD}:
        return "some of its files are redacted or withheld"
    gives_records = outcome in (IN_FULL, IN_PART, *policy.reuse.reusable_release_status)
    if search.found and gives_records and not (releases or search.location):
        return "it has no releasable file, and its result does not say where the files are kept"
    return ""


def allowed(search: Search, files: Collection[CaseFile], policy: Policy) -> list[str]:
    return [outcome for outcome in policy.release_status if not objection(outcome, search, files, policy)]


def likeliest(search: Search, files: Collection[CaseFile]) -> str:
    """What the reviewed files point to. Empty when the desk does not hold them all."""
    if not search.found:
        return NO_RECORDS
    return "" if search.location else _pointed_to(files)


def overall(outgoing: Outgoing, of_searches: Iterable[str]) -> str:
    """One outcome for the whole request: its searches, what it sends again, and any other files."""
    policy = outgoing.policy
    loose = _pointed_to(file for file in outgoing.files if file.search_id is None)
    parts = {*of_searches, *(reuse.production.status for reuse in outgoing.reuses)}
    with_records = (parts | {loose}.intersection(policy.release_status)) - {NO_RECORDS}
    if len(with_records) <= 1:
        return next(iter(with_records), NO_RECORDS)
    if IN_PART in policy.release_status and with_records.intersection(NEED_EXEMPTIONS):
        return IN_PART
    # An office lists its outcomes from the fullest release down.
    return next((one for one in reversed(policy.release_status) if one in with_records), min(with_records))


def exemptions_of(productions: Iterable[Production]) -> list[str]:
    """Those cited when these productions were made, for the ones that held something back."""
    holding_back = [production for production in productions if production.status in NEED_EXEMPTIONS]
    closings = Closing.objects.standing().filter(origins__production__in=holding_back)
    return list(dict.fromkeys(exemption for closing in closings for exemption in closing.exemptions))


def _pointed_to(files: Iterable[CaseFile]) -> str:
    statuses = {file.status for file in files} - {FileStatus.WORKING, FileStatus.UNREVIEWED}
    if statuses == {FileStatus.WITHHELD}:
        return WITHHELD_IN_FULL
    if statuses == {FileStatus.WHOLE}:
        return IN_FULL
    return IN_PART if statuses else ""
