"""How the processed requests ended, and the exemptions that they cited."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from directive import wording
from directive.engine.outcomes import Meaning
from intake.casework.exemptions.citations import each_once, us_federal_numbers
from intake.casework.searches.models import ClosingKind
from intake.oversight.annual_report.counting import REFERRED, CaseEnding, Caseload
from intake.oversight.annual_report.years import FiscalYear
from intake.oversight.reports.figures import ReportRow, ReportTable, count

OTHER = "other"
FEDERAL_DISPOSITIONS = {
    "full_grant": "Full grants",
    "partial_grant": "Partial grants / partial denials",
    "full_denial_based_on_exemptions": "Full denials based on exemptions",
    "no_records": "No records",
    "referred": "All records referred to another component or agency",
    "withdrawn": "Request withdrawn",
    "fee_related": "Fee-related reason",
    "not_reasonably_described": "Records not reasonably described",
    "improper": "Improper FOIA request for other reason",
    "not_agency_record": "Not agency record",
    "duplicate": "Duplicate request",
    OTHER: "Other",
}
# By an answer's meaning, or else by the kind of ending. Whatever is not here is "other".
_FEDERAL: Mapping[str, str] = {
    Meaning.IN_FULL: "full_grant",
    Meaning.IN_PART: "partial_grant",
    Meaning.WITHHELD: "full_denial_based_on_exemptions",
    ClosingKind.NEITHER_CONFIRM_NOR_DENY: "full_denial_based_on_exemptions",
    Meaning.NO_RECORDS: "no_records",
    REFERRED: "referred",
    ClosingKind.WITHDRAWN: "withdrawn",
    ClosingKind.FEES_UNPAID: "fee_related",
    ClosingKind.NOT_DESCRIBED: "not_reasonably_described",
    ClosingKind.IMPROPER: "improper",
    ClosingKind.NOT_AGENCY_RECORD: "not_agency_record",
    ClosingKind.REPEAT: "duplicate",
}
_UNANSWERED = {REFERRED: "Referred"} | {
    kind.value: kind.label for kind in ClosingKind if kind != ClosingKind.ANSWERED
}
_FEDERAL_EXEMPTIONS = [f"Ex. {number}" for number in (*"123456", *(f"7({part})" for part in "ABCDEF"), *"89")]


def disposition_of(ending: CaseEnding, year: FiscalYear) -> str:
    if not year.is_federal:
        return ending.outcome or ending.kind
    return _FEDERAL.get(year.rules.policy.meaning(ending.outcome) if ending.outcome else ending.kind, OTHER)


def label_of(disposition: str, year: FiscalYear) -> str:
    return FEDERAL_DISPOSITIONS[disposition] if year.is_federal else _own_words(disposition)


def by_disposition(caseload: Caseload, year: FiscalYear) -> dict[str, list[int]]:
    """Every way of closing, whether or not it was used."""
    ways = FEDERAL_DISPOSITIONS if year.is_federal else [*year.rules.policy.release_status, *_UNANSWERED]
    cases: dict[str, list[int]] = {way: [] for way in ways}
    for case, ending in caseload.processed.items():
        cases.setdefault(disposition_of(ending, year), []).append(case)
    return cases


def tables(caseload: Caseload, year: FiscalYear) -> list[ReportTable]:
    ways, labelled = by_disposition(caseload, year), defaultdict[str, list[int]](list)
    for way, cases in ways.items():
        labelled[label_of(way, year)] += cases
    dispositions = ReportTable(
        "dispositions",
        year.title("V.B.(1)", "Disposition of requests"),
        "Disposition",
        ["Requests"],
        _rows({**labelled, "Total": caseload.processed}),
        "Each processed request counts once, by its last ending in the year. Records sent again from an "
        "earlier search count as a release: a duplicate is only a requester's repeat of an open request.",
    )
    others = [_other_reasons(ways[OTHER], caseload)] if year.is_federal else []
    return [dispositions, *others, _exemptions(caseload, year)]


def _other_reasons(cases: list[int], caseload: Caseload) -> ReportTable:
    reasons = defaultdict(list)
    for case in cases:
        ending = caseload.processed[case]
        reasons[_own_words(ending.outcome or ending.kind)].append(case)
    rows = _rows(dict(sorted(reasons.items())))
    return ReportTable(
        "other-reasons", "V.B.(2) “Other” reasons for full denials", "Reason", ["Requests"], rows
    )


def _exemptions(caseload: Caseload, year: FiscalYear) -> ReportTable:
    cited: dict[str, list[int]] = defaultdict(list)
    for case, ending in caseload.processed.items():
        for citation in each_once(ending.exemptions):
            numbers = us_federal_numbers(citation) if year.is_federal else []
            for name in [f"Ex. {number}" for number in numbers] or [citation]:
                cited[name].append(case)
    standard = _FEDERAL_EXEMPTIONS if year.is_federal else []
    note = "Each counts once for a request, however many files it was applied to."
    if standard and cited.keys() - standard:
        note += " Those after Ex. 9 name none of the fourteen, and must be placed by hand."
    rows = _rows({name: cited[name] for name in [*standard, *sorted(cited)]})
    return ReportTable(
        "exemptions", year.title("V.B.(3)", "Exemptions applied"), "Exemption", ["Requests"], rows, note
    )


def _own_words(way: str) -> str:
    return _UNANSWERED.get(way) or wording.outcome(way)


def _rows(groups: Mapping[str, Collection[int]]) -> list[ReportRow]:
    return [ReportRow(label, [count(cases)]) for label, cases in groups.items()]
