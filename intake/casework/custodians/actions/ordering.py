"""The officer's side of an order, up to its answer. None of these mails anything: see `mailing`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.moves import Move, require_move
from intake.casework.custodians import schedule
from intake.casework.custodians.models import (
    TO_ACCEPT,
    MessageKind,
    OrderLink,
    OrderState,
    SearchOrder,
)
from intake.casework.custodians.words import requester_named_in, require_anonymous, standard_words
from intake.casework.features.models import Feature
from intake.casework.letters.plain_text import tidy
from intake.casework.outsiders.links import outside_url
from intake.casework.searches.models import Search, SearchState

FURTHEST_DUE = timedelta(days=366)


@dataclass(frozen=True, kw_only=True)
class OrderDraft:
    words: str
    due_on: date
    recipients: Sequence[str] = ()
    site: str = ""
    # The officer says that the requester's name is what must be searched for.
    may_name_requester: bool = False


def version_of(search: Search) -> str:
    """Changes with the search's scope, and each time that its order is sent."""
    sent_at = SearchOrder.objects.filter(search=search).values_list("sent_at", flat=True).first()
    return f"{search.token}:{sent_at.timestamp() if sent_at else ''}"


@writing()
def place_order(search: Search, shown: str, draft: OrderDraft, *, actor: User) -> tuple[SearchOrder, bool]:
    """The order, and whether this placed it: the same page sent twice does not. Earlier links stop working.

    `shown` is `version_of` the search as the officer saw it.
    """
    require_orderable(search, actor)
    words, recipients = tidy(draft.words), list(draft.recipients)
    content = {"words": words, "due_on": draft.due_on, "recipients": recipients, "search_token": search.token}
    if shown != version_of(search):
        if same := SearchOrder.objects.filter(search=search, is_revoked=False, **content).first():
            return same, False
        raise RefusedError(
            "Nothing was sent, as the search was changed or ordered while this page was open. "
            "Look at it under Searches before you send this."
        )
    if not words:
        raise RefusedError("The order has no words.")
    _check_due_date(draft.due_on)
    if not draft.may_name_requester:
        require_anonymous(words, search.case)
    order, is_first = SearchOrder.objects.update_or_create(
        search=search,
        defaults=content
        | {"state": OrderState.WAITING, "is_revoked": False, "sent_by": actor, "sent_at": timezone.now()}
        | {"site": draft.site, "mailed_on": None, "delivery": "", "delivery_note": ""}
        | {"is_edited": words != standard_words(search, in_force().policy)},
    )
    order.links.revoke()
    summary = (
        f"Ordered the search of {order.custodian}{'' if is_first else ' again'}, "
        f"to be answered by {wording.day(order.due_on)}"
    )
    after = {"search": search.pk, "recipients": recipients, "reason": words}
    after |= {"requester_named": requester_named_in(words, search.case)}
    search.case.audit("case.order_placed", summary, actor=actor, after=after)
    return order, True


@writing()
def write_to_custodian(
    order: SearchOrder,
    shown: str,
    text: str,
    due_on: date,
    *,
    sends_back: bool = False,
    may_name_requester: bool = False,
    actor: User,
) -> bool:
    """Reply, move the due date or ask for a better answer. False if the same page was already sent."""
    require_live(order, actor)
    text = tidy(text)
    if shown != order.version:
        last = order.messages.last()
        if last and (last.author, last.text, order.due_on) == (actor, text, due_on):
            return False
        raise RefusedError("Nothing was sent, as more arrived while this page was open. Read it first.")
    if not text:
        raise RefusedError("The message is empty.")
    if not may_name_requester:
        require_anonymous(text, order.case)
    summary = f"{'Sent the answer back' if sends_back else 'Wrote'} to {order.custodian}"
    if due_on != order.due_on:
        _check_due_date(due_on)
        order.update(due_on=due_on)
        order.links.live().update(expires_at=schedule.link_expiry(order, in_force()))
        summary += f", and moved its date to {wording.day(due_on)}"
    if sends_back or order.state not in TO_ACCEPT:
        order.update(state=OrderState.WAITING)
    order.messages.create(kind=MessageKind.FROM_OFFICE, author=actor, text=text)
    order.case.audit("case.order_message", summary, actor=actor, after={"reason": text})
    return True


@writing()
def link_to_copy(order: SearchOrder, site: str = "", *, actor: User) -> tuple[OrderLink, str]:
    require_live(order, actor)
    order.update(site=site or order.site)
    order.case.audit("case.order_link_made", f"Made a link for {order.custodian}, to copy", actor=actor)
    return issue_link(order)


@writing()
def revoke_links(order: SearchOrder, *, actor: User) -> None:
    """Whatever the case's state. What the custodian has already sent stays."""
    require(actor, Role.OFFICER)
    order.refresh_from_db()
    if not order.is_revoked:
        order.revoke_links(actor)


def issue_link(order: SearchOrder) -> tuple[OrderLink, str]:
    """The link and its whole address. It runs inside its caller's transaction."""
    link, token = OrderLink.issue(order=order, expires_at=schedule.link_expiry(order, in_force()))
    path = reverse("custodian_page", args=[token])
    return link, outside_url(path) if settings.OUTSIDE_URL or not order.site else order.site + path


def require_orderable(search: Search, actor: User | None) -> None:
    require_move(search.case, Move.SEARCH, actor)
    if not Feature.CUSTODIAN_LINKS.is_on:
        raise RefusedError("Links for custodians are turned off, under Office > Features.")
    search.refresh_from_db()
    if search.state != SearchState.PENDING:
        raise RefusedError("That search is no longer waiting to be done.")


def require_live(order: SearchOrder, actor: User | None) -> None:
    order.refresh_from_db()
    require_orderable(order.search, actor)
    if order.is_revoked:
        raise RefusedError("This order's links were revoked. Send the order again first.")


def _check_due_date(due_on: date) -> None:
    today = in_force().today()
    if not today <= due_on <= today + FURTHEST_DUE:
        raise RefusedError("The custodian's due date must be from today to a year ahead.")
