from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse

from directive.clocks import ClockEvent, EventKind
from foia.accounts.models import User
from foia.audit.actions import record
from foia.audit.models import Event
from foia.refusal import RefusedError
from intake.casework.cases.models.never_edited import NeverEdited
from intake.casework.cases.models.updatable import Updatable
from priors.endings import Ending

LONGEST_REFERENCE = 40


class State(models.TextChoices):
    # Only ever a case's `status`: while it is read, its `state` stays what it was.
    READING = "reading", "Being read"
    UNREAD = "unread", "Needs a reading"
    PROPOSED = "proposed", "To decide"
    WITH_SUPERVISOR = "with_supervisor", "With a supervisor"
    WITH_REQUESTER = "with_requester", "Waiting on the requester"
    DECIDED = "decided", "In progress"
    REFERRED = "referred", "Referred"
    CLOSED = "closed", "Closed"


# In these the proposal follows the log and the directive; in the rest it stays as it was decided on.
UNDECIDED = (State.UNREAD, State.PROPOSED, State.WITH_REQUESTER)
OPEN = (*UNDECIDED, State.WITH_SUPERVISOR, State.DECIDED)
# Its released files stay in use, so a wrong one can still be taken back, and an owed review can be done.
_AFTER_ERASURE = (
    "case.file_withdrawn",
    "case.record_exported",
    "case.upheld",
    "case.sent_back",
    "case.resends_stopped",
)


def has_status(status: State) -> Q:
    return Q(is_being_read=True) if status == State.READING else Q(state=status, is_being_read=False)


class Case(Updatable):
    """One request. Numbers have no gaps, and a case is never deleted."""

    number = models.PositiveIntegerField(primary_key=True)
    reference = models.CharField(max_length=LONGEST_REFERENCE, unique=True)
    external_reference = models.CharField("other reference", max_length=200, blank=True, db_index=True)
    # The same key twice is the same submission, so it leads to the same case.
    submission_key = models.CharField(max_length=64, unique=True)
    trace_id = models.CharField(max_length=32)
    created_at = models.DateTimeField(auto_now_add=True)

    subject = models.CharField(max_length=200)
    received_on = models.DateField("received")
    received_at = models.DateTimeField(null=True, blank=True)
    requester_name = models.CharField("name", max_length=200, blank=True)
    requester_org = models.CharField("organisation", max_length=200, blank=True)
    requester_email = models.EmailField("email address", blank=True)
    requester_address = models.TextField("postal address", blank=True)
    fee_waiver = models.BooleanField("asks for a fee waiver", default=False)

    # Written only by `moves.apply_move`.
    state = models.CharField(max_length=20, choices=State)
    assignee = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="cases")
    # Why there is no reading, while the state is UNREAD.
    problem = models.TextField(blank=True)
    proposal = models.OneToOneField("cases.Proposal", models.PROTECT, null=True, related_name="+")
    decision = models.OneToOneField("cases.Decision", models.PROTECT, null=True, related_name="+")
    # The rules and the directive revision, and the log, that the proposal was last held against.
    checked_against = models.CharField(max_length=50, blank=True)
    checked_log_version = models.PositiveBigIntegerField(default=0)

    due_on = models.DateField(null=True)
    # A stopped clock is never overdue. One that waits on the requester may still be running.
    clock_is_stopped = models.BooleanField(default=False)
    clock_is_waiting = models.BooleanField(default=False)
    # Only for show.
    clock_note = models.CharField(max_length=40, blank=True)
    # The revision that set the clock which the due date was counted by, with the day if it moves daily.
    counted_by = models.CharField(max_length=50, blank=True)

    is_being_read = models.BooleanField(default=False)
    # Only the latest attempt may write a reading.
    attempt = models.PositiveIntegerField(default=0)
    attempts_left = models.PositiveSmallIntegerField(default=0)
    lease_until = models.DateTimeField(null=True)
    queued_at = models.DateTimeField(null=True)
    ask_model = models.BooleanField(default=False)

    # Last, so that SQLite reads the other columns of a long request without paging through it.
    text = models.TextField(blank=True)

    class Meta:
        indexes = [
            # Holds all that the queue and the sweeper ask of every open case, so that neither reads the rows.
            models.Index(
                fields=[
                    "state",
                    "due_on",
                    "received_on",
                    "number",
                    "clock_is_stopped",
                    "clock_is_waiting",
                    "is_being_read",
                    "counted_by",
                    "checked_against",
                    "checked_log_version",
                    "proposal",
                ],
                name="case_queue",
            ),
            models.Index(Ending("external_reference"), name="case_reference_ending"),
            models.Index(Ending("reference"), name="case_own_reference_ending"),
            models.Index(fields=["number"], condition=Q(is_being_read=True), name="case_being_read"),
            models.Index(fields=["received_on"], name="case_received"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(state__in=[*OPEN, State.REFERRED, State.CLOSED]), name="case_state_known"
            ),
            models.CheckConstraint(
                condition=Q(is_being_read=False) | Q(state__in=UNDECIDED), name="only_undecided_case_is_read"
            ),
            models.CheckConstraint(
                condition=~Q(state=State.PROPOSED, proposal=None), name="proposed_case_has_proposal"
            ),
            models.CheckConstraint(
                condition=~Q(state__in=[State.WITH_SUPERVISOR, State.DECIDED, State.REFERRED], decision=None),
                name="decided_case_has_decision",
            ),
        ]

    def __str__(self) -> str:
        return self.reference

    def get_absolute_url(self) -> str:
        return reverse("case", args=[self.reference])

    @property
    def audit_subject(self) -> str:
        return f"case:{self.reference}"

    @property
    def status(self) -> State:
        """What pages and the API call it."""
        return State.READING if self.is_being_read else State(self.state)

    @property
    def is_open(self) -> bool:
        return self.state in OPEN

    @property
    def is_closed(self) -> bool:
        return self.state == State.CLOSED

    @property
    def is_undecided(self) -> bool:
        return self.state in UNDECIDED

    @property
    def leader(self) -> "Case | None":
        """The case that it is worked together with, and whose search it waits for."""
        return self.decision.joins if self.state == State.DECIDED and self.decision else None

    @property
    def followers(self) -> "models.QuerySet[Case]":
        return Case.objects.filter(decision__joins=self, state=State.DECIDED)

    @property
    def is_erased(self) -> bool:
        return hasattr(self, "erasure")

    def audit(
        self, action: str, summary: str, *, actor: User | None, before: Any = None, after: Any = None
    ) -> Event:
        """For actions: add to this case's trail. As every action does, an erased case is guarded here."""
        if actor and action not in _AFTER_ERASURE and self.is_erased:
            raise RefusedError(f"{self} has been erased, so it can no longer be changed.")
        return record(
            action,
            self.audit_subject,
            summary,
            actor=actor,
            before=before,
            after=after,
            trace_id=self.trace_id,
        )


class WatchedPart(models.Model):
    """A part of the log in which a change could alter the case's proposal. See priors.changes."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="watched_parts", db_index=False)
    part = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["case", "part"], name="watched_part_of_case")]

    def __str__(self) -> str:
        return f"Part {self.part} of the log"


class Note(NeverEdited):
    case = models.ForeignKey(Case, models.PROTECT, related_name="notes")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Note on {self.case}"


class RequesterAnswer(NeverEdited):
    """What the requester said to a question. From then on it is part of the request."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="answers")
    question = models.OneToOneField("cases.Decision", models.PROTECT, related_name="answer")
    answered_on = models.DateField()
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Answer on {self.case}"


class ClockEntry(models.Model):
    """Something that happened to a case's clock, dated when it happened and not when it was entered."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="clock_entries")
    kind = models.CharField(max_length=30)
    day = models.DateField()
    until = models.DateField(null=True)
    warned = models.BooleanField(default=False)
    reason = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    struck_out = models.BooleanField(default=False)

    class Meta:
        ordering = ["day", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(until=None) | Q(until__gte=models.F("day")), name="clock_entry_runs_forward"
            )
        ]

    def __str__(self) -> str:
        return self.kind.replace("_", " ")

    def event(self) -> ClockEvent:
        return ClockEvent(EventKind(self.kind), self.day, self.until, self.warned)
