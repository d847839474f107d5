"""A person's own list: marking it seen, and having it mailed."""

from datetime import date

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from directive.in_force import in_force
from directive.wording import counted
from foia.accounts.models import User
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.custodians.schedule import is_time_for_mail
from intake.casework.letters import mailing
from intake.casework.letters.models import Delivery
from intake.casework.letters.plain_text import one_line
from intake.oversight.notifications.collecting import collect_due_dates, collect_events
from intake.oversight.notifications.models import DailyMail, Notification

MOST_IN_A_MAIL = 100


@writing()
def mark_seen(notifications: QuerySet[Notification]) -> None:
    notifications.update(is_seen=True)


def why_no_daily_mail(user: User) -> str:
    if not settings.EMAIL_HOST:
        return "No mail server is set up, so the desk cannot mail this list."
    return "" if user.email else "Your account has no email address. An admin can add one, under People."


@writing()
def set_daily_mail(*, on: bool, actor: User) -> None:
    setting = DailyMail.objects.filter(user=actor)
    if on == setting.exists():
        return
    if not on:
        setting.delete()
    elif reason := why_no_daily_mail(actor):
        raise RefusedError(reason)
    else:
        DailyMail.objects.create(user=actor)
    summary = f"Turned their daily mail {'on' if on else 'off'}"
    record("user.daily_mail_set", f"user:{actor.pk}", summary, actor=actor, after=on)


def send_daily_mails() -> None:
    """At most one each day, and none with nothing new in it. Not to be called inside a transaction."""
    office = in_force()
    if not (settings.EMAIL_HOST and is_time_for_mail(office)):
        return
    today = office.today()
    wanted = DailyMail.objects.filter(user__is_active=True).exclude(user__email="").exclude(tried_on=today)
    if wanted.exists():
        collect_events()
        collect_due_dates()
    for setting in wanted.select_related("user"):
        if _claim(setting, today):
            with timezone.override(office.time_zone):
                _mail_to(setting.user, office.policy.office)


@writing()
def _claim(setting: DailyMail, today: date) -> bool:
    """Before the mail is sent, so that neither a crash nor a second worker sends it twice."""
    return bool(DailyMail.objects.filter(pk=setting.pk).exclude(tried_on=today).update(tried_on=today))


def _mail_to(user: User, office: str) -> None:
    """It holds references and no requester's details, as a mailbox outlives an erasure."""
    unmailed = user.notifications.unseen().filter(is_mailed=False)
    pks = list(unmailed.values_list("pk", flat=True))
    if not pks:
        return
    unmailed = unmailed.filter(pk__lte=max(pks))
    context = {
        "notifications": unmailed.select_related("case").defer("case__text")[:MOST_IN_A_MAIL],
        "more": max(0, len(pks) - MOST_IN_A_MAIL),
        "site": settings.PUBLIC_URL.geturl().rstrip("/"),
    }
    message = EmailMessage(
        one_line(f"{counted(len(pks), 'new thing')} for you at {office}"),
        render_to_string("notifications/daily_mail.txt", context),
        to=[user.email],
        headers=mailing.new_headers(is_automatic=True),
    )
    delivery, note = mailing.send(message)
    with writing():
        # What may not have arrived is in tomorrow's mail again.
        unmailed.update(is_mailed=delivery == Delivery.SENT)
        DailyMail.objects.filter(user=user).update(problem="" if delivery == Delivery.SENT else note)
