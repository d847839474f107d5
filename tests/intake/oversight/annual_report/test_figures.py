"""The sample office answers under the US federal law, and its year ends on 30 June, Pacific time."""

from datetime import date, datetime
from decimal import Decimal

import pytest

from directive.actions import change_rules
from directive.clocks import ClockEvent, EventKind
from directive.in_force import in_force
from intake.casework.appeals.actions import appeal_case, end_appeal
from intake.casework.billing.actions import record_payment
from intake.casework.cases.actions.clock import enter_event
from intake.casework.decisions.actions import refer
from intake.casework.searches.actions.closing import close_as_repeat, close_as_withdrawn, close_without_search
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.models import WITHOUT_SEARCH, AppealResult, ClosingKind
from intake.casework.tracks import actions as tracks
from intake.casework.tracks.models import DeterminationResult, RequestKind, Track
from intake.office.demo.playing import as_of
from intake.office.setup.loading import load_office
from tests.support import imports
from tests.support.annual_report import flow_of, report_of, rows_of
from tests.support.cases import proposed_case
from tests.support.closing import closed, marina_emails
from tests.support.time_travel import make_it


@pytest.fixture
def office(db, cascadia, monkeypatch):
    """Set up before the years in question, so that no test depends on today's date."""
    make_it(monkeypatch, "2026-01-05")
    load_office(cascadia)


@pytest.fixture
def on(office, monkeypatch):
    def travel(day):
        make_it(monkeypatch, day)
        return date.fromisoformat(day)

    return travel


def received(day, year=2015):
    """Each `year` is of records that no other case has searched."""
    item = marina_emails(window_from=date(year, 1, 1), window_to=date(year, 12, 31))
    return proposed_case(item, received_on=day, requester_name="Mara Quill")


def test_a_reopened_case_counts_once_in_its_year_and_again_in_a_later_one(on, officer):
    case = received(on("2026-03-02"))
    on("2026-03-04")
    close_as_withdrawn(case, "", actor=officer)
    on("2026-04-06")
    reopen(case, "She still wants it.", actor=officer)
    on("2026-04-09")
    closed(case, officer)
    on("2027-06-21")
    reopen(case, "More was found.", actor=officer)
    on("2027-08-02")

    assert [flow_of(year) for year in (2026, 2027, 2028)] == [(0, 1, 1, 0), (0, 1, 0, 1), (1, 0, 0, 1)]
    assert rows_of(2026, "dispositions") == {"Full grants": [1], "Total": [1]}
    assert rows_of(2026, "times") == {"Simple": [1, 5, 5, 5, 5]}
    assert rows_of(2027, "oldest") == {case.reference: ["2027-06-21", 7]}
    assert [report_of(year).caseload.backlog for year in (2027, 2028)] == [[], [case.number]]


@pytest.mark.parametrize(("moment", "flow"), [("06:59", (0, 1, 0, 1)), ("07:00", (0, 1, 1, 0))])
def test_the_year_ends_at_the_offices_own_midnight_even_if_it_later_moves(on, admin, moment, flow):
    case = received(on("2026-06-29"))
    close_as_withdrawn(case, "", actor=admin)
    with as_of(datetime.fromisoformat(f"2026-07-01T{moment}Z")):
        reopen(case, "By mistake.", actor=admin)
    on("2026-09-01")
    change_rules({"time_zone": "America/New_York"}, actor=admin)

    assert flow_of(2026) == flow


@pytest.mark.parametrize(
    ("starts", "days"), [("01-01", ("2026-01-01", "2026-12-31")), ("10-01", ("2025-10-01", "2026-09-30"))]
)
def test_a_year_is_named_for_the_one_it_ends_in(office, admin, starts, days):
    change_rules({"fiscal_year_starts": starts}, actor=admin)
    figures = report_of(2026).as_json()

    assert (figures["first_day"], figures["last_day"]) == days
    assert any("1 October" in caveat for caveat in figures["caveats"]) == (starts != "10-01")


def end_in_every_way(day, actor):
    for year, outcome in enumerate(["released_in_full", "released_in_part"], 2015):
        cited = ["5 U.S.C. 552(b)(6)", "b6 and Ex. 7c", "Privacy"] if year == 2016 else []
        closed(received(day, year), actor, outcome=outcome, exemptions=cited)
    refer(received(day, 2010), "The county", "", actor=actor)
    close_as_withdrawn(received(day), "", actor=actor)
    close_as_repeat(received(day), received(day), "", actor=actor)
    for kind in WITHOUT_SEARCH:
        address = "https://example.org/" if kind == ClosingKind.ALREADY_PUBLIC else ""
        cited = ["(b)(6)"] if kind == ClosingKind.NEITHER_CONFIRM_NOR_DENY else []
        close_without_search(
            received(day), kind, explanation="So.", address=address, exemptions=cited, actor=actor
        )


def test_a_federal_office_has_the_twelve_dispositions_and_each_exemption_once(on, officer):
    end_in_every_way(on("2026-03-02"), officer)
    dispositions = report_of(2026).as_json()["dispositions"]

    assert list(dispositions.values()) == [1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 3]
    assert list(rows_of(2026, "other-reasons")) == [
        "Already public",
        "For another reason",
        "No reply to our question",
    ]
    assert rows_of(2026, "exemptions") == {"Ex. 6": [2], "Ex. 7(C)": [1], "Privacy": [1]}
    assert rows_of(2026, "times")["Simple"][0] == 11
    assert rows_of(2026, "times-granted")["Simple"][0] == 2


def test_another_office_has_its_own_outcomes(under, on, officer):
    under("uk", "2026-03-02")
    end_in_every_way(on("2026-03-02"), officer)
    under("us-federal", "2026-07-01")
    figures = report_of(2026).as_json()

    unused = {way for way, count in figures["dispositions"].items() if count != 1}
    assert (unused, figures["processed"]) == ({"withheld_in_full", "no_records_located"}, 13)
    assert rows_of(2026, "dispositions")["Released in part"] == [1]
    assert rows_of(2026, "exemptions")["b6 and Ex. 7c"] == [1]
    assert figures["tables"]["times"]["title"] == "Working days to respond"


def test_working_days_by_track_skip_weekends_and_holidays(on, officer):
    cases = [received(on("2026-05-22")) for _ in range(5)]
    tracks.set_track(cases[-1], Track.COMPLEX, actor=officer)
    # 25 May and 19 June are holidays.
    for case, day in zip(cases, ["05-22", "05-26", "05-29", "06-24", "06-30"], strict=True):
        on(f"2026-{day}")
        close_as_withdrawn(case, "", actor=officer)

    assert rows_of(2026, "times") == {"Simple": [4, 2.5, 6.5, 0, 21], "Complex": [1, 25, 25, 25, 25]}
    assert rows_of(2026, "bands") == {"Up to 20": [3, 0, 0], "21 to 40": [1, 1, 0], "Total": [4, 1, 0]}


def test_the_backlog_is_what_was_overdue_on_the_last_day(on, officer):
    late, extended, paused = (received(on("2026-05-28")) for _ in range(3))
    enter_event(extended, ClockEvent(EventKind.EXTENDED, on("2026-06-10")), "Many pages.", actor=officer)
    enter_event(paused, ClockEvent(EventKind.FEE_ASKED, on("2026-06-10")), "A deposit.", actor=officer)
    due_that_day = received(date(2026, 6, 1))
    enter_event(paused, ClockEvent(EventKind.FEE_SETTLED, on("2026-07-02")), "Paid.", actor=officer)
    close_as_withdrawn(late, "", actor=officer)
    on("2026-12-01")

    assert due_that_day.due_on == date(2026, 6, 30)
    assert report_of(2026).caseload.backlog == [late.number]
    assert rows_of(2027, "comparison")["Requests backlogged"] == [1, 3]


def test_appeals_count_in_the_years_they_came_and_ended_in(on, officer):
    first, second = received(on("2026-03-02")), received(on("2026-03-02"), 2016)
    closed(first, officer)
    refer(second, "The county", "", actor=officer)
    appeals = [appeal_case(case, on("2026-04-06"), "Too little.", actor=officer) for case in (first, second)]
    end_appeal(appeals[0], AppealResult.AFFIRMED, on("2026-04-13"), "It was right.", actor=officer)
    end_appeal(appeals[1], AppealResult.REVERSED, on("2026-07-06"), "They are ours.", actor=officer)

    assert rows_of(2026, "appeals") == {"Received": [2], "Processed": [1], "Pending at the end": [1]}
    assert rows_of(2026, "appeal-times") == {"Processed": [5, 5, 5, 5]}
    assert rows_of(2026, "oldest-appeals") == {appeals[1].reference: ["2026-04-06", 59]}
    assert rows_of(2027, "comparison")["Appeals backlogged"] == [1, 0]
    assert rows_of(2027, "appeal-results") == {"Completely reversed or remanded": [1], "Total": [1]}
    assert [flow_of(2026), flow_of(2027)] == [(0, 2, 2, 0), (0, 1, 0, 1)]


def test_expedition_is_timed_in_calendar_days_and_waivers_in_working_days(on, officer):
    asked = on("2026-03-02")
    for result, day in [
        (DeterminationResult.GRANTED, "2026-03-12"),
        (DeterminationResult.DENIED, "2026-03-13"),
    ]:
        case = received(asked)
        for kind in RequestKind:
            tracks.record_request(case, kind, asked, actor=officer)
            tracks.determine(case, kind, result, on(day), "As said.", actor=officer)
    for amount in ("40.10", "-10"):
        record_payment(case, Decimal(amount), on("2026-06-30"), actor=officer)
    record_payment(case, Decimal(5), on("2026-07-01"), actor=officer)

    assert list(rows_of(2026, "expedition").values()) == [[1], [1], [10.5], [10.5], [1]]
    assert list(rows_of(2026, "waivers").values()) == [[1], [1], [8.5], [8.5]]
    assert rows_of(2026, "fees") == {"Collected ($)": [30.1]}


def test_an_imported_log_counts_only_what_came_in_as_a_request(on):
    on("2026-08-03")
    log = imports.HEADER + imports.line(received="2026-07-06", closed="2026-07-20")
    log += imports.line("L-2", imports.MARINA, "Open", received="2026-05-04", closed="")
    imports.work_through(imports.imported(log, open_as_requests=True))

    assert [flow_of(2026), flow_of(2027)] == [(0, 1, 0, 1), (1, 0, 0, 1)]
    assert "Not counted: 1 request in imported logs" in " ".join(report_of(2027).caveats())


def test_an_outcome_that_the_office_dropped_keeps_its_meaning(on, admin):
    standard = list(in_force().policy.release_status)
    own = {"release_status": [*standard, "code_a"], "outcome_meanings": {"code_a": "released_in_full"}}
    change_rules(own, actor=admin)
    closed(received(on("2026-03-02")), admin, outcome="code_a")
    change_rules({"release_status": standard, "outcome_meanings": {}}, actor=admin)

    assert rows_of(2026, "dispositions") == {"Full grants": [1], "Total": [1]}
