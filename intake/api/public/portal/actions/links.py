"""Give a requester a link to their page, and take it back. `chores.sweep` mails those that wait."""

from django.conf import settings
from django.db.models import Q

from directive import wording
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.api.public.portal import limits
from intake.api.public.portal.models import PAGE_FEATURES, LinkPurpose, MailState, RequesterLink
from intake.casework.cases.models import Case
from intake.casework.outsiders.limits import RateLimitError


def can_mail(case: Case) -> bool:
    return bool(settings.EMAIL_HOST and case.requester_email)


@writing()
def email_link(case: Case, address: str, *, actor: User) -> None:
    """`address` is the one that the officer saw."""
    _require_may_give(case, actor)
    if not can_mail(case):
        raise RefusedError("The link cannot be emailed, as there is no mail server or no email address.")
    if address != case.requester_email:
        raise RefusedError("The email address changed while this page was open, so nothing was sent.")
    _queue(case, LinkPurpose.EMAILED, actor)


@writing()
def make_link(case: Case, *, actor: User) -> RequesterLink:
    """For an officer to pass on. Its address can be shown only now."""
    _require_may_give(case, actor)
    link, _ = RequesterLink.issue(
        case=case, purpose=LinkPurpose.COPIED, email=case.requester_email, author=actor
    )
    case.audit("link.made", "Made a link to the requester's page", actor=actor, after={"link": link.pk})
    return link


@writing()
def revoke_links(case: Case, *, actor: User) -> int:
    require(actor, Role.OFFICER)
    if count := case.requester_links.live().revoke():
        summary = f"Revoked {wording.counted(count, 'link')} to the requester's page"
        case.audit("link.revoked", summary, actor=actor)
    return count


@writing()
def acknowledge(case: Case) -> None:
    """For a case that has just been filed. It stands even if its address has had too much mail."""
    if not can_mail(case):
        return
    try:
        limits.MAILS.spend(_mailbox(case.requester_email))
    except RateLimitError as error:
        case.audit("link.failed", f"No acknowledgment was emailed. {error}", actor=None)
    else:
        _queue(case, LinkPurpose.ACKNOWLEDGMENT, None)


def send_again(case: Case) -> None:
    """Anybody may ask, so it never goes to an address that the desk may only have guessed."""
    vouched_for = Q(email__iexact=case.requester_email) | Q(purpose=LinkPurpose.FILED)
    if not (can_mail(case) and case.requester_links.filter(vouched_for).exists()):
        return
    try:
        limits.MAILS_AGAIN.spend(case.pk)
        limits.MAILS.spend(_mailbox(case.requester_email))
    except RateLimitError:
        return  # To say so would tell a stranger that the case is this address's.
    _queue(case, LinkPurpose.ASKED_AGAIN, None)


@writing()
def _queue(case: Case, purpose: LinkPurpose, actor: User | None) -> None:
    email = case.requester_email
    if case.requester_links.live().filter(email=email, mail_state=MailState.WAITING).exists():
        return
    link, _ = RequesterLink.issue(
        case=case, purpose=purpose, email=email, author=actor, mail_state=MailState.WAITING
    )
    summary = f"Made a link to the requester's page, to be emailed to {email}"
    case.audit("link.made", summary, actor=actor, after={"link": link.pk, "purpose": purpose})


def _require_may_give(case: Case, actor: User) -> None:
    require(actor, Role.OFFICER)
    case.refresh_from_db()
    if not any(feature.is_on for feature in PAGE_FEATURES):
        raise RefusedError("Requesters' pages are turned off.")


def _mailbox(email: str) -> str:
    """Many servers deliver a.b+anything@ to ab@."""
    name, _, domain = email.casefold().rpartition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"
