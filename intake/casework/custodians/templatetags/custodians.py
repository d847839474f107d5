from collections import defaultdict
from collections.abc import Sequence

from django import template
from django.db.models import Q, QuerySet
from django.utils import timezone

from directive.engine.policy import Policy
from directive.wording import counted
from intake.casework.cases.models import Case
from intake.casework.custodians import words
from intake.casework.custodians.models import OrderState, SearchOrder
from intake.casework.searches.models import Search

register = template.Library()
register.filter(words.passages)

_NEWS: dict[str, str] = {
    OrderState.QUESTION: "has a question",
    OrderState.ANSWERED: "has answered",
    OrderState.NOT_OURS: "says “not ours”",
}


@register.filter
def order_of(search: Search) -> SearchOrder | None:
    return getattr(search, "order", None)


@register.filter
def days_late(order: SearchOrder) -> int:
    is_awaited = order.state == OrderState.WAITING and order.is_open and not order.is_revoked
    return max(0, (timezone.localdate() - order.due_on).days) if is_awaited else 0


@register.simple_tag
def orders_with_stranded_files(case: Case) -> QuerySet[SearchOrder]:
    """Their searches were finished or cancelled without accepting what the custodian had uploaded."""
    orders = SearchOrder.objects.filter(search__case=case)
    return orders.exclude(pk__in=orders.open()).exclude(files=None)


@register.simple_tag
def custodian_tags(cases: Sequence[Case], policy: Policy) -> dict[int, list[tuple[str, str]]]:
    """By case: a tone and words for each custodian who is late, or waits for the office."""
    late = SearchOrder.objects.late(timezone.localdate()).values("pk")
    orders = SearchOrder.objects.open().filter(Q(pk__in=late) | Q(state__in=_NEWS), search__case__in=cases)
    rows = orders.order_by("due_on", "pk").values_list("search__case", "search__custodian", "state", "due_on")
    tags = defaultdict(list)
    for case, key, state, due_on in rows:
        name = policy.label("custodians", key)
        if state in _NEWS:
            tags[case].append(("info", f"{name} {_NEWS[state]}"))
        else:
            tags[case].append(
                ("overdue", f"{name} is {counted((timezone.localdate() - due_on).days, 'day')} late")
            )
    return tags


@register.filter
def of_case(tags: dict[int, list[tuple[str, str]]], case: Case) -> list[tuple[str, str]]:
    return tags.get(case.pk, [])
