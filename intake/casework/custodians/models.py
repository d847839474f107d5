from datetime import date, timedelta
from hashlib import sha256
from typing import Self

from django.db import models
from django.db.models import Exists
from django.urls import reverse

from directive.in_force import in_force
from directive.policy_json import MAX_KEY_LENGTH
from foia.accounts.models import User
from foia.storage import ChecksumField
from intake.casework.cases.models import Case, State
from intake.casework.cases.models.never_edited import NeverEdited
from intake.casework.cases.models.updatable import Updatable
from intake.casework.features.models import EnabledFeature, Feature
from intake.casework.letters.models import Delivery
from intake.casework.outsiders.links import SecretLink
from intake.casework.searches.models import Search, SearchState


class Contact(models.Model):
    """Somebody who answers for a custodian."""

    custodian = models.CharField(max_length=MAX_KEY_LENGTH, db_index=True)
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.name} <{self.email}>" if self.name else self.email


class OrderState(models.TextChoices):
    WAITING = "waiting", "With the custodian"
    QUESTION = "question", "The custodian has a question"
    ANSWERED = "answered", "The custodian has answered"
    NOT_OURS = "not_ours", "The custodian says “not ours”"
    ACCEPTED = "accepted", "Answer accepted"


TO_ACCEPT = (OrderState.ANSWERED, OrderState.NOT_OURS)


class SearchOrderQuerySet(models.QuerySet["SearchOrder"]):
    def open(self) -> Self:
        """Those whose search is still to be done."""
        return self.filter(search__state=SearchState.PENDING, search__case__state=State.DECIDED)

    def awaited(self) -> Self:
        """The next step is the custodian's, and they are able to take it."""
        links_work = Exists(EnabledFeature.objects.filter(name=Feature.CUSTODIAN_LINKS))
        return self.open().filter(links_work, state=OrderState.WAITING, is_revoked=False)

    def late(self, today: date) -> Self:
        return self.awaited().filter(due_on__lt=today)


class SearchOrder(Updatable):
    """A search as it was sent to its custodian. Sending it again rewrites this row and keeps its messages."""

    search = models.OneToOneField(Search, models.PROTECT, related_name="order")
    state = models.CharField(max_length=10, choices=OrderState, default=OrderState.WAITING)
    is_revoked = models.BooleanField(default=False)
    sent_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    sent_at = models.DateTimeField()
    due_on = models.DateField()

    # As the officer previewed them. The custodian sees no other words of the case.
    words = models.TextField()
    is_edited = models.BooleanField(default=False)
    # The search's token when the words were written.
    search_token = models.CharField(max_length=64)

    # Email addresses. Empty if the officer copied the link instead.
    recipients = models.JSONField(default=list)
    # Where the officer reached the desk, for links in reminders if no address is configured.
    site = models.CharField(max_length=300, blank=True)
    # Of the latest mail, whether the order, a reminder or a message.
    mailed_on = models.DateField(null=True)
    delivery = models.CharField(max_length=10, choices=Delivery, blank=True)
    delivery_note = models.TextField(blank=True)

    objects = SearchOrderQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state", "due_on"], name="search_order_due")]

    def __str__(self) -> str:
        return f"Order for search {self.search_id}"

    def get_absolute_url(self) -> str:
        return reverse("custodian_order", args=[self.case.reference, self.search_id])

    def revoke_links(self, actor: User) -> None:
        """A step of an action, inside its transaction. Reminders stop too."""
        self.links.revoke()
        self.update(is_revoked=True)
        self.case.audit("case.order_revoked", f"Revoked the links of {self.custodian}", actor=actor)

    @property
    def case(self) -> Case:
        return self.search.case

    @property
    def custodian(self) -> str:
        return in_force().policy.label("custodians", self.search.custodian)

    @property
    def is_open(self) -> bool:
        return self.search.state == SearchState.PENDING and self.case.state == State.DECIDED

    @property
    def is_outdated(self) -> bool:
        """The search has grown or shrunk since, so the words no longer describe it."""
        return self.search_token != self.search.token

    @property
    def answer(self) -> "OrderMessage | None":
        """The one that waits to be accepted."""
        return self.messages.filter(kind__in=ANSWERS).last() if self.state in TO_ACCEPT else None

    @property
    def version(self) -> str:
        """Changes whenever either side sends anything, so that a stale page can be refused."""
        sent = [list(rows.values_list("pk", flat=True)) for rows in (self.messages, self.files)]
        return sha256(repr((self.sent_at.timestamp(), self.state, sent)).encode()).hexdigest()


class OrderLink(SecretLink):
    """Each mail carries a link of its own, as a token is never stored."""

    # After the order's due date or, if that has passed, after the link is made.
    LIFETIME = timedelta(days=30)

    order = models.ForeignKey(SearchOrder, models.CASCADE, related_name="links")

    def __str__(self) -> str:
        return f"Link {self.pk}"


class MessageKind(models.TextChoices):
    ANSWER = "answer", "Answer"
    NOT_OURS = "not_ours", "Not ours"
    QUESTION = "question", "Question"
    FROM_OFFICE = "from_office", "From the records office"


ANSWERS = (MessageKind.ANSWER, MessageKind.NOT_OURS)


class OrderMessage(NeverEdited):
    """What the custodian or the officer wrote about an order. Both sides see all of them."""

    order = models.ForeignKey(SearchOrder, models.PROTECT, related_name="messages")
    kind = models.CharField(max_length=15, choices=MessageKind)
    # The officer who wrote it, or else the name that the custodian typed.
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=200, blank=True)
    # In an answer: what was searched.
    text = models.TextField()

    found = models.BooleanField(null=True)
    cutoff = models.DateField(null=True)
    narrowed_to = models.TextField(blank=True)
    is_finished = models.BooleanField("is the whole and finished record", null=True)
    pages = models.PositiveIntegerField(null=True)
    hours = models.DecimalField(max_digits=7, decimal_places=2, null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()


class OrderFile(models.Model):
    """A custodian's upload. It becomes one of the case's files when an officer accepts it."""

    order = models.ForeignKey(SearchOrder, models.PROTECT, related_name="files")
    name = models.CharField(max_length=255)
    checksum = ChecksumField()
    size = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name
