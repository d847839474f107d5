"""Appeals from before they had numbers, clocks and four results."""

from datetime import date
from importlib import import_module

from django.apps import apps

from directive.in_force import in_force
from intake.casework.appeals import chores
from intake.casework.searches.models import Appeal
from tests.support.closing import closed, marina_case


def test_they_are_numbered_renamed_and_counted(under, officer):
    under("us-federal", "2026-06-15")
    case, today = closed(marina_case(), officer), in_force().today()
    for result in ("failed", "dropped", "succeeded", "pending"):
        ended_on = None if result == "pending" else today
        case.appeals.create(reference=result, lodged_on=today, result=result, ended_on=ended_on)
    import_module("intake.casework.searches.migrations.0007_number_earlier_appeals").forwards(apps, None)
    chores.sweep()
    assert list(Appeal.objects.values_list("reference", "result", "due_on")) == [
        ("AP-0001", "affirmed", None),
        ("AP-0002", "other", None),
        ("AP-0003", "reversed", None),
        ("AP-0004", "pending", date(2026, 7, 15)),
    ]
    assert [str(one) for one in Appeal.objects.outstanding()] == ["AP-0003", "AP-0004"]
