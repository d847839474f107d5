"""Mail an order, a reminder or a message. Not to be called inside a transaction.

A mail is recorded as being in doubt before the mail server hears of it, so a crash never sends it twice.
"""

from enum import StrEnum

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.custodians import schedule
from intake.casework.custodians.actions.ordering import issue_link, require_live
from intake.casework.custodians.models import MessageKind, OrderState, SearchOrder
from intake.casework.letters import mailing
from intake.casework.letters.models import Delivery
from intake.casework.letters.plain_text import one_line


class MailPurpose(StrEnum):
    ORDER = "order"
    REMINDER = "reminder"
    MESSAGE = "message"


def can_be_mailed(order: SearchOrder) -> bool:
    return bool(settings.EMAIL_HOST and order.recipients)


def mail(order: SearchOrder, purpose: MailPurpose, *, actor: User) -> None:
    """The order's `delivery` says what became of it."""
    _send(order, _prepare(order, purpose, actor), purpose, actor)


def send_reminders() -> None:
    office = in_force()
    if not (settings.EMAIL_HOST and schedule.is_time_for_mail(office)):
        return

    def is_due(order: SearchOrder) -> bool:
        day = schedule.next_reminder(order)
        return day is not None and day <= office.today()

    awaited = SearchOrder.objects.awaited().filter(mailed_on__lt=office.today())
    for pk in [order.pk for order in awaited.only("due_on", "mailed_on", "recipients") if is_due(order)]:
        with writing():
            # Another worker may have sent it, or the custodian answered, since the list was made.
            order = awaited.filter(pk=pk).first()
            if not (order and is_due(order)):
                continue
            message = _prepare(order, MailPurpose.REMINDER, None)
        _send(order, message, MailPurpose.REMINDER, None)


@writing()
def _prepare(order: SearchOrder, purpose: MailPurpose, actor: User | None) -> EmailMessage:
    require_live(order, actor)
    office = in_force()
    if not can_be_mailed(order):
        raise RefusedError("This order has no address, or the desk has no mail server. Copy its link.")
    if purpose == MailPurpose.REMINDER and order.state != OrderState.WAITING:
        raise RefusedError(f"{order.get_state_display()}, so no reminder was sent.")
    if (
        purpose == MailPurpose.REMINDER
        and order.mailed_on == office.today()
        and order.delivery == Delivery.SENT
    ):
        raise RefusedError(f"{order.custodian} has already had a mail about this today.")
    order.update(
        mailed_on=office.today(), delivery=Delivery.UNKNOWN, delivery_note="The mail server has not answered."
    )
    link, address = issue_link(order)
    officer = order.case.assignee or order.sent_by
    is_late = order.due_on < office.today()
    context = {
        "order": order,
        "purpose": purpose,
        "is_late": is_late,
        "message": order.messages.filter(kind=MessageKind.FROM_OFFICE).last(),
        "address": address,
        "last_day": office.day_of(link.expires_at),
        "officer": officer,
        "office": office.policy.office,
    }
    prefix = {
        MailPurpose.REMINDER: "Overdue: " if is_late else "Reminder: ",
        MailPurpose.MESSAGE: "Message: ",
    }
    subject = f"Search order {order.case} for {order.custodian}, due {wording.day(order.due_on)}"
    return EmailMessage(
        one_line(prefix.get(purpose, "") + subject),
        render_to_string("custodians/mail.txt", context),
        to=order.recipients,
        reply_to=[officer.email] if officer.email else None,
        headers=mailing.new_headers(order.case, is_automatic=actor is None),
    )


def _send(order: SearchOrder, message: EmailMessage, purpose: MailPurpose, actor: User | None) -> None:
    delivery, note = mailing.send(message)
    with writing():
        order.update(delivery=delivery, delivery_note=note)
        summary = f"The {purpose} to {', '.join(message.to)}: {delivery.label.lower()}. {note}"
        action = "case.order_mailed" if delivery == Delivery.SENT else "case.order_mail_failed"
        order.case.audit(action, summary, actor=actor, after={"search": order.search_id})
