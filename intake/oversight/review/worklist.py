"""The supervisors' list: its tabs, filters and order."""

from dataclasses import dataclass
from datetime import timedelta

import django_filters
from django import forms
from django.db.models import BooleanField, Count, ExpressionWrapper, F, OrderBy, Q, QuerySet
from django.utils import timezone

from directive.wording import DISPOSITION_NAMES
from foia.accounts.models import User
from foia.ui.searching import with_every_word
from intake.casework.cases.models import Decision, State
from intake.oversight.review.models import Cause

LONG_WAIT = timedelta(days=7)

_HOLDS_A_CASE = Q(case__state=State.WITH_SUPERVISOR, case__decision=F("pk"))
# One that waited and was then taken back never had any effect, so it needs no verdict.
_TO_REVIEW = Q(verdict=None) & (Q(waits_because="") | _HOLDS_A_CASE)


@dataclass(frozen=True)
class ReviewTab:
    key: str
    name: str
    condition: Q
    order: tuple[str | OrderBy, ...] = ("-pk",)


TABS = (
    ReviewTab(
        "open", "To review", _TO_REVIEW, (ExpressionWrapper(Q(waits_because=""), BooleanField()).asc(), "pk")
    ),
    ReviewTab("waiting", "Holding up a case", _HOLDS_A_CASE, ("case__due_on", "pk")),
    ReviewTab("upheld", "Upheld", Q(verdict__upheld=True)),
    ReviewTab("sent_back", "Sent back", Q(verdict__upheld=False)),
    ReviewTab("all", "All", Q()),
)


def decisions_in(tab: ReviewTab) -> QuerySet[Decision]:
    return _listed().filter(tab.condition).order_by(*tab.order)


def counts() -> dict[str, int]:
    """By tab, and `old` for those that have waited long."""
    conditions = {tab.key: tab.condition for tab in TABS}
    conditions["old"] = _TO_REVIEW & Q(created_at__lte=timezone.now() - LONG_WAIT)
    return _listed().aggregate(**{key: Count("pk", filter=q or None) for key, q in conditions.items()})


def with_details(decisions: QuerySet[Decision]) -> QuerySet[Decision]:
    """All that a page says of a decision, in a fixed number of queries."""
    related = ("case", "author", "proposal", "verdict__supervisor", "set_aside__author", "review")
    return (
        decisions.select_related(*related, "superseded_by")
        .defer("case__text", "proposal__strips")
        .prefetch_related("bases__prior", "comments__author")
    )


def _listed() -> QuerySet[Decision]:
    return Decision.objects.filter(review__isnull=False)


class ReviewFilter(django_filters.FilterSet):  # type: ignore[misc]
    q = django_filters.CharFilter(label="Search", method="search", widget=forms.SearchInput)
    cause = django_filters.ChoiceFilter(
        "review__cause", label="Why it is here", choices=Cause, empty_label="Any"
    )
    proposed = django_filters.ChoiceFilter(
        "proposal__disposition", label="Proposed", choices=list(DISPOSITION_NAMES.items()), empty_label="Any"
    )
    decided = django_filters.ChoiceFilter(
        "disposition", label="Decided", choices=list(DISPOSITION_NAMES.items()), empty_label="Any"
    )
    officer = django_filters.ModelChoiceFilter(
        "author", label="Officer", queryset=User.objects.all(), to_field_name="username", empty_label="Anyone"
    )
    age = django_filters.ChoiceFilter(
        label="Age",
        method="by_age",
        empty_label="Any",
        choices=[(days, f"{days} days or more") for days in (2, LONG_WAIT.days, 30)],
    )

    def search(self, decisions: QuerySet[Decision], name: str, words: str) -> QuerySet[Decision]:
        columns = ("reason", "verdict__comment", "case__reference", "case__subject")
        return with_every_word(decisions, words, columns)

    def by_age(self, decisions: QuerySet[Decision], name: str, days: str) -> QuerySet[Decision]:
        return decisions.filter(created_at__lte=timezone.now() - timedelta(days=int(days)))
