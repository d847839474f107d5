from collections import defaultdict
from decimal import Decimal
from math import inf
from typing import NamedTuple

from django.db.models import F, Min, Q

from directive.in_force import InForce
from foia.audit.models import Event
from intake.casework.cases.models import LanguageModelCall, Proposal
from intake.oversight.reports.figures import (
    Figure,
    ReportRow,
    ReportTable,
    banded,
    count,
    headlines,
    percentile,
    share,
    shares,
)
from intake.oversight.reports.periods import ReportPeriod
from intake.oversight.reports.topics.corrections import MACHINE_READERS

_TIMES = {"Up to 1 s": 1, "1 to 5 s": 5, "5 to 30 s": 30, "30 s to 5 minutes": 300, "Over 5 minutes": inf}


class _Call(NamedTuple):
    case: int | None
    model: str
    cached: bool
    error: str
    tokens: int
    cost: Decimal


def tables(period: ReportPeriod, office: InForce) -> list[ReportTable]:
    read, seconds = _readings(period)
    # A check through the API keeps no case, so it belongs to the day of the call.
    wanted = Q(case__isnull=False, **period.on("case__received_on")) | Q(
        case=None, **period.on("created_at__date")
    )
    columns = ("case", "model", "cached", "error", F("prompt_tokens") + F("completion_tokens"), "cost")
    calls = [_Call(*row) for row in LanguageModelCall.objects.filter(wanted).values_list(*columns)]
    called = read & _cases([call for call in calls if not call.cached])
    replayed = (read & _cases(calls)) - called
    ways = {
        "Read without the model": read - called - replayed,
        "Answered from the cache": replayed,
        "The model was called": called,
    }
    models: dict[str, list[_Call]] = defaultdict(list)
    for call in calls:
        models[call.model if call.case else f"{call.model}, in checks that keep no case"].append(call)
    return [
        headlines(
            {
                "Requests read": count(read),
                "Model calls avoided": share(read - called, read),
                "Model cost": _usage(calls)[-1],
                **{
                    f"Time to proposal, p{rank}": percentile(seconds, rank, "seconds")
                    for rank in (50, 95, 99)
                },
            }
        ),
        ReportTable(
            "ways", "How requests were read", "Way", ["Requests", "Share"], shares(ways, read), chart="bars"
        ),
        ReportTable(
            "models",
            "Calls and cost",
            "Model",
            ["Calls", "Failed", "From the cache", "Tokens", "Cost"],
            [ReportRow(name, _usage(own)) for name, own in sorted(models.items())],
            "Cost is in the currency of the prices that were set for the model when it was called.",
        ),
        ReportTable(
            "times",
            "Time to proposal",
            "Time",
            ["Requests", "Share"],
            shares(banded(seconds, _TIMES), seconds),
            "From entering a request to its first proposal, time in the queue included. Requests that first "
            "needed a person, to type in the text or the scope, are left out.",
            chart="bars",
        ),
    ]


def _readings(period: ReportPeriod) -> tuple[set[int], dict[int, float]]:
    """The cases that a reader read, and the seconds that it took for those which needed nobody."""
    by_machine = Q(reading__reader__in=MACHINE_READERS)
    firsts = (
        Proposal.objects.filter(**period.on("case__received_on"))
        .values_list("case", "case__reference", "case__created_at")
        .annotate(first=Min("created_at"), first_read=Min("created_at", filter=by_machine))
        .order_by()
    )
    typed_in = Event.objects.filter(action="case.text_supplied").values_list("subject", flat=True)
    typed = {subject.removeprefix("case:") for subject in typed_in}
    read, seconds = set[int](), dict[int, float]()
    for case, reference, opened, first, first_read in firsts:
        if first_read:
            read.add(case)
            if first == first_read and reference not in typed:
                seconds[case] = (first - opened).total_seconds()
    return read, seconds


def _usage(calls: list[_Call]) -> list[Figure]:
    made, cached = ([call for call in calls if call.cached == flag] for flag in (False, True))
    failed = [call for call in made if call.error]
    return [
        *(Figure(len(some), _cases(some)) for some in (made, failed, cached)),
        Figure(sum(call.tokens for call in made), _cases(made)),
        Figure(sum(call.cost for call in made), _cases(made), "cost"),
    ]


def _cases(calls: list[_Call]) -> set[int]:
    return {call.case for call in calls if call.case}
