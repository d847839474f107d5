from typing import ClassVar

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from foia.accounts.models import User
from foia.storage import ChecksumField
from intake.casework.cases.models import Case
from intake.casework.cases.models.updatable import Updatable
from priors.models import Batch, Prior


class Stage(models.TextChoices):
    DRAFT = "draft", "Not started"
    RUNNING = "running", "Importing"
    DONE = "done", "Imported"
    STOPPED = "stopped", "Stopped"


class Result(models.TextChoices):
    PRIOR = "prior", "Added to the prior log"
    REQUEST = "request", "Came in as a request"
    OPEN = "open", "Still open"
    ALREADY = "already", "Already on the desk"
    NO_SEARCH = "no_search", "Closed without a search"
    REFUSED = "refused", "Could not be imported"
    SKIPPED = "skipped", "Not a request"


class LogImport(Updatable):
    """One file on its way in. Until it is DONE, nothing that it wrote can be seen."""

    name = models.CharField(max_length=200)
    # Emptied once the file is no longer needed: it may name every requester that the office ever had.
    checksum = ChecksumField(blank=True)
    # These outlast the file, so that it is recognised, and a later log is read as this one was.
    file_digest = models.CharField(max_length=64, blank=True)
    layout = models.CharField(max_length=64, blank=True)
    corrections = models.JSONField(default=dict)
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.DRAFT)
    # Why it stopped.
    problem = models.TextField(blank=True)

    # An intake.office.imports.preview.Preview, which holds the mapping.
    preview = models.JSONField()
    # The outcome chosen for each closing phrase, where it is not the guessed one.
    outcomes = models.JSONField(default=dict)
    open_as_requests = models.BooleanField(default=False)

    batch = models.OneToOneField(Batch, models.SET_NULL, null=True, related_name="+")
    rows_total = models.PositiveIntegerField(default=0)
    rows_done = models.PositiveIntegerField(default=0)
    # The directive revision whose matters its rows were last held against.
    checked_against = models.PositiveIntegerField(default=0)

    # When a worker may next take it: null with nothing to do, and in the future while one holds it.
    due_at = models.DateTimeField(null=True, db_index=True)
    # Only the latest attempt may write.
    attempt = models.PositiveIntegerField(default=0)
    attempts_left = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(stage__in=Stage.values), name="import_stage_known"),
            # Two at once could not see each other's hidden rows, and would both add a shared one.
            models.UniqueConstraint(
                fields=["stage"], condition=Q(stage=Stage.RUNNING), name="one_import_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])

    @property
    def audit_subject(self) -> str:
        return f"import:{self.pk}"


class LogRows(models.Manager["LogRow"]):
    def history(self) -> models.QuerySet["LogRow"]:
        """Each imported request once, as the latest log had it. One that became a case is left to that."""
        told = self.filter(log_import__stage=Stage.DONE).exclude(result__in=[Result.SKIPPED, Result.ALREADY])
        later = told.filter(fingerprint=OuterRef("fingerprint"), pk__gt=OuterRef("pk"))
        return told.filter(~Exists(later), case=None, is_erased=False)


class LogRow(models.Model):
    """What became of one request in the file, or of a run of rows that held none."""

    log_import = models.ForeignKey(LogImport, models.CASCADE, related_name="rows")
    sheet = models.TextField(blank=True)
    number = models.PositiveIntegerField()
    last_number = models.PositiveIntegerField()
    # The same request in another file has the same one.
    fingerprint = models.CharField(max_length=64, blank=True, db_index=True)

    result = models.CharField(max_length=10, choices=Result)
    cause = models.TextField(blank=True)
    # What was odd about the row, and what the reader could not be sure of.
    flags = models.JSONField(default=list)
    doubts = models.JSONField(default=list)
    is_flagged = models.BooleanField(default=False)

    reference = models.TextField(blank=True)
    received = models.DateField(null=True)
    closed = models.DateField(null=True)
    closing_words = models.TextField(blank=True)
    # What the closing words were taken for: one of intake.office.imports.closing.choices.
    outcome = models.CharField(max_length=100, blank=True)
    department = models.TextField(blank=True)
    location = models.TextField(blank=True)
    is_erased = models.BooleanField(default=False)
    # These three are emptied once a case holds them, or if an earlier import does.
    text = models.TextField(blank=True)
    requester = models.TextField(blank=True)
    organisation = models.TextField(blank=True)

    prior = models.OneToOneField(Prior, models.SET_NULL, null=True, related_name="log_row")
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="+")
    # The prior's version as the reader left it. Any other means that a person has been at it.
    read_version = models.PositiveIntegerField(null=True)
    # A worker is yet to read it again, or to open it as a request.
    is_waiting = models.BooleanField(default=False)

    objects: ClassVar[LogRows] = LogRows()

    class Meta:
        indexes = [
            models.Index(fields=["log_import", "result", "id"], name="log_row_by_result"),
            models.Index(fields=["log_import"], condition=Q(is_waiting=True), name="log_row_waiting"),
        ]
        constraints = [models.CheckConstraint(condition=Q(result__in=Result.values), name="row_result_known")]

    def __str__(self) -> str:
        return f"Row {self.numbers}"

    def get_absolute_url(self) -> str:
        if self.prior_id:
            return reverse("prior", args=[self.prior_id])
        return self.case.get_absolute_url() if self.case else reverse("imported_row", args=[self.pk])

    @property
    def numbers(self) -> str:
        return f"{self.number}-{self.last_number}" if self.last_number > self.number else str(self.number)

    @property
    def description(self) -> str:
        return self.prior.subject if self.prior else self.case.subject if self.case else self.text


class Mention(models.Model):
    """A name in a row that was no matter's when the row was read."""

    row = models.ForeignKey(LogRow, models.CASCADE, related_name="mentions")
    name = models.CharField(max_length=200)
    # The name without its case, accents and punctuation.
    key = models.CharField(max_length=200, db_index=True)
    # A row with scope columns gave it as its matter.
    is_stated = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
