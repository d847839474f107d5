from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Avg

from directive.engine import boxes
from directive.engine.reconcile import Disposition
from directive.engine.scope import Box
from directive.in_force import InForce
from intake.casework.cases.models import State
from intake.casework.features.models import Feature
from intake.casework.outsiders.models import FormUse
from intake.casework.searches.models import Closing, ClosingKind, Search, SearchState
from intake.oversight.reports.figures import Figure, ReportRow, ReportTable, count, headlines
from intake.oversight.reports.periods import ReportPeriod

_AVOIDED, _NARROWED, _IN_FULL = _EXTENTS = ("Avoided", "Narrowed", "Needed in full")


def tables(period: ReportPeriod, office: InForce) -> list[ReportTable]:
    unanswered = Closing.objects.standing().exclude(kind=ClosingKind.ANSWERED).values("case")
    cases = period.cases().filter(state__in=[State.DECIDED, State.CLOSED]).exclude(number__in=unanswered)
    decided = cases.filter(decision__disposition__in=list(Disposition)).values_list(
        "number", "decision__disposition", "decision__proposal__line__reading__items", "decision__residual"
    )
    custodians: dict[str, dict[str, list[int]]] = defaultdict(lambda: {extent: [] for extent in _EXTENTS})
    for case, disposition, items, residual in decided.iterator():
        for custodian, extent in _extents(disposition, items, residual):
            custodians[office.policy.label("custodians", custodian)][extent].append(case)
    avoided, narrowed, in_full = (
        [case for own in custodians.values() for case in own[extent]] for extent in _EXTENTS
    )
    done = Search.objects.filter(state=SearchState.DONE, **period.on("case__received_on"))
    hours = done.aggregate(mean=Avg("hours"))["mean"]
    saved = None if hours is None else hours * len(avoided)
    return [
        headlines(
            {
                "Searches avoided": Figure(len(avoided), set(avoided)),
                "Searches narrowed": Figure(len(narrowed), set(narrowed)),
                "Searches needed in full": Figure(len(in_full), set(in_full)),
                "Estimated time saved": Figure(saved, set(avoided), "hours"),
            }
        ),
        ReportTable(
            "custodians",
            "By custodian",
            "Custodian",
            _EXTENTS,
            [ReportRow(name, [*map(count, own.values())]) for name, own in sorted(custodians.items())],
            "A search is one custodian's part of one request. The time saved is the searches avoided, times "
            "the mean hours recorded for a finished search; narrowing is not counted in it.",
            chart="bars",
            charted=len(_EXTENTS),
        ),
        *_public_form(period),
    ]


def _public_form(period: ReportPeriod) -> Iterator[ReportTable]:
    uses = FormUse.objects.filter(**period.on("day"))
    if not (Feature.PUBLIC_FORM.is_on or uses.exists()):
        return
    filed = uses.exclude(case=None).values_list("case", flat=True)
    figures = {
        "Requests saved": Figure(uses.filter(case=None).count(), ()),
        "Filed for only the rest": count(filed.filter(asked_only_for_rest=True)),
        "Filed through the form": count(filed),
    }
    yield ReportTable(
        "form",
        "The public form",
        "Figure",
        ["Value"],
        [ReportRow(label, [figure]) for label, figure in figures.items()],
        "A request is saved when somebody describes records, opens those that the library suggests, and does "
        "not send that form. If they ask later from a fresh page, it still counts.",
    )


def _extents(disposition: str, items: Any, residual: Any) -> Iterator[tuple[str, str]]:
    if disposition != Disposition.PARTIAL:
        extent = _AVOIDED if disposition == Disposition.DUPLICATE else _IN_FULL
        yield from ((key, extent) for key in {key for item in items for key in item["custodians"]})
        return
    asked, left = ([*map(Box.from_json, scope)] for scope in (items, residual))
    covered, to_search = (
        {key for box in scope for key in box.cells.custodians}
        for scope in (boxes.subtract(asked, left), left)
    )
    yield from ((key, _NARROWED if key in to_search else _AVOIDED) for key in covered)
    yield from ((key, _IN_FULL) for key in to_search - covered)
