from django import template
from django.conf import settings

from intake.casework.cases.models import Case
from intake.casework.mailbox.fetching import folder_state
from intake.casework.mailbox.models import IncomingMail, MailKind
from intake.casework.mailbox.parsing import own_words

MOST_SHOWN = 20

register = template.Library()
register.filter(own_words)
register.simple_tag(folder_state)


@register.simple_tag
def has_mailbox() -> bool:
    return bool(settings.IMAP_HOST)


@register.simple_tag
def count_in_tray() -> int:
    return IncomingMail.objects.filter(is_in_tray=True).count()


@register.simple_tag
def mail_on(case: Case) -> list[IncomingMail]:
    """The newest first. A request that could be read is already on the page."""
    return list(case.mail.exclude(kind=MailKind.REQUEST, handled_by=None).reverse()[:MOST_SHOWN])


@register.simple_tag
def bounces_on(case: Case) -> dict[int | None, IncomingMail]:
    """By the letter that came back."""
    return {mail.letter_id: mail for mail in case.mail.filter(kind=MailKind.BOUNCE).defer("text")}


@register.filter
def bounce_of(bounces: dict[int | None, IncomingMail], letter_id: int) -> IncomingMail | None:
    return bounces.get(letter_id)
