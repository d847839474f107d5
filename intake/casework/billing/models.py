"""A case's account. A mistake is voided on a date, and never deleted."""

from datetime import date
from typing import Self, TypeVar

from django.db import models
from django.db.models import Q

from foia.accounts.models import User
from intake.casework.cases.models import Case
from intake.casework.cases.models.never_edited import NeverEdited
from intake.casework.cases.models.updatable import Updatable


class CategoryChoice(NeverEdited):
    """The fee category that an officer put the requester in. The latest stands."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="category_choices")
    key = models.CharField(max_length=50)
    # As the category was then called.
    name = models.CharField(max_length=100)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


Entry = TypeVar("Entry", bound="AccountEntry")


class AccountQuerySet(models.QuerySet[Entry]):
    def standing(self, on: date = date.max) -> Self:
        """Those not yet voided at the end of that day."""
        return self.filter(Q(voided_on=None) | Q(voided_on__gt=on))


class AccountEntry(Updatable):
    """Only its voiding is ever written again."""

    amount = models.DecimalField(max_digits=12, decimal_places=2)
    currency = models.CharField(max_length=1)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    voided_on = models.DateField(null=True)
    voided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    void_reason = models.TextField(blank=True)

    class Meta:
        abstract = True
        ordering = ["pk"]


class Invoice(AccountEntry):
    """Its amount is the fee for all the work so far, less what earlier invoices charged."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="invoices")
    number = models.PositiveIntegerField()
    issued_on = models.DateField()
    due_on = models.DateField()
    search_hours = models.DecimalField(max_digits=8, decimal_places=2, default=0)
    review_hours = models.DecimalField(max_digits=8, decimal_places=2, default=0)
    pages = models.PositiveIntegerField(default=0)
    other_costs = models.DecimalField(max_digits=12, decimal_places=2, default=0)
    other_costs_for = models.CharField(max_length=100, blank=True)
    # How the amount was reached, in the words of its letter, by the schedule of its day.
    working = models.TextField()

    objects = AccountQuerySet.as_manager()

    class Meta(AccountEntry.Meta):
        constraints = [
            models.UniqueConstraint(fields=["case", "number"], name="invoice_numbered_once"),
            models.CheckConstraint(condition=Q(amount__gt=0), name="invoice_charges_something"),
        ]

    def __str__(self) -> str:
        return f"Invoice {self.reference}"

    @property
    def reference(self) -> str:
        return f"{self.case.reference}/{self.number}"


class Payment(AccountEntry):
    """Money received on a case, with or without an invoice. A refund has a negative amount."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="payments")
    paid_on = models.DateField(db_index=True)
    # How it was paid, such as a cheque's number.
    note = models.CharField(max_length=200, blank=True)

    objects = AccountQuerySet.as_manager()

    class Meta(AccountEntry.Meta):
        constraints = [models.CheckConstraint(condition=~Q(amount=0), name="payment_is_of_something")]

    def __str__(self) -> str:
        return "Refund" if self.amount < 0 else "Payment"
