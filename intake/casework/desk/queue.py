"""The queue's tabs, filters and order."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import django_filters
from django import forms
from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.utils import timezone

from directive.wording import DISPOSITION_NAMES
from foia.accounts.models import User
from foia.ui.searching import with_every_word
from intake.casework.cases.models import OPEN, Case, Decision, State
from intake.casework.cases.sentences import ROUTE_NAMES
from intake.casework.custodians.models import SearchOrder
from intake.casework.searches.models import Appeal
from intake.casework.tracks.models import Track
from intake.casework.tracks.queries import with_tracks

SOON = timedelta(days=5)
_AWAITING = {"awaits_expedition": "Expedition to answer", "awaits_waiver": "Fee waiver to answer"}


@dataclass(frozen=True)
class Tab:
    key: str
    name: str
    states: tuple[State, ...]


TABS = (
    Tab("decide", "To decide", (State.UNREAD, State.PROPOSED)),
    Tab("supervisor", "With a supervisor", (State.WITH_SUPERVISOR,)),
    Tab("requester", "Waiting on the requester", (State.WITH_REQUESTER,)),
    Tab("progress", "In progress", (State.DECIDED,)),
    Tab("open", "All open", OPEN),
    Tab("appeals", "Appeals", tuple(State)),
    Tab("closed", "Closed", (State.REFERRED, State.CLOSED)),
    Tab("all", "All", tuple(State)),
)


def due_conditions() -> dict[str, Q]:
    """A stopped clock is neither due soon nor overdue."""
    today, running = timezone.localdate(), Q(state__in=OPEN, clock_is_stopped=False)
    return {
        "overdue": running & Q(due_on__lt=today),
        "soon": running & Q(due_on__range=(today, today + SOON)),
        "waiting": Q(state=State.WITH_REQUESTER) | Q(state__in=OPEN, clock_is_waiting=True),
        "late": Q(pk__in=SearchOrder.objects.late(today).values("search__case")),
    }


def counts() -> dict[str, int]:
    """By tab and by urgency. Closed cases are the many, so they are found by subtraction."""
    conditions = {
        tab.key: Q(state__in=tab.states) for tab in TABS if set(tab.states) <= set(OPEN)
    } | due_conditions()
    found = Case.objects.filter(state__in=OPEN).aggregate(
        **{key: Count("pk", filter=q) for key, q in conditions.items()}
    )
    total = Case.objects.order_by("number").values_list("number", flat=True).last() or 0
    appealed = Appeal.objects.outstanding().values("case").distinct().count()
    return found | {"all": total, "appeals": appealed, "closed": total - found["open"]}


def with_alerts(cases: QuerySet[Case]) -> QuerySet[Case]:
    """Adds `was_sent_back`, until it is decided again, and `outstanding_appeals`."""
    sent_back = Decision.objects.filter(case=OuterRef("pk"), verdict__upheld=False, superseded_by=None)
    appeals = Prefetch("appeals", _outstanding_appeals().defer("grounds", "reasons"), "outstanding_appeals")
    return cases.annotate(was_sent_back=Exists(sent_back)).prefetch_related(appeals)


def _outstanding_appeals() -> QuerySet[Appeal]:
    """Those still to be decided come first, the soonest due at the top."""
    return Appeal.objects.outstanding().order_by(
        F("ended_on").asc(nulls_first=True), F("due_on").asc(nulls_last=True), "pk"
    )


def cases_in(tab: Tab) -> QuerySet[Case]:
    if tab.key == "appeals":
        pending = Appeal.objects.pending().filter(case=OuterRef("pk")).exclude(due_on=None)
        soonest = Subquery(pending.order_by("due_on").values("due_on")[:1])
        appealed = Case.objects.filter(pk__in=Appeal.objects.outstanding().values("case"))
        return appealed.order_by(soonest.asc(nulls_last=True), "number")
    if set(tab.states) <= set(OPEN):
        return Case.objects.filter(state__in=tab.states).order_by(
            F("due_on").asc(nulls_last=True), "received_on", "number"
        )
    # Excluding the few lets the database walk back from the newest instead of sorting the many.
    return Case.objects.exclude(state__in=set(State) - set(tab.states)).order_by("-number")


def next_to_decide(officer: User) -> Case | None:
    mine_or_free = Q(assignee=officer) | Q(assignee=None)
    return cases_in(TABS[0]).filter(mine_or_free).filter(is_being_read=False).defer("text").first()


class QueueFilter(django_filters.FilterSet):  # type: ignore[misc]
    q = django_filters.CharFilter(label="Search", method="search", widget=forms.SearchInput)
    proposal = django_filters.ChoiceFilter(
        label="Proposal",
        method="by_proposal",
        empty_label="Any",
        choices=[*DISPOSITION_NAMES.items(), *ROUTE_NAMES.items()],
    )
    assignee = django_filters.ModelChoiceFilter(
        label="Assigned to",
        queryset=User.objects.all(),
        to_field_name="username",
        empty_label="Anyone",
        null_label="Nobody",
    )
    due = django_filters.ChoiceFilter(
        label="Due",
        method="by_due",
        empty_label="Any time",
        choices=[
            ("overdue", "Overdue"),
            ("soon", f"Within {SOON.days} days"),
            ("waiting", "Waiting on the requester"),
            ("late", "A custodian is late"),
        ],
    )
    repeat = django_filters.ChoiceFilter(
        label="Asked before",
        method="by_repeat",
        empty_label="Any",
        choices=[("likely", "Likely repeats"), ("new", "The rest")],
    )

    def search(self, cases: QuerySet[Case], name: str, words: str) -> QuerySet[Case]:
        if appeal := Appeal.objects.filter(reference=words.upper()).exclude(case=None).first():
            return cases.filter(Q(pk=appeal.case_id) | Q(reference=appeal.reference))
        columns = (
            "reference",
            "external_reference",
            "subject",
            "requester_name",
            "requester_org",
            "requester_email",
            "text",
        )
        return with_every_word(cases, words, columns)

    def by_proposal(self, cases: QuerySet[Case], name: str, value: Any) -> QuerySet[Case]:
        return cases.filter(Q(proposal__disposition=value) | Q(proposal__route=value))

    def by_repeat(self, cases: QuerySet[Case], name: str, value: str) -> QuerySet[Case]:
        repeats = Exists(Case.objects.filter(pk=OuterRef("pk"), likely_repeats__isnull=False))
        return cases.filter(repeats if value == "likely" else ~repeats)

    def by_due(self, cases: QuerySet[Case], name: str, value: str) -> QuerySet[Case]:
        return cases.filter(due_conditions()[value])


class QueueFilterWithTracks(QueueFilter):
    """For an office that has turned tracks on."""

    track = django_filters.ChoiceFilter(
        label="Track", method="by_track", empty_label="Any", choices=[*Track.choices, *_AWAITING.items()]
    )

    def by_track(self, cases: QuerySet[Case], name: str, value: str) -> QuerySet[Case]:
        wanted = {value: True, "state__in": OPEN} if value in _AWAITING else {"track": value}
        return with_tracks(cases).filter(**wanted)
