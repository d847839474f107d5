"""The index. All but NotTheSame is derived, and is written again if its tables are emptied."""

from uuid import uuid4

from django.db import models
from django.db.models import Q

from directive.wording import DISPOSITION_NAMES
from foia.accounts.models import User
from intake.casework.cases.models import Case, Kind
from intake.triage.reading.meaning import Embedder, load_embedder
from intake.triage.repeats import vectors
from intake.triage.repeats.terms import LONGEST_TERM
from priors.models import Prior

OUTCOME_NAMES = {
    **DISPOSITION_NAMES,
    Kind.CLARIFY.value: str(Kind.CLARIFY.label),
    Kind.REFER.value: str(Kind.REFER.label),
}
ORPHANED = Q(case=None, prior=None, row=None)
TO_COMPARE = Q(is_request=True, is_compared=False)


class Source(models.TextChoices):
    REQUEST = "request", "Requests"
    REASON = "reason", "Reasons for decisions"
    PRIOR = "prior", "Priors"


class Entry(models.Model):
    """One thing that can be found. It is replaced, never edited, but to be embedded and compared.

    The full-text index over `words` is made in the migration. On SQLite it is fed by triggers,
    which a migration that remakes this table must make again.
    """

    source = models.CharField(max_length=10, choices=Source)
    case = models.ForeignKey(Case, models.CASCADE, null=True, related_name="+")
    # When these are deleted the entry stays, until the worker drops it and counts its words out.
    prior = models.ForeignKey(Prior, models.SET_NULL, null=True, related_name="+")
    row = models.ForeignKey("imports.LogRow", models.SET_NULL, null=True, related_name="+")
    day = models.DateField()
    # A key of OUTCOME_NAMES, or empty for a prior or an undecided request.
    outcome = models.CharField(max_length=20, blank=True)
    # Rises in the order that vectors were stored, so that a process can fetch just those it lacks.
    serial = models.PositiveBigIntegerField(null=True)
    vector = models.BinaryField(null=True)
    # Distinct terms, between spaces.
    words = models.TextField()
    # The first of its words, uncut, to be compared with a query's by meaning.
    wording = models.TextField()
    # The parts of an EmbeddingInput.
    embedded = models.JSONField()

    # The rest is for "Asked before", on the one entry that stands for a case or an imported row.
    is_request = models.BooleanField(default=False)
    # Whether its Repeats have been stored.
    is_compared = models.BooleanField(default=False)
    requester = models.CharField(max_length=200, blank=True)
    email = models.CharField(max_length=254, blank=True)
    # The terms of its profile, which are among `words`.
    request_terms = models.TextField(blank=True)
    request_vector = models.BinaryField(null=True)
    request_text = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["serial"], condition=Q(serial__isnull=False), name="entry_embedded"),
            models.Index(fields=["id"], condition=Q(serial=None), name="entry_to_embed"),
            # By the keys that they leave empty, or SQLite prefers those keys' own, whole indexes.
            # They also hold every key that a sweep tests, or PostgreSQL passes over them.
            models.Index(fields=["case", "prior", "row"], condition=ORPHANED, name="entry_orphaned"),
            models.Index(
                fields=["row", "id", "case"], condition=TO_COMPARE & Q(row=None), name="case_entry_to_compare"
            ),
            models.Index(
                fields=["case", "id", "row"], condition=TO_COMPARE & Q(case=None), name="row_entry_to_compare"
            ),
            models.Index(fields=["requester", "day"], name="entry_by_requester"),
            models.Index(fields=["email", "day"], name="entry_by_email"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"


class Word(models.Model):
    """How many entries hold a term. Neither database can tell that without visiting them all."""

    term = models.CharField(max_length=LONGEST_TERM, primary_key=True)
    entries = models.IntegerField()
    # How many requests ask with it, which is how boilerplate is known.
    requests = models.IntegerField()

    def __str__(self) -> str:
        return self.term


class IndexState(models.Model):
    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    # The last audit event that the entries take account of.
    event = models.PositiveBigIntegerField(default=0)
    written = models.PositiveBigIntegerField(default=0)
    dropped = models.PositiveBigIntegerField(default=0)
    requests = models.PositiveBigIntegerField(default=0)
    serial = models.PositiveBigIntegerField(default=0)
    # A new edition tells every process to forget the vectors that it holds.
    edition = models.UUIDField(default=uuid4)
    # What the embedding model made of a fixed sentence, by which another model is noticed.
    model_sample = models.BinaryField(default=b"")
    # A digest of the code that wrote the entries, by which a change to the terms is noticed.
    code_version = models.CharField(max_length=64, blank=True)
    # An import has been indexed since the open cases were last compared.
    has_new_history = models.BooleanField(default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_index_state")]

    def __str__(self) -> str:
        return f"Indexed up to event {self.event}"

    @classmethod
    def current(cls) -> "IndexState":
        return cls.objects.first() or cls()

    def embedder(self) -> Embedder | None:
        """None also while the stored vectors are another model's."""
        embedder = load_embedder()
        is_another = embedder and self.model_sample and not vectors.made_by(embedder, self.model_sample)
        return None if is_another else embedder


class Backlog(models.Model):
    """A batch of priors or an import, indexed a little at a time so that new requests need not wait."""

    # As the audit trail names it: "batch:3" or "import:2".
    subject = models.CharField(max_length=40, primary_key=True)
    last_done = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Backlog of {self.subject}"


class EarlierLink(models.Model):
    """Points to a case or to an imported row."""

    earlier_case = models.ForeignKey(Case, models.CASCADE, null=True, related_name="+")
    earlier_row = models.ForeignKey("imports.LogRow", models.CASCADE, null=True, related_name="+")

    class Meta:
        abstract = True


class Repeat(EarlierLink):
    """A case or a row that seems to share records with an earlier one. For the queue and the reports."""

    case = models.ForeignKey(Case, models.CASCADE, null=True, related_name="likely_repeats")
    row = models.ForeignKey("imports.LogRow", models.CASCADE, null=True, related_name="+")
    score = models.FloatField()

    def __str__(self) -> str:
        return f"Repeat {self.pk}"


class NotTheSame(EarlierLink):
    """An officer's word that two requests only look alike."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="+")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["case", "earlier_case"], name="not_the_same_case_once"),
            models.UniqueConstraint(fields=["case", "earlier_row"], name="not_the_same_row_once"),
        ]

    def __str__(self) -> str:
        return f"Not the same as {self.case}"
