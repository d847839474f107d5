from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from directive.engine.scope import AXES, AXIS_NOUNS
from directive.in_force import InForce
from intake.casework.cases.models import Case, Decision, Kind, Proposal
from intake.oversight.reports.figures import ReportRow, ReportTable, count, headlines, share
from intake.oversight.reports.periods import ReportPeriod

MACHINE_READERS = {"offline": "Offline reader", "model": "Language model"}
_BY_HAND = "Entered by hand"
_PERIOD, _GROUPING = "Period", "Division into items"
_FIELDS = (*(AXIS_NOUNS[axis].capitalize() for axis in AXES), _PERIOD, _GROUPING)

Items = list[Mapping[str, Any]]


def tables(period: ReportPeriod, office: InForce) -> list[ReportTable]:
    decisions = Decision.objects.filter(kind__in=[Kind.CONFIRM, Kind.OVERRIDE])
    decided = period.cases().filter(number__in=decisions.values("case"))
    overridden = set(decided.filter(decisions__kind=Kind.OVERRIDE).values_list("number", flat=True))
    by_machine = Proposal.objects.filter(case=OuterRef("pk"), reading__reader__in=MACHINE_READERS).order_by(
        "-pk"
    )
    readers: dict[str, set[int]] = {name: set() for name in (*MACHINE_READERS.values(), _BY_HAND)}
    for case, reader in decided.values_list("number", Subquery(by_machine.values("reading__reader")[:1])):
        readers[MACHINE_READERS.get(reader, _BY_HAND)].add(case)
    fields: dict[str, set[int]] = {name: set() for name in _FIELDS}
    for case, was, now in _edited(decided, by_machine):
        for name in _differences(was, now):
            fields[name].add(case)
    corrected, everyone = set[int]().union(*fields.values()), set[int]().union(*readers.values())
    machines = {name: readers[name] for name in MACHINE_READERS.values()}
    return [
        headlines(
            {
                "Confirmed or overridden": count(everyone),
                "Override rate": share(overridden, everyone),
                "Correction rate": share(corrected, everyone - readers[_BY_HAND]),
            }
        ),
        ReportTable(
            "readers",
            "By reader",
            "Reader",
            ["Decided", "Overridden", "Override rate", "Corrected", "Correction rate"],
            [
                ReportRow(
                    name,
                    [
                        count(cases),
                        count(cases & overridden),
                        share(cases & overridden, cases),
                        count(cases & corrected),
                        share(cases & corrected, machines.get(name, ())),
                    ],
                )
                for name, cases in readers.items()
            ],
            "An override changes the disposition or what is sent again. A correction changes the reading.",
        ),
        ReportTable(
            "fields",
            "Corrections by field",
            "Field",
            [*machines, *(f"{name}, rate" for name in machines)],
            [
                ReportRow(
                    name,
                    [count(cases & own) for own in machines.values()]
                    + [share(cases & own, own) for own in machines.values()],
                )
                for name, cases in fields.items()
            ],
            "The reader's last scope against the officer's, assumed values included. An edit that was undone "
            "does not count.",
            chart="bars",
            charted=len(machines),
        ),
    ]


def _edited(decided: QuerySet[Case], by_machine: QuerySet[Proposal]) -> Iterator[tuple[int, Items, Items]]:
    """Each case whose last reading is an officer's, with the items that the reader had and has now."""
    edited = decided.exclude(proposal__reading__reader__in=MACHINE_READERS)
    lasts = edited.annotate(last=Subquery(by_machine.values("pk")[:1])).values("last")
    proposals = Proposal.objects.filter(pk__in=lasts)
    return proposals.values_list(
        "case", "line__reading__items", "case__proposal__line__reading__items"
    ).iterator()


def _differences(was: Items, now: Items) -> list[str]:
    old, new = ({_values(item) for item in items} for items in (was, now))

    def together(items: set[tuple[frozenset[Any], ...]], place: int) -> frozenset[Any]:
        return frozenset().union(*(item[place] for item in items))

    changed = [
        name for place, name in enumerate(_FIELDS[:-1]) if together(old, place) != together(new, place)
    ]
    return changed or ([_GROUPING] if old != new else [])


def _values(item: Mapping[str, Any]) -> tuple[frozenset[Any], ...]:
    """In the order of the fields."""
    return *(frozenset(item[axis]) for axis in AXES), frozenset([(item["window_from"], item["window_to"])])
