"""When an order is due, when its links expire and when its custodian is reminded."""

from datetime import date, datetime, time, timedelta

from django.utils import timezone

from directive.clocks.workdays import SATURDAY, is_open
from directive.in_force import InForce
from intake.casework.cases.models import Case
from intake.casework.custodians.models import OrderLink, SearchOrder

USUAL_DAYS = 7
# Days from the due date. They end, so that the last link does expire.
REMINDERS = (-2, 1, 8, 15)
FIRST_HOUR = 7


def suggested_due_date(case: Case, office: InForce) -> date:
    """In a week or, if sooner, halfway to the case's own due date, which leaves time for review."""
    today, days = office.today(), USUAL_DAYS
    if case.due_on and not case.clock_is_stopped:
        days = max(1, min(days, (case.due_on - today).days // 2))
    within = (today + timedelta(ahead) for ahead in (*range(days, 0, -1), *range(days + 1, 31)))
    return next((day for day in within if _is_working_day(day, office)), today + timedelta(days))


def link_expiry(order: SearchOrder, office: InForce) -> datetime:
    last_day = max(order.due_on, office.today()) + OrderLink.LIFETIME
    return datetime.combine(last_day, time.max, office.time_zone)


def next_reminder(order: SearchOrder) -> date | None:
    """Any mail counts as a reminder, so a desk that was off for a week sends one and not two."""
    if not (order.recipients and order.mailed_on):
        return None
    days = (order.due_on + timedelta(offset) for offset in REMINDERS)
    return next((day for day in days if day > order.mailed_on), None)


def is_time_for_mail(office: InForce) -> bool:
    """Mail that nobody pressed a button for waits for the morning of a working day."""
    now = timezone.localtime(timezone=office.time_zone)
    return now.hour >= FIRST_HOUR and _is_working_day(now.date(), office)


def _is_working_day(day: date, office: InForce) -> bool:
    return is_open(office.clock, day) if office.clock else day.weekday() < SATURDAY
