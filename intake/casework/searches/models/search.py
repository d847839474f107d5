import hashlib
import json

from django.db import models
from django.db.models import Q

from directive.engine.days import Window
from directive.engine.names import as_written
from directive.engine.scope import Box
from directive.policy_json import MAX_KEY_LENGTH
from foia.accounts.models import User
from intake.casework.cases.models import Case, Decision
from intake.casework.cases.models.updatable import Updatable
from priors.models import Prior


class SearchState(models.TextChoices):
    PENDING = "pending", "To search"
    WAITING = "waiting", "Waiting for another case"
    DONE = "done", "Searched"
    COVERED = "covered", "Answered by another case"
    CANCELLED = "cancelled", "Cancelled"


# The searches that a case carries out itself.
OWN = (SearchState.PENDING, SearchState.DONE)


class Search(Updatable):
    """One custodian's part of a residual and, once it is done, its result."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="searches")
    decision = models.ForeignKey(Decision, models.PROTECT, related_name="searches")
    custodian = models.CharField(max_length=MAX_KEY_LENGTH)
    scope = models.JSONField()
    # The request's words that ask, or may ask, for less than this scope.
    limits = models.JSONField(default=list)
    state = models.CharField(max_length=10, choices=SearchState, default=SearchState.PENDING)
    created_at = models.DateTimeField(auto_now_add=True)

    waits_for = models.ForeignKey("self", models.PROTECT, null=True, related_name="waiters")
    covered_by = models.ManyToManyField(Prior, related_name="+")

    found = models.BooleanField(null=True)
    searched = models.TextField("what was searched", blank=True)
    cutoff = models.DateField(null=True)
    pages = models.PositiveIntegerField(null=True)
    hours = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    narrowed_to = models.TextField(blank=True)
    complete = models.BooleanField("is the whole and finished record", default=False, db_default=False)
    # The assumed values that the officer says were searched, each as "field:value".
    confirmed = models.JSONField(default=list)
    location = models.TextField("where its files are kept", blank=True)
    recorded_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    recorded_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["custodian", "pk"]
        constraints = [
            models.CheckConstraint(condition=Q(state__in=SearchState.values), name="search_state_known"),
            models.CheckConstraint(
                condition=~Q(state=SearchState.DONE) | Q(cutoff__isnull=False, found__isnull=False),
                name="done_search_has_result",
            ),
            models.CheckConstraint(
                condition=~Q(state=SearchState.WAITING, waits_for=None), name="waiting_search_names_another"
            ),
        ]

    def __str__(self) -> str:
        return f"Search {self.pk}"

    @property
    def boxes(self) -> list[Box]:
        return [Box.from_json(box) for box in self.scope]

    @property
    def period(self) -> Window:
        """From its earliest day to its latest."""
        windows = [box.window for box in self.boxes]
        return Window(min(one.first for one in windows), max(one.last for one in windows))

    @property
    def documents(self) -> list[str]:
        return as_written({name for box in self.boxes for name in box.cells.documents})

    @property
    def starts_narrowed(self) -> bool:
        """No yes can make it whole. One that already stands as whole stays so when it is corrected."""
        return bool(self.limits) and (self.state != SearchState.DONE or bool(self.narrowed_to))

    @property
    def token(self) -> str:
        """Changes with its scope or its result, so that a page drawn before cannot vouch for more."""
        return hashlib.sha256(
            json.dumps([self.scope, str(self.recorded_at)], sort_keys=True).encode()
        ).hexdigest()


class SearchMatter(models.Model):
    """The index that finds the searches which may overlap another. A subject's key is its digest."""

    search = models.ForeignKey(Search, models.CASCADE, related_name="matters")
    key = models.CharField(max_length=MAX_KEY_LENGTH, db_index=True)

    def __str__(self) -> str:
        return self.key
