"""Email each waiting link, at most once. No page waits for the mail server."""

from datetime import datetime

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from foia.accounts.tokens.models import digest_of
from foia.audit.actions import writing
from intake.api.public.portal.models import LinkPurpose, MailState, RequesterLink
from intake.api.public.portal.progress import RequestProgress
from intake.casework.letters import mailing
from intake.casework.letters.drafting import occasion_of
from intake.casework.outsiders.links import new_token, outside_url


def mail_waiting_links() -> None:
    while RequesterLink.objects.filter(mail_state=MailState.WAITING).exists():
        if claimed := _claim_next():
            link, message = claimed
            delivery, note = mailing.send(message)
            _record(link, MailState(delivery), note)


def give_up_waiting(issued_before: datetime) -> None:
    """For links whose sender must have died."""
    for link in RequesterLink.objects.filter(mail_state=MailState.SENDING, issued_at__lt=issued_before):
        _record(link, MailState.UNKNOWN, "The desk stopped while it was sending.")


@writing()
def _claim_next() -> tuple[RequesterLink, EmailMessage] | None:
    link = RequesterLink.objects.filter(mail_state=MailState.WAITING).select_related("case").first()
    if link is None:
        return None
    if not link.is_live:
        _record(link, MailState.FAILED, "It was revoked, or the address was changed, before it could go.")
        return None
    # The token that it was issued with was never kept.
    link.token = new_token()
    link.digest, link.mail_state = digest_of(link.token), MailState.SENDING
    link.save(update_fields=["digest", "mail_state"])
    return link, _message(link)


def _message(link: RequesterLink) -> EmailMessage:
    """Anybody can give the form any address, so this holds nothing that they typed, not even a name."""
    case, occasion = link.case, occasion_of(link.case)
    is_acknowledgment = link.purpose == LinkPurpose.ACKNOWLEDGMENT
    context = {
        "is_acknowledgment": is_acknowledgment,
        "reference": case.reference,
        "received": occasion.said(case.received_on),
        "timing": RequestProgress(case).timing,
        "link": outside_url(link.get_absolute_url()),
        "expires": occasion.said(occasion.office.day_of(link.expires_at)),
        "lost_link": outside_url(reverse("lost_link")),
        "office": occasion.office.policy.office,
        "contact": occasion.stationery.letterhead,
    }
    subject = (
        f"We have received your request {case}" if is_acknowledgment else f"The link to your request {case}"
    )
    text = render_to_string("portal/link_mail.txt", context).strip() + "\n"
    return EmailMessage(subject, text, to=[link.email], headers=mailing.new_headers(case, is_automatic=True))


@writing()
def _record(link: RequesterLink, state: MailState, note: str) -> None:
    if RequesterLink.objects.filter(pk=link.pk).update(mail_state=state, mail_note=note):
        what = "Acknowledgment and link" if link.purpose == LinkPurpose.ACKNOWLEDGMENT else "Link"
        summary = f"{what} for {link.email}: {state.label.lower()}. {note}"
        link.case.audit(f"link.{state}", summary, actor=None, after={"link": link.pk})
