from collections import defaultdict

from directive import wording
from directive.in_force import InForce
from directive.wording import DISPOSITION_NAMES
from intake.casework.cases.models import Kind, State
from intake.casework.searches.models import Closing, ClosingKind
from intake.oversight.reports.figures import ReportRow, ReportTable, count, headlines, share, shares
from intake.oversight.reports.periods import ReportPeriod, over_time

_REFERRED, _UNDECIDED, _UNANSWERED = "Referred", "Not yet decided", "Closed without an answer"


def tables(period: ReportPeriod, office: InForce) -> list[ReportTable]:
    outcomes, unanswered = _outcomes(period)
    decided: dict[str, set[int]] = {name: set() for name in DISPOSITION_NAMES.values()}
    others: dict[str, set[int]] = {_REFERRED: set(), _UNANSWERED: unanswered, _UNDECIDED: set()}
    received = {}
    for case, day, state, disposition in period.cases().values_list(
        "number", "received_on", "state", "decision__disposition"
    ):
        received[case] = day
        if case in unanswered:
            continue
        if state in (State.DECIDED, State.CLOSED) and disposition:
            decided[DISPOSITION_NAMES[disposition]].add(case)
        else:
            others[_REFERRED if state == State.REFERRED else _UNDECIDED].add(case)
    all_decided = set[int]().union(*decided.values())
    reusing = decided[DISPOSITION_NAMES["DUPLICATE"]] | decided[DISPOSITION_NAMES["PARTIAL"]]
    on_an_officers_word = (
        period.cases().filter(decision__kind=Kind.FROM_PRIOR).values_list("number", flat=True)
    )
    closed = set[int]().union(*outcomes.values())
    return [
        headlines(
            {
                "Received": count(received),
                "Given a disposition": count(all_decided),
                "Of those, reusing a search": share(reusing, all_decided),
                "Answered from an earlier request": count(all_decided.intersection(on_an_officers_word)),
                _UNDECIDED: count(others[_UNDECIDED]),
            }
        ),
        ReportTable(
            "dispositions",
            "By disposition",
            "Disposition",
            ["Requests", "Share"],
            shares(decided | others, received),
            "By the decision in effect. One that waits for a supervisor does not count until it is upheld.",
            chart="bars",
        ),
        ReportTable(
            "months",
            "Over time",
            "Received",
            [*decided, "Other"],
            [
                ReportRow(
                    label, [*(count(cases & own) for own in decided.values()), count(cases - all_decided)]
                )
                for label, cases in over_time(received).items()
            ],
            chart="columns",
            charted=len(decided) + 1,
        ),
        ReportTable(
            "outcomes",
            "How closed requests ended",
            "Outcome",
            ["Requests", "Share"],
            shares({name: cases for name, cases in sorted(outcomes.items()) if cases}, closed),
        ),
    ]


def _outcomes(period: ReportPeriod) -> tuple[dict[str, set[int]], set[int]]:
    """The closed cases by how they ended, and those of them that were not answered."""
    outcomes, unanswered = defaultdict[str, set[int]](set), set[int]()
    closings = Closing.objects.standing().filter(**period.on("case__received_on"))
    for case, kind, outcome in closings.values_list("case", "kind", "outcome"):
        outcomes[wording.outcome(outcome) or ClosingKind(kind).label].add(case)
        if kind != ClosingKind.ANSWERED:
            unanswered.add(case)
    return outcomes, unanswered
