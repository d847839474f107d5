"""Working days by track, for the requests that were processed and those still pending."""

from collections.abc import Iterable
from math import inf

from directive.engine.outcomes import Meaning
from intake.casework.searches.models import ClosingKind
from intake.casework.tracks.models import Track
from intake.oversight.annual_report.counting import Caseload, CountedRequest
from intake.oversight.annual_report.days import SPREAD, Timed, spread, tally, ten_oldest
from intake.oversight.annual_report.years import FiscalYear
from intake.oversight.reports.figures import ReportRow, ReportTable, banded, count

# These were never "perfected", so no time to respond began.
_UNPERFECTED = (ClosingKind.NOT_DESCRIBED, ClosingKind.IMPROPER)
_BANDS = {
    "Up to 20": 20,
    **{f"{limit - 19} to {limit}": limit for limit in range(40, 201, 20)},
    "201 to 300": 300,
    "301 to 400": 400,
    "Over 400": inf,
}


def tables(caseload: Caseload, year: FiscalYear) -> list[ReportTable]:
    requests, meaning = caseload.requests, year.rules.policy.meaning
    perfected = [requests[case] for case, end in caseload.processed.items() if end.kind not in _UNPERFECTED]
    granted = [
        requests[case]
        for case, end in caseload.processed.items()
        if end.outcome and meaning(end.outcome) in (Meaning.IN_FULL, Meaning.IN_PART)
    ]
    pending = caseload.pending_at_end.values()
    return [
        _by_track(
            "times",
            year.title("VII.A", "Working days to respond"),
            perfected,
            "From the day after receipt. Days on which the clock was stopped are counted; days between a "
            "closing and a reopening are not. Requests closed as improper or not reasonably described "
            "are left out.",
        ),
        _by_track("times-granted", year.title("VII.B", "Working days, where records were released"), granted),
        _in_bands(year.title("VII.C", "Requests by working days to respond"), perfected),
        _by_track("times-pending", year.title("VII.D", "Working days pending"), pending),
        ten_oldest(
            "oldest", year.title("VII.E", "The ten oldest pending requests"), "Request", map(_timed, pending)
        ),
    ]


def _by_track(key: str, title: str, requests: Iterable[CountedRequest], note: str = "") -> ReportTable:
    rows = [ReportRow(track, [tally(own), *spread(own)]) for track, own in _tracks(requests).items()]
    return ReportTable(key, title, "Track", ["Requests", *SPREAD], rows, note)


def _in_bands(title: str, requests: list[CountedRequest]) -> ReportTable:
    days = [{one.case: one.working_days for one in requests if one.track == track} for track in Track]
    bands = [banded(own, _BANDS) | {"Total": list(own)} for own in days]
    rows = [ReportRow(band, [count(own[band]) for own in bands]) for band in [*_BANDS, "Total"]]
    return ReportTable("bands", title, "Working days", Track.labels, rows)


def _tracks(requests: Iterable[CountedRequest]) -> dict[str, list[Timed]]:
    tracks: dict[str, list[Timed]] = {label: [] for label in Track.labels}
    for one in requests:
        tracks[Track(one.track).label].append(_timed(one))
    return tracks


def _timed(one: CountedRequest) -> Timed:
    return Timed(one.case, one.working_days, one.reference, one.received_on)
