"""The index. All of it is derived from cases and priors, and is written again if its tables are emptied."""

from uuid import uuid4

from django.db import models
from django.db.models import Q

from directive.wording import DISPOSITION_NAMES
from intake.casework.cases.models import Case, Kind
from priors.models import Batch, Prior

LONGEST_WORD = 40
OUTCOME_NAMES = {
    **DISPOSITION_NAMES,
    Kind.CLARIFY.value: str(Kind.CLARIFY.label),
    Kind.REFER.value: str(Kind.REFER.label),
}


class Source(models.TextChoices):
    REQUEST = "request", "Requests"
    REASON = "reason", "Reasons for decisions"
    PRIOR = "prior", "Priors"


class Entry(models.Model):
    """One thing that can be found. It is replaced, never edited, but for being given its vector.

    The full-text index over `words` is made in the migration. On SQLite it is fed by triggers,
    which a migration that remakes this table must make again.
    """

    source = models.CharField(max_length=10, choices=Source)
    case = models.ForeignKey(Case, models.CASCADE, null=True, related_name="+")
    prior = models.ForeignKey(Prior, models.CASCADE, null=True, related_name="+")
    day = models.DateField()
    # A key of OUTCOME_NAMES, or empty for a prior or an undecided request.
    outcome = models.CharField(max_length=20, blank=True)
    # Rises in the order that vectors were stored, so that a process can fetch just those it lacks.
    serial = models.PositiveBigIntegerField(null=True)
    vector = models.BinaryField(null=True)
    # Distinct roots, between spaces.
    words = models.TextField()
    # The first of its words, uncut, to be compared with a query's by meaning.
    wording = models.TextField()
    # The parts of a Gist.
    gist = models.JSONField()

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["serial"], condition=Q(serial__isnull=False), name="entry_embedded"),
            models.Index(fields=["id"], condition=Q(serial=None), name="entry_to_embed"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"


class Word(models.Model):
    """How many entries hold a root. Neither database can tell that without visiting them all."""

    root = models.CharField(max_length=LONGEST_WORD, primary_key=True)
    entries = models.IntegerField()

    def __str__(self) -> str:
        return self.root


class Progress(models.Model):
    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    # The last audit event that the entries take account of.
    event = models.PositiveBigIntegerField(default=0)
    written = models.PositiveBigIntegerField(default=0)
    dropped = models.PositiveBigIntegerField(default=0)
    serial = models.PositiveBigIntegerField(default=0)
    # A new edition tells every process to forget the vectors that it holds.
    edition = models.UUIDField(default=uuid4)
    # What the embedding model made of a fixed sentence, by which another model is noticed.
    model_sample = models.BinaryField(default=b"")
    # A digest of the code that wrote the entries, by which a change to the roots is noticed.
    recipe = models.CharField(max_length=64, blank=True)

    class Meta:
        verbose_name_plural = "progress"
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_index_progress")]

    def __str__(self) -> str:
        return f"Indexed up to event {self.event}"

    @classmethod
    def current(cls) -> "Progress":
        return cls.objects.first() or cls()


class Backlog(models.Model):
    """A published batch of priors, indexed a little at a time so that new requests need not wait for it."""

    batch = models.OneToOneField(Batch, models.CASCADE, primary_key=True, related_name="+")
    last_prior = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Backlog of batch {self.batch_id}"
