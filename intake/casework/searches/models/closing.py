from django.db import models
from django.db.models import F, Q

from directive import wording
from foia.accounts.models import User
from intake.casework.cases.models import Case, Decision, State
from intake.casework.cases.models.never_edited import NeverEdited
from intake.casework.searches.models.search import Search
from priors.models import Production


class ClosingKind(models.TextChoices):
    ANSWERED = "answered", "Answered"
    WITHDRAWN = "withdrawn", "Withdrawn by the requester"
    REPEAT = "repeat", "A duplicate of an open request"
    NOT_DESCRIBED = "not_described", "Not reasonably described"
    IMPROPER = "improper", "Not a proper request"
    NOT_AGENCY_RECORD = "not_agency_record", "Not an agency record"
    FEES_UNPAID = "fees_unpaid", "Fees unpaid"
    NO_REPLY = "no_reply", "No reply to our question"
    ALREADY_PUBLIC = "already_public", "Already public"
    NEITHER_CONFIRM_NOR_DENY = "neither_confirm_nor_deny", "Neither confirmed nor denied"
    OTHER = "other", "For another reason"


# The office's own determinations that need no search. None of them adds to the prior log.
WITHOUT_SEARCH = (
    ClosingKind.NOT_DESCRIBED,
    ClosingKind.IMPROPER,
    ClosingKind.NOT_AGENCY_RECORD,
    ClosingKind.FEES_UNPAID,
    ClosingKind.NO_REPLY,
    ClosingKind.ALREADY_PUBLIC,
    ClosingKind.NEITHER_CONFIRM_NOR_DENY,
    ClosingKind.OTHER,
)


class ClosingQuerySet(models.QuerySet["Closing"]):
    def standing(self) -> "ClosingQuerySet":
        """Those not undone by a reopening: one for each closed case."""
        return self.filter(reopening=None)

    def determinations(self) -> "ClosingQuerySet":
        """Those in which the office answered or refused, and which can therefore be appealed."""
        return self.filter(kind__in=[ClosingKind.ANSWERED, *WITHOUT_SEARCH])


class Closing(NeverEdited):
    case = models.ForeignKey(Case, models.PROTECT, related_name="closings")
    # None if the requester withdrew it on their own page.
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=30, choices=ClosingKind)
    closed_on = models.DateField(db_index=True)
    decision = models.ForeignKey(Decision, models.PROTECT, null=True, related_name="closings")
    # The legal outcome of an answered request: one of the office's release statuses.
    outcome = models.CharField(max_length=100, blank=True)
    # Every citation that the response relies on, each once: picked, typed, by file, or of a re-release.
    exemptions = models.JSONField(default=list)
    # For the letter, when there was no search. The note is internal.
    explanation = models.TextField(blank=True, db_default="")
    # Where the records are, if they are already public.
    address = models.TextField(blank=True, db_default="")
    # None when no new records were found, so that nothing was asked.
    fit_for_anyone = models.BooleanField(null=True)
    repeats = models.ForeignKey(Case, models.PROTECT, null=True, related_name="repeated_by")
    note = models.TextField(blank=True)
    # What a reopening goes back to.
    state_before = models.CharField(max_length=20, choices=State)

    objects = ClosingQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(kind=ClosingKind.ANSWERED) ^ Q(outcome=""), name="only_an_answer_has_an_outcome"
            ),
            models.CheckConstraint(
                condition=Q(kind=ClosingKind.REPEAT) ^ Q(repeats=None), name="only_a_repeat_names_a_case"
            ),
            models.CheckConstraint(condition=~Q(repeats=F("case")), name="no_case_repeats_itself"),
            models.CheckConstraint(
                condition=Q(kind=ClosingKind.ALREADY_PUBLIC) ^ Q(address=""),
                name="only_public_has_an_address",
            ),
        ]

    def __str__(self) -> str:
        if self.repeats:
            return f"A duplicate of {self.repeats}"
        return wording.outcome(self.outcome) or self.get_kind_display()

    @property
    def is_without_search(self) -> bool:
        return self.kind in WITHOUT_SEARCH


class Origin(models.Model):
    """A production that a closing wrote or, after a reopening, stood by."""

    closing = models.ForeignKey(Closing, models.PROTECT, related_name="origins")
    search = models.ForeignKey(Search, models.PROTECT, related_name="origins")
    production = models.ForeignKey(Production, models.PROTECT, related_name="origins")
    # Of all that was written, so that closing again can tell whether anything has changed.
    digest = models.CharField(max_length=64)
    # The restrictions that came from the closing itself.
    restricted = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Origin of {self.production}"


class Reopening(NeverEdited):
    closing = models.OneToOneField(Closing, models.PROTECT, related_name="reopening")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()

    def __str__(self) -> str:
        return f"Reopening of {self.closing.case}"
