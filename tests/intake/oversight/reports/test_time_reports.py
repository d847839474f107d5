"""Backlog and clarifications, each against a small history. The sample office has twenty working days."""

from datetime import date

import pytest

from intake.casework.cases.actions.clock import strike_out
from intake.casework.decisions import actions as decisions
from intake.casework.searches.actions.closing import close_as_withdrawn
from tests.support.cases import proposed_case
from tests.support.closing import closed, confirmed
from tests.support.reports import Figures, numbers
from tests.support.time_travel import make_it

pytestmark = pytest.mark.usefixtures("office")


def asked(officer, day):
    case = proposed_case()
    decisions.ask_requester(case, "Which years?", day, actor=officer)
    return case


def test_backlog_age_and_on_time_rate(officer, monkeypatch):
    make_it(monkeypatch, "2026-04-01")
    on_the_day, a_day_late, referred, withdrawn, overdue = (proposed_case() for _ in range(5))
    assert on_the_day.due_on == date(2026, 4, 1)
    closed(on_the_day, officer)
    decisions.refer(referred, "The county", "", actor=officer)
    paused = asked(officer, date(2026, 3, 10))
    make_it(monkeypatch, "2026-04-02")
    closed(a_day_late, officer)
    close_as_withdrawn(withdrawn, "", actor=officer)
    make_it(monkeypatch, "2026-04-10")
    a_week_old = confirmed(proposed_case(received_on=date(2026, 4, 3)), officer)
    proposed_case(received_on=date(2026, 4, 2))

    report = Figures("backlog")

    # Open for 7, 8, 37 and 37 days; finished in 28, 28 and 29.
    assert [*report.shown("summary").values()] == ["4", "1", "8 days", "66.7%", "28 days"]
    assert [*report.shown("ages").values()] == ["1 | 0", "1 | 0", "1 | 1", "0 | 0", "0 | 0"]
    assert {state: shown for state, shown in report.shown("states").items() if shown[0] != "0"} == {
        "To decide": "2 | 50.0%",
        "Waiting on the requester": "1 | 25.0%",
        "In progress": "1 | 25.0%",
    }
    assert report.shown("timeliness") == {"Mar 2026": "2 | 1 | 66.7%"}
    assert report.behind("summary", "Overdue") == numbers(overdue)
    assert report.behind("summary", "Finished on time") == numbers(on_the_day, referred)
    assert report.behind("timeliness", "Mar 2026", 1) == numbers(a_day_late)
    assert report.behind("ages", "Up to 7 days") == numbers(a_week_old)
    assert report.behind("ages", "31 to 90 days") == numbers(paused)


def test_clarifications_never_answered(officer, monkeypatch):
    make_it(monkeypatch, "2026-04-20")
    answered, asked_again, silent, given_up, slip = (asked(officer, date(2026, 3, 5)) for _ in range(5))
    for case in (answered, asked_again):
        decisions.record_answer(case, "2024", date(2026, 3, 9), actor=officer)
    decisions.ask_requester(asked_again, "Which site?", date(2026, 4, 15), actor=officer)
    close_as_withdrawn(given_up, "No answer came", actor=officer)
    strike_out(slip.clock_entries.get(), actor=officer)

    report = Figures("clarifications")

    assert [*report.shown("summary").values()] == ["4", "1", "50.0%", "4 days"]
    assert [*report.shown("endings").values()] == ["1 | 25.0%", "2 | 50.0%", "1 | 25.0%"]
    assert report.behind("summary", "Never answered") == numbers(given_up)
    # Waiting for 5 days and for 46.
    assert report.behind("waits", "Up to 7 days") == numbers(asked_again)
    assert report.behind("waits", "31 to 90 days") == numbers(silent)
