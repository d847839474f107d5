"""Turn audit events and due dates into notifications.

Reading the trail means that no action need know of notifications, and that none can forget them. This is
bookkeeping, and has no audit event of its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from directive.in_force import in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.audit.models import Event
from intake.casework.cases.models import OPEN, Case, Decision
from intake.casework.custodians.models import SearchOrder
from intake.casework.desk.queue import SOON
from intake.oversight.notifications.models import Notification, TrailCursor, awaited_answers
from intake.oversight.notifications.models import NotificationKind as Kind

KIND_OF_ACTION: Mapping[str, Kind] = {
    "case.assigned": Kind.ASSIGNED,
    "case.sent_back": Kind.SENT_BACK,
    "case.upheld": Kind.APPROVED,
    "case.sign_off_asked": Kind.TO_SIGN,
    "case.sign_off_declined": Kind.SENT_BACK,
    "case.sign_off_given": Kind.APPROVED,
    "case.answered": Kind.REQUESTER,
    "case.appealed": Kind.REQUESTER,
    "case.expedition_asked": Kind.REQUESTER,
    "case.fee_waiver_asked": Kind.REQUESTER,
    "case.withdrawn_by_requester": Kind.REQUESTER,
    "mail.replied": Kind.REQUESTER,
    "case.custodian_added": Kind.CUSTODIAN,
    "case.custodian_answered": Kind.CUSTODIAN,
    "case.custodian_asked": Kind.CUSTODIAN,
    "case.custodian_declined": Kind.CUSTODIAN,
    "case.order_mail_failed": Kind.UNDELIVERED,
    "link.failed": Kind.UNDELIVERED,
    "mail.bounced": Kind.UNDELIVERED,
}
# Anything older is history, as on the first start after an upgrade or an import.
NEWS_LASTS = timedelta(days=14)
BATCH = 500


def collect_events() -> None:
    """Takes the write lock only if there is news, or a long stretch of the trail to step over."""
    while _unread_news().exists() or Event.objects.filter(number__gt=_cursor() + BATCH).exists():
        _collect_batch()


def collect_due_dates() -> None:
    today, staff = in_force().today(), _active_staff()
    since = today - NEWS_LASTS
    known = set(Notification.objects.filter(due_on__gte=since).values_list("user", "case", "kind", "due_on"))
    new = [
        Notification(user=user, case_id=case, kind=kind, due_on=due_on, created_at=timezone.now())
        for case, assignee, kind, due_on in _due_dates(since, today)
        for user in _or_supervisors(assignee, staff)
        if (user.pk, case, kind, due_on) not in known
    ]
    if new:
        with writing():
            Notification.objects.bulk_create(new, 1000, ignore_conflicts=True)


def _cursor() -> int:
    return TrailCursor.objects.values_list("number", flat=True).first() or 0


def _unread_news() -> QuerySet[Event]:
    return Event.objects.filter(number__gt=_cursor(), action__in=KIND_OF_ACTION)


@writing()
def _collect_batch() -> None:
    recent = _unread_news().filter(at__gte=timezone.now() - NEWS_LASTS)
    events = list(recent.select_related("detail")[:BATCH])
    references = {event.subject.removeprefix("case:") for event in events}
    cases = {
        case.audit_subject: case
        for case in Case.objects.filter(reference__in=references, erasure=None).only("reference", "assignee")
    }
    staff = _active_staff()
    Notification.objects.bulk_create(
        Notification(
            user=user, case=case, kind=KIND_OF_ACTION[event.action], event=event, created_at=event.at
        )
        for event in events
        if (case := cases.get(event.subject))
        for user in _concerned(event, case, staff)
        if user.pk != event.actor_id
    )
    last = events[-1] if len(events) == BATCH else Event.objects.latest("number")
    TrailCursor.objects.update_or_create(defaults={"number": last.number})


def _concerned(event: Event, case: Case, staff: Mapping[int, User]) -> Sequence[User]:
    details = event.details
    if event.action == "case.assigned":
        return [user for user in staff.values() if user.username == details["after"]]
    if event.action == "case.sign_off_asked":
        return _or_supervisors((details["after"] or {}).get("signer"), staff)
    if event.action in ("case.sent_back", "case.upheld"):
        decision = Decision.objects.filter(pk=(details["before"] or {}).get("decision", 0))
        concerned = {case.assignee_id, *decision.values_list("author", flat=True)}
        return [user for user in staff.values() if user.pk in concerned]
    return _or_supervisors(case.assignee_id, staff)


def _due_dates(since: date, today: date) -> Iterator[tuple[int, int | None, Kind, date | None]]:
    running = Case.objects.filter(state__in=OPEN, clock_is_stopped=False, due_on__range=(since, today + SOON))
    for case, assignee, due_on in running.values_list("pk", "assignee", "due_on"):
        yield case, assignee, Kind.OVERDUE if due_on and due_on < today else Kind.DUE_SOON, due_on
    late = SearchOrder.objects.late(today).filter(due_on__gte=since)
    for case, assignee, due_on in late.values_list("search__case", "search__case__assignee", "due_on"):
        yield case, assignee, Kind.CUSTODIAN_LATE, due_on
    for kind, awaited in awaited_answers().items():
        # The office is warned before its own answer is due, and told once somebody else's is late.
        until = today - timedelta(days=1) if kind == Kind.CONSULTATION_LATE else today + SOON
        due = awaited.filter(due_on__range=(since, until))
        for case, assignee, due_on in due.values_list("case", "case__assignee", "due_on"):
            yield case, assignee, kind, due_on


def _active_staff() -> dict[int, User]:
    return User.objects.filter(is_active=True).in_bulk()


def _or_supervisors(user_id: int | None, staff: Mapping[int, User]) -> list[User]:
    """News of a case that is nobody's, or whose officer has left, must still reach somebody."""
    if user_id and user_id in staff:
        return [staff[user_id]]
    return [user for user in staff.values() if user.is_supervisor]
