"""Corrections, and the cost and speed of reading, each against a small history."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from directive.engine.reconcile import Disposition
from intake.casework.cases.actions.proposing import adopt_reading, correct_reading
from intake.casework.cases.actions.rereading import supply_text
from intake.casework.cases.models import Case, LanguageModelCall
from intake.casework.decisions.actions import override
from intake.oversight.reports.figures import percentile
from intake.oversight.reports.periods import ReportPeriod
from intake.triage.reading.result import Reading, ReadItem
from tests.support.cases import QUARRY_TEXT, RECEIVED, proposed_case, quarry_emails, unread_case
from tests.support.closing import confirmed
from tests.support.reports import Figures, numbers

pytestmark = pytest.mark.usefixtures("office")


def reading(reader, **changes):
    return Reading(reader, (ReadItem(quarry_emails(**changes)),))


def read_by(reader, seconds=0):
    case = unread_case()
    proposal = adopt_reading(case, reading(reader), actor=None)
    Case.objects.filter(pk=case.pk).update(created_at=proposal.created_at - timedelta(seconds=seconds))
    return case


def corrected(case, officer, **changes):
    correct_reading(case, reading("form", **changes), case.proposal.reading_id, actor=officer)
    return case


def call(case, cost="0", *, cached=False, error=""):
    usage = {"prompt_tokens": 900, "completion_tokens": 100, "seconds": 1, "cost": Decimal(cost)}
    LanguageModelCall.objects.create(case=case, model="small", cached=cached, error=error, **usage)


def test_override_and_correction_rates(officer):
    confirmed(read_by("offline"), officer)
    undone = corrected(read_by("offline"), officer, topics=("inspections",))
    confirmed(corrected(undone, officer), officer)
    two_fields = corrected(read_by("offline"), officer, topics=("inspections",), window_to=date(2024, 1, 1))
    one_field = corrected(read_by("model"), officer, window_to=date(2024, 1, 1))
    confirmed(two_fields, officer), confirmed(one_field, officer)
    overridden, by_hand = read_by("offline"), corrected(proposed_case(), officer, window_to=date(2024, 1, 1))
    for case in (overridden, by_hand):
        override(case, case.proposal_id, Disposition.DISTINCT, [], "A mailbox was missed", actor=officer)
    corrected(read_by("model"), officer, topics=("inspections",))

    report = Figures("corrections")

    # Six were decided, two of them overridden. A reader read five, and two of those were corrected.
    assert [*report.shown("summary").values()] == ["6", "33.3%", "40.0%"]
    assert report.shown("readers") == {
        "Offline reader": "4 | 1 | 25.0% | 1 | 25.0%",
        "Language model": "1 | 0 | 0.0% | 1 | 100.0%",
        "Entered by hand": "1 | 1 | 100.0% | 0 | —",
    }
    assert {field: shown for field, shown in report.shown("fields").items() if shown[:5] != "0 | 0"} == {
        "Topic": "1 | 0 | 25.0% | 0.0%",
        "Period": "1 | 1 | 25.0% | 100.0%",
    }
    assert report.behind("summary", "Override rate") == numbers(overridden, by_hand)
    assert report.behind("summary", "Correction rate") == numbers(two_fields, one_field)


def test_model_calls_cost_and_time_to_proposal(officer):
    quick, replayed, retried = read_by("offline", 0.5), read_by("model", 2), read_by("model", 40)
    call(replayed, cached=True)
    call(retried, "0.002", error="gave no answer")
    call(retried, "0.01")
    call(None, "0.5")
    scan = unread_case()
    scan.update(text="")
    supply_text(scan, QUARRY_TEXT, actor=officer)
    adopt_reading(scan, reading("offline"), actor=None)
    proposed_case()

    report = Figures("reading")

    # Four were read, one with a call. The scan waited for a person, so it has no time.
    assert [*report.shown("summary").values()] == ["4", "75.0%", "0.5120", "2.00 s", "40.00 s", "40.00 s"]
    assert [*report.shown("ways").values()] == ["2 | 50.0%", "1 | 25.0%", "1 | 25.0%"]
    assert report.shown("models") == {
        "small": "2 | 1 | 1 | 2,000 | 0.0120",
        "small, in checks that keep no case": "1 | 0 | 0 | 1,000 | 0.5000",
    }
    assert [shown[0] for shown in report.shown("times").values()] == ["1", "1", "0", "1", "0"]
    assert report.behind("summary", "Model calls avoided") == numbers(quick, replayed, scan)
    assert report.behind("summary", "Time to proposal, p50") == numbers(replayed, retried)
    assert Figures("reading", ReportPeriod(RECEIVED, RECEIVED)).shown("summary")["Model cost"] == "0.0120"
    assert Figures("reading", ReportPeriod(timezone.localdate())).shown("summary")["Model cost"] == "0.5000"


@pytest.mark.parametrize(("percent", "value", "cases"), [(50, 100, 101), (95, 190, 11), (99, 198, 3)])
def test_a_percentile_is_by_nearest_rank(percent, value, cases):
    figure = percentile({number: number for number in range(1, 201)}, percent, "seconds")
    assert (figure.value, len(figure.cases)) == (value, cases)
