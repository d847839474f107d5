"""What staff approved for the public, and an index of it that holds nothing else."""

from uuid import uuid4

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from directive import wording
from directive.engine.days import Window
from foia.accounts.models import User
from intake.casework.cases.models import Case
from intake.casework.searches.models import ProductionFile
from intake.triage.reading.meaning import Embedder, load_embedder
from intake.triage.repeats import vectors
from intake.triage.repeats.terms import LONGEST_TERM
from priors.models import Production


class Publication(models.Model):
    """A production that a supervisor published. Whether it shows today is for `visibility` to say."""

    production = models.OneToOneField(Production, models.PROTECT, related_name="publication")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    published_at = models.DateTimeField()
    updated_at = models.DateTimeField()
    is_taken_down = models.BooleanField(default=False)
    covers_from = models.DateField(null=True)
    covers_to = models.DateField(null=True)
    title = models.CharField(max_length=200)
    description = models.TextField()
    leaves_out = models.TextField(blank=True)

    # Derived, by `indexing`. The serial rises in the order that vectors were stored.
    is_indexed = models.BooleanField(default=False)
    serial = models.PositiveBigIntegerField(null=True)
    vector = models.BinaryField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["published_at", "id"], name="publication_by_date"),
            models.Index(fields=["id"], condition=Q(is_indexed=False), name="publication_to_index"),
            models.Index(fields=["serial"], condition=Q(serial__isnull=False), name="publication_embedded"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(covers_from=None, covers_to=None)
                | Q(covers_from__isnull=False, covers_to__isnull=False, covers_from__lte=F("covers_to")),
                name="publication_covers_a_period",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("public_publication", args=[self.pk])

    @property
    def window(self) -> Window | None:
        return Window(self.covers_from, self.covers_to) if self.covers_from and self.covers_to else None

    @property
    def covers(self) -> str:
        return wording.round_period(self.window) if self.window else ""

    @property
    def compared_text(self) -> str:
        """Not what it leaves out, by which it would be found for just what it lacks."""
        return f"{self.title}. {self.description}"


class PublishedFile(models.Model):
    """One that the supervisor saw in the preview. A file that joins the production later is not public."""

    publication = models.ForeignKey(Publication, models.CASCADE, related_name="files")
    source = models.OneToOneField(ProductionFile, models.PROTECT, related_name="+")
    name = models.CharField(max_length=255)
    # Not a ChecksumField: the source is what keeps the stored file.
    checksum = models.CharField(max_length=64, db_index=True)
    size = models.PositiveBigIntegerField()
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["name", "pk"]
        indexes = [models.Index(fields=["id"], condition=Q(is_read=False), name="published_file_to_read")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("public_library_file", args=[self.publication_id, self.pk])


class LogSummary(models.Model):
    """What the public log says that a request was for."""

    case = models.OneToOneField(Case, models.PROTECT, primary_key=True, related_name="log_summary")
    text = models.TextField()
    approved_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    approved_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "log summaries"

    def __str__(self) -> str:
        return f"Summary of {self.case}"


class PublicationTerm(models.Model):
    """A term of a publication's title or description, or two that stand together."""

    term = models.CharField(max_length=2 * LONGEST_TERM + 1)
    publication = models.ForeignKey(Publication, models.CASCADE, related_name="terms")

    class Meta:
        indexes = [models.Index(fields=["term", "publication"], name="publications_by_term")]

    def __str__(self) -> str:
        return self.term


class PublishedPage(models.Model):
    """A page of a published file, or a stretch of one that has no pages. It is never edited.

    The full-text index over `words` is made in the migration. On SQLite it is fed by triggers,
    which a migration that remakes this table must make again.
    """

    file = models.ForeignKey(PublishedFile, models.CASCADE, related_name="pages")
    number = models.PositiveIntegerField(null=True)
    # Distinct terms, between spaces, with those of the file's name.
    words = models.TextField()
    text = models.TextField()

    def __str__(self) -> str:
        return f"Page of {self.file}"


class LibraryIndex(models.Model):
    """As the precedents' IndexState, but nothing that happens to a case changes it."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    edition = models.UUIDField(default=uuid4)
    serial = models.PositiveBigIntegerField(default=0)
    dropped = models.PositiveBigIntegerField(default=0)
    model_sample = models.BinaryField(default=b"")
    code_version = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_library_index")]

    def __str__(self) -> str:
        return f"Library index {self.edition}"

    @classmethod
    def current(cls) -> "LibraryIndex":
        return cls.objects.first() or cls()

    def embedder(self) -> Embedder | None:
        """None also while the stored vectors are another model's."""
        embedder = load_embedder()
        return embedder if embedder and vectors.made_by(embedder, self.model_sample) else None
