from datetime import date, datetime, time

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from directive.clocks import Holiday, holidays_of
from directive.in_force import in_force
from intake.casework.cases import chores
from intake.casework.cases.actions.opening import Particulars, correct_particulars
from intake.casework.deadlines import actions
from intake.casework.deadlines.forms import ClockRulesForm
from intake.casework.deadlines.views import office as views
from tests.support.cases import proposed_case
from tests.support.closing import closed

PAGE = "/office/clock/"


def rules(**changes):
    """The rules form as a browser would send it back."""
    shown = {field.name: field.value() for field in ClockRulesForm(None, in_force().clock)}
    return {name: value for name, value in shown.items() if value} | {"save": "rules"} | changes


def test_a_new_holiday_moves_an_open_case_which_says_why(under, admin, signed_in):
    under("uk", "2026-10-05")
    case, client = proposed_case(received_on=date(2026, 10, 1)), signed_in(admin)
    assert case.due_on == date(2026, 10, 29)
    saved = client.post(PAGE, {"save": "holiday", "day": "2026-10-14", "name": "A jubilee"}, follow=True)
    assert "1 open case has a new due date" in saved.text
    why = "The due date moved from 29 Oct 2026 to 30 Oct 2026: 14 Oct 2026 (A jubilee) became a holiday"
    assert why in client.get(case.get_absolute_url()).text
    page = client.get(reverse("clock", args=[case])).text
    assert why in page
    assert "Holidays are not counted: A jubilee, Wednesday 14 October 2026." in page


def test_the_sweeper_counts_the_cases_that_the_page_did_not(under, admin, signed_in, monkeypatch):
    under("uk", "2026-10-05")
    monkeypatch.setattr(views, "RECOUNTED_AT_ONCE", 1)
    cases = [proposed_case(received_on=date(2026, 10, day)) for day in (1, 2)]
    saved = signed_in(admin).post(PAGE, {"save": "holiday", "day": "2026-10-14", "name": "X"}, follow=True)
    assert "the others are being counted again" in saved.text
    chores.sweep()
    cases[1].refresh_from_db()
    assert cases[1].due_on == date(2026, 11, 2)


def test_mail_after_the_cut_off_counts_from_monday(under, admin, signed_in):
    under("us-ca", "2026-04-13")
    client = signed_in(admin)
    client.post(PAGE, rules(cutoff="17:00"))
    arrived = datetime.fromisoformat("2026-04-11T01:40+00:00")
    case = proposed_case(received_on=date(2026, 4, 10), received_at=arrived)
    page = client.get(reverse("clock", args=[case])).text
    assert "10 Apr 2026, 18:40" in page
    assert "after the 17:00 cut-off, so it counts as received on Monday 13 April 2026" in page
    assert "Due on Thursday 23 April 2026" in page


@pytest.mark.parametrize("law", ["us-federal", "us-tx", "us-il", "uk"])
def test_saving_the_rules_untouched_changes_nothing(under, admin, signed_in, law):
    under(law, "2026-04-13")
    before = in_force()
    assert signed_in(admin).post(PAGE, rules()).status_code == 302
    assert in_force().revision == before.revision


@pytest.mark.parametrize(("change", "next_year"), [("work", True), ("work_every_year", False)])
def test_a_listed_holiday_is_removed_and_restored(under, admin, signed_in, change, next_year):
    under("us-federal", "2026-04-13")
    client, before = signed_in(admin), in_force().clock
    page = client.post(reverse("change_holiday"), {"day": "2026-07-03", "change": change}, follow=True)
    assert "Working day</span>" in page.text
    assert date(2026, 7, 3) not in holidays_of(in_force().clock, 2026)
    assert (date(2027, 7, 5) in holidays_of(in_force().clock, 2027)) == next_year
    client.post(reverse("change_holiday"), {"day": "2026-07-03", "change": "close"})
    assert in_force().clock == before


def test_another_law_keeps_the_offices_own_closures_and_cut_off(under, admin):
    under("us-ca", "2026-04-13")
    closure = Holiday(date(2026, 5, 1), "Moving day")
    actions.add_holiday(closure, actor=admin)
    actions.adjust({"cutoff": time(17), "days": 12}, actor=admin)
    actions.choose_law("us-ca", "America/Denver", actor=admin)
    assert (in_force().clock.days, in_force().policy.time_zone) == (12, "America/Denver")
    actions.choose_law("us-wa", "America/Denver", actor=admin)
    clock = in_force().clock
    assert (clock.days, clock.cutoff, clock.added_holidays) == (5, time(17), (closure,))
    actions.work_on(closure.day, every_year=False, actor=admin)
    assert (in_force().clock.added_holidays, in_force().clock.removed_days) == ((), ())


def test_bad_settings_are_explained(under, admin, signed_in):
    under("us-ca", "2026-04-13")
    client, before = signed_in(admin), in_force().revision
    for sent, message in [
        (rules(days="0"), "greater than or equal to 1"),
        (rules(cutoff="teatime"), "such as 17:00"),
        ({"save": "holiday", "day": "2026-12-25", "name": "Again"}, "already a holiday: Christmas Day"),
        ({"save": "holiday", "day": "9999-12-31", "name": "Far"}, "from 1900 to 2099"),
        ({"save": "law", "law": "us-ca", "time_zone": "Mars/Olympus"}, "not one of the available choices"),
    ]:
        response = client.post(PAGE, sent)
        assert response.status_code == 422
        assert message in response.text
    assert client.get(PAGE, {"year": "99999"}).context["year"] == 2026
    assert in_force().revision == before


def test_only_an_admin_changes_the_clock(office, supervisor, signed_in):
    assert signed_in(supervisor).get(PAGE).status_code == 403
    with pytest.raises(PermissionDenied):
        actions.choose_law("uk", "Europe/London", actor=supervisor)


def test_correcting_an_address_leaves_a_closed_cases_due_date(under, officer):
    under("uk", "2026-10-05")
    case = closed(proposed_case(received_on=date(2026, 10, 1)), officer)
    under("us-ca", "2026-11-05")
    moved = Particulars(received_on=case.received_on, requester_email="m.quill@example.org")
    correct_particulars(case, moved, actor=officer)
    assert case.due_on == date(2026, 10, 29)
