from datetime import date

import pytest
from django.urls import reverse

from directive.actions import revise
from directive.models import Office
from intake.casework.cases.models import Case, State
from intake.casework.decisions.actions import ask_requester, record_answer, refer
from tests.support.cases import proposed_case
from tests.support.time_travel import make_it


def received(day):
    return proposed_case(received_on=date.fromisoformat(day))


def enter(client, case, kind, day, **more):
    entry = {"kind": kind, "day": day, "reason": "As the file shows."} | more
    response = client.post(reverse("clock", args=[case]), entry, follow=True)
    case.refresh_from_db()
    return response


def queue(client, **query):
    return client.get("/", {"tab": "open", **query})


def test_a_tenth_day_on_a_saturday_moves_to_monday(under, officer, signed_in):
    under("us-ca", "2026-06-11")
    page = signed_in(officer).get(reverse("clock", args=[received("2026-06-10")])).text
    assert "Due on Monday 22 June 2026" in page
    assert "The last day is a Saturday, so it moves to the next working day." in page


def test_an_extended_case_is_shown_so_and_is_not_overdue(under, officer, signed_in):
    under("us-il", "2026-08-12")
    case, client = received("2026-08-03"), signed_in(officer)
    assert queue(client).context["counts"]["overdue"] == 1
    enter(client, case, "extended", "2026-08-07")
    page = queue(client)
    assert "17 Aug 2026" in page.text
    assert "in 5 days, extended" in page.text
    assert (page.context["counts"]["overdue"], page.context["counts"]["soon"]) == (0, 1)


@pytest.mark.parametrize("order", [1, -1])
def test_a_clarification_entered_late_clears_the_overdue_flag(under, officer, signed_in, order):
    under("uk", "2026-02-16")
    case, client = received("2026-01-12"), signed_in(officer)
    assert "7 days overdue" in queue(client).text
    for kind, day in [("clarification_asked", "2026-01-14"), ("clarification_answered", "2026-02-02")][
        ::order
    ]:
        page = enter(client, case, kind, day)
    assert "Due on Monday 2 March 2026" in page.text
    assert "2 Mar 2026" in queue(client).text
    assert "days overdue" not in queue(client).text


def test_a_promised_date_is_the_due_date_where_the_law_says_so(under, officer, signed_in):
    under("us-ny", "2026-08-12")
    case, client = received("2026-08-10"), signed_in(officer)
    assert (
        "Promised a date: 3 Sep 2026"
        in enter(client, case, "promised", "2026-08-12", until="2026-09-03").text
    )
    assert "3 Sep 2026" in queue(client).text


def test_a_paused_clock_moves_daily_and_is_never_overdue(under, officer, signed_in, monkeypatch):
    under("us-federal", "2026-06-22")
    case = received("2026-06-15")
    enter(signed_in(officer), case, "fee_asked", "2026-06-22")
    make_it(monkeypatch, "2026-08-03")
    client = signed_in(officer)
    counts = queue(client).context["counts"]
    assert (counts["overdue"], counts["waiting"]) == (0, 1)
    assert "paused" in queue(client, due="waiting").text
    enter(client, case, "fee_settled", "2026-06-29")
    assert case.due_on == date(2026, 7, 22)
    assert queue(client).context["counts"]["overdue"] == 1


def test_a_wait_that_stops_no_clock_is_both_waiting_and_overdue(under, officer, signed_in):
    under("us-ca", "2026-03-13")
    case, client = received("2026-03-02"), signed_in(officer)
    received("2026-03-12")
    enter(client, case, "clarification_asked", "2026-03-03")
    page = queue(client, due="waiting")
    assert list(page.context["cases"]) == [case]
    assert "1 day overdue, waiting" in page.text


def test_a_struck_entry_stays_on_the_case_and_no_longer_counts(under, officer, signed_in):
    under("us-ca", "2026-03-05")
    case, client = received("2026-03-02"), signed_in(officer)
    enter(client, case, "extended", "2026-03-05")
    address = reverse("strike_out", args=[case, case.clock_entries.get().pk])
    page = client.post(address, follow=True).text
    assert "The due date moved from 26 Mar 2026 to 12 Mar 2026: an entry was struck out" in page
    assert "As the file shows." in page
    assert client.post(address).status_code == 409
    other = reverse("strike_out", args=[received("2026-03-02"), case.clock_entries.get().pk])
    assert client.post(other).status_code == 404


def test_the_answer_to_a_struck_question_restarts_nothing(under, officer, signed_in):
    under("uk", "2026-02-02")
    case = received("2026-01-12")
    ask_requester(case, "Which site?", date(2026, 1, 14), actor=officer)
    client = signed_in(officer)
    assert "Use “Record the answer”" in enter(client, case, "clarification_answered", "2026-02-02").text
    client.post(reverse("strike_out", args=[case, case.clock_entries.get().pk]))
    record_answer(case, "The quarry.", date(2026, 2, 2), actor=officer)
    assert (case.state, case.due_on) == (State.PROPOSED, date(2026, 2, 9))


@pytest.mark.parametrize(
    ("kind", "day", "more", "message"),
    [
        ("promised", "2026-08-11", {}, "Give the date that was promised."),
        ("promised", "2026-08-11", {"until": "2026-08-10"}, "cannot be before"),
        ("promised", "2026-08-11", {"until": "9999-01-01"}, "before the year 2100"),
        ("extended", "2026-08-11", {}, "no extension of a fixed length"),
        ("fee_asked", "2026-08-11", {"until": "2026-09-01"}, "Leave this empty"),
        ("fee_asked", "2026-08-13", {}, "from the day of receipt, 10 Aug 2026, to today"),
        ("fee_asked", "2026-08-09", {}, "from the day of receipt"),
        ("fee_asked", "2026-02-30", {}, "Enter a real date"),
        ("commercial", "2026-08-11", {}, "not one of the available choices"),
    ],
)
def test_a_bad_entry_is_explained_and_kept(under, officer, signed_in, kind, day, more, message):
    under("us-ny", "2026-08-12")
    case = received("2026-08-10")
    response = enter(signed_in(officer), case, kind, day, **more)
    assert response.status_code == 422
    assert message in response.text
    assert "As the file shows." in response.text
    assert not case.clock_entries.exists()


def test_a_double_click_makes_one_entry(under, officer, signed_in):
    under("us-ca", "2026-03-05")
    case, client = received("2026-03-02"), signed_in(officer)
    enter(client, case, "extended", "2026-03-05")
    assert "already entered" in enter(client, case, "extended", "2026-03-05").text
    assert case.clock_entries.count() == 1


def test_a_finished_case_keeps_the_rules_of_its_day(under, officer, signed_in):
    under("us-ca", "2026-03-05")
    case = received("2026-03-02")
    refer(case, "County Recorder", "", actor=officer)
    under("uk", "2026-03-06")
    page = enter(signed_in(officer), case, "extended", "2026-03-05").text
    assert "no longer open" in page
    assert "Was due on Thursday 12 March 2026" in page
    assert "Gov. Code 7922.535 allows" in page


def test_with_no_clock_the_tab_says_who_can_choose_one(office, officer, admin, signed_in):
    Office.objects.update(clock=None)
    revise("No clock", actor=None)
    address = reverse("clock", args=[proposed_case()])
    assert "An admin can choose it" in signed_in(officer).get(address).text
    client = signed_in(admin)
    assert reverse("office_clock") in client.get("/").text
    client.post(reverse("office_clock"), {"save": "law", "law": "us-ca", "time_zone": "America/Los_Angeles"})
    assert Case.objects.get().due_on == date(2026, 3, 16)


def test_a_late_extension_leaves_the_missed_date_on_show(under, officer, signed_in):
    under("us-il", "2026-08-12")
    case, client = received("2026-08-03"), signed_in(officer)
    page = enter(client, case, "extended", "2026-08-11").text
    assert "came after time ran out on Monday 10 August 2026" in page
    assert "was told Monday 17 August 2026" in page
    assert "2 days overdue, extended too late" in queue(client).text


def test_an_extension_is_in_time_if_a_pause_had_moved_the_date(under, officer, signed_in):
    under("us-federal", "2026-07-20")
    case, client = received("2026-06-15"), signed_in(officer)
    enter(client, case, "clarification_asked", "2026-06-22")
    enter(client, case, "clarification_answered", "2026-06-29")
    enter(client, case, "extended", "2026-07-20")
    assert (case.due_on, case.clock_note) == (date(2026, 8, 5), "extended")


def test_an_extension_to_an_earlier_day_is_questioned(under, officer, signed_in):
    under("us-il", "2026-08-05")
    case = received("2026-08-03")
    page = enter(signed_in(officer), case, "extended", "2026-08-04", until="2026-08-06").text
    assert "already due on 10 Aug 2026" in page
    assert not case.clock_entries.exists()


def test_a_second_question_on_the_day_of_the_first_answer_is_a_wait_of_its_own(under, officer):
    under("uk", "2026-09-21")
    case, day = received("2026-09-01"), date(2026, 9, 7)
    ask_requester(case, "Which site?", day, actor=officer)
    record_answer(case, "The quarry.", day, actor=officer)
    ask_requester(case, "Which year?", day, actor=officer)
    assert case.clock_is_stopped
    record_answer(case, "2024.", date(2026, 9, 21), actor=officer)
    assert case.due_on == date(2026, 10, 19)


def test_a_reminder_on_the_same_day_needs_no_answer_of_its_own(under, officer, signed_in):
    under("uk", "2026-09-21")
    case, client = received("2026-09-01"), signed_in(officer)
    enter(client, case, "clarification_asked", "2026-09-07", reason="By telephone.")
    enter(client, case, "clarification_asked", "2026-09-07", reason="And by mail.")
    enter(client, case, "clarification_answered", "2026-09-07")
    assert (case.due_on, case.clock_is_waiting) == (date(2026, 10, 5), False)
