"""Worth publishing: the records that are asked for again and again, by the groups of "Asked before"."""

from collections import defaultdict
from datetime import date
from textwrap import shorten
from typing import NamedTuple

from directive.in_force import InForce
from intake.casework.searches.models import Closing, ClosingKind
from intake.oversight.precedents.history import Asked
from intake.oversight.precedents.models import Entry, Repeat
from intake.oversight.reports.figures import Figure, ReportRow, ReportTable, count, headlines, share
from intake.oversight.reports.periods import ReportPeriod
from intake.triage.repeats.groups import OFTEN, often_asked
from intake.triage.repeats.ranking import CLEAR

_LABEL_LENGTH = 160
_AT_ONCE = 900


class _Request(NamedTuple):
    """They sort in order of receipt. One of `case` and `row` is 0."""

    day: date
    case: int
    row: int
    entry: int


def tables(period: ReportPeriod, office: InForce) -> list[ReportTable]:
    reusable = office.policy.reuse.reusable_release_status
    closings = Closing.objects.standing().filter(**period.on("case__received_on"))
    own_repeats = closings.filter(kind=ClosingKind.REPEAT).values("case")
    groups = groups_of_repeats(period, set(own_repeats.values_list("case", flat=True)))
    public = closings.filter(outcome__in=reusable).exclude(fit_for_anyone=False)
    released = set(public.values_list("case", flat=True))
    rows = []
    for label, group in zip(_labels([group[0] for group in groups]), groups, strict=True):
        cases = {one.case for one in group if one.case}
        rows.append(
            ReportRow(label, [count(cases), Figure(len(group) - len(cases), ()), count(cases & released)])
        )
    asking = {one.case for group in groups for one in group if one.case}
    every_case = period.cases().exclude(number__in=own_repeats).values_list("number", flat=True)
    return [
        headlines(
            {
                "Records asked for often": Figure(len(groups), asking),
                "Cases that asked for them": count(asking),
                "Share of all cases": share(asking, every_case),
            }
        ),
        ReportTable(
            "subjects",
            f"Asked for {OFTEN} or more times",
            "Records, as first asked for",
            ["Cases", "Imported requests", "Cases released"],
            rows,
            "Each line is a group of requests that clearly share records. A requester's repeat of their own "
            "open request does not count, nor does a release that was for one requester only. Check a "
            "production's restrictions before publishing it.",
        ),
    ]


def groups_of_repeats(period: ReportPeriod, left_out: set[int]) -> list[list[_Request]]:
    entries = Entry.objects.filter(is_request=True, **period.on("day"))
    requests = {
        (case, row): _Request(day, case or 0, row or 0, entry)
        for day, case, row, entry in entries.values_list("day", "case", "row", "pk").iterator()
        if case not in left_out
    }
    earlier: dict[_Request, set[_Request]] = defaultdict(set)
    links = Repeat.objects.filter(score__gte=CLEAR).values_list("case", "row", "earlier_case", "earlier_row")
    for link in links.iterator():
        if link[:2] in requests and link[2:] in requests:
            first, later = sorted((requests[link[:2]], requests[link[2:]]))
            earlier[later].add(first)
    return often_asked((later, sorted(earlier[later])) for later in sorted(earlier))


def _labels(requests: list[_Request]) -> list[str]:
    labels = {}
    for start in range(0, len(requests), _AT_ONCE):
        entries = Entry.objects.filter(pk__in=[one.entry for one in requests[start : start + _AT_ONCE]])
        for entry in entries.select_related("case", "row").defer("case__text", "words"):
            words = shorten(entry.request_text, _LABEL_LENGTH, placeholder="…")
            labels[entry.pk] = f"{Asked(words, entry.case, entry.row).reference}: {words}"
    # The worker may have replaced an entry in between.
    return [labels.get(one.entry, "Being indexed") for one in requests]
