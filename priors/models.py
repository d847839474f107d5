from collections.abc import Iterable
from datetime import date
from hashlib import sha256
from typing import Any, ClassVar

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.urls import reverse

from directive.engine.days import Window
from directive.engine.holding import is_only_a_part
from directive.engine.names import Name
from directive.engine.policy import Policy
from directive.engine.reconcile import PART_OF_MERGED_TERM
from directive.engine.reuse import RESTRICTIONS, PriorSearch, bars_to_reuse
from directive.engine.scope import AXES, NAME_LISTS, Cells
from directive.policy_json import MAX_KEY_LENGTH
from directive.priors_json import PRODUCTION_FIELDS, PriorEntry
from priors.endings import Ending

BOX_FIELDS = ("subject", *AXES, *NAME_LISTS, "complete", "window_from", "window_to", "search_cutoff")


def name_digest(name: Name) -> str:
    """The same for two names that are equal, and short enough to index however long they are."""
    return "~" + sha256(name.key.encode()).hexdigest()[:24]


class LogVersion(models.Model):
    """Rises with every change to the log, so that a proposal can tell when to look again."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    number = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_log_version")]

    def __str__(self) -> str:
        return f"Log version {self.number}"

    @classmethod
    def current(cls) -> int:
        return cls.objects.values_list("number", flat=True).first() or 0


class ChangedPart(models.Model):
    """The version at which one part of the log last changed. See priors.changes."""

    part = models.IntegerField(primary_key=True)
    version = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"Part {self.part} of the log"


class Batch(models.Model):
    """Priors written over many transactions, which nobody sees until one flag publishes them all."""

    source = models.CharField(max_length=300)
    published = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.source


class Production(models.Model):
    """What one search yielded. It owns the outcome, the restrictions and the files."""

    status = models.CharField("outcome", max_length=100)
    produced_on = models.DateField()
    restricted = models.JSONField(default=list, blank=True)
    pages = models.PositiveIntegerField(null=True, blank=True)
    requester_org = models.TextField("requester's organisation", blank=True)
    narrowed_to = models.TextField(blank=True)
    location = models.TextField("where its files are kept", blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(status=""), name="production_has_outcome")]

    def __str__(self) -> str:
        return f"Production {self.pk}"

    @property
    def restrictions(self) -> list[str]:
        return [RESTRICTIONS[reason] for reason in self.restricted]


class Priors(models.Manager["Prior"]):
    def called(self, references: Iterable[str]) -> models.QuerySet["Prior"]:
        """By reference, case aside."""
        # SQLite lowers only the letters of ASCII.
        spellings = {one for given in references for one in (given.lower(), given.encode().lower().decode())}
        return self.alias(lowered=Lower("reference")).filter(lowered__in=spellings)


class PublishedPriors(Priors):
    def get_queryset(self) -> models.QuerySet["Prior"]:
        return super().get_queryset().filter(Q(batch=None) | Q(batch__published=True))


class Prior(models.Model):
    """One box of a production's scope. The engine decides from the keys stored here."""

    reference = models.CharField(max_length=MAX_KEY_LENGTH, unique=True)
    production = models.ForeignKey(Production, models.PROTECT, related_name="priors")
    subject = models.TextField("title", blank=True)
    matters = models.JSONField(blank=True)
    topics = models.JSONField()
    custodians = models.JSONField()
    record_types = models.JSONField()
    subjects = models.JSONField(default=list, blank=True)
    documents = models.JSONField("document numbers", default=list, blank=True)
    people = models.JSONField(default=list, blank=True)
    keywords = models.JSONField("search terms", default=list, blank=True)
    complete = models.BooleanField("its documents are the whole and finished record", default=False)
    window_from = models.DateField("period starts")
    window_to = models.DateField("period ends")
    search_cutoff = models.DateField("search cut-off", help_text="Nothing after this day was searched.")
    version = models.PositiveIntegerField(default=1, editable=False)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, editable=False, related_name="priors")

    objects: ClassVar[PublishedPriors] = PublishedPriors()
    with_unpublished: ClassVar[Priors] = Priors()

    class Meta:
        indexes = [
            models.Index(Ending("reference"), name="prior_reference_ending"),
            models.Index(Lower("reference"), name="prior_reference_lowered"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(window_from__lte=F("window_to")), name="prior_period_runs_forward"
            ),
            models.CheckConstraint(condition=~Q(reference=""), name="prior_has_reference"),
            models.CheckConstraint(condition=~Q(matters=[], subjects=[]), name="prior_has_matter_or_subject"),
            *(
                models.CheckConstraint(condition=~Q(**{axis: []}), name=f"prior_has_{axis}")
                for axis in AXES[1:]
            ),
        ]

    def __str__(self) -> str:
        return self.reference

    def get_absolute_url(self) -> str:
        return reverse("prior", args=[self.pk])

    @property
    def audit_subject(self) -> str:
        return f"prior:{self.reference}"

    @property
    def cells(self) -> Cells:
        return Cells.from_json({field: getattr(self, field) for field in (*AXES, *NAME_LISTS)})

    def bars_on(self, day: date, policy: Policy) -> tuple[str, ...]:
        """Why it could not answer, by itself, a request received that day."""
        return bars_to_reuse(self.search(), policy, day) + (PART_OF_MERGED_TERM,) * is_only_a_part(
            self.search(), policy
        )

    def search(self) -> PriorSearch:
        return PriorSearch(
            self.reference,
            self.cells,
            Window(self.window_from, self.window_to),
            self.search_cutoff,
            self.production.status,
            self.production.produced_on,
            tuple(self.production.restricted),
            self.complete,
        )

    def entry(self) -> PriorEntry:
        values = {field: getattr(self, field) for field in BOX_FIELDS}
        values |= {field: getattr(self.production, field) for field in PRODUCTION_FIELDS}
        return PriorEntry.model_construct(id=self.reference, **values)

    def snapshot(self) -> dict[str, Any]:
        return self.entry().model_dump(mode="json", exclude={"production"})


class Subject(models.Model):
    """A site, company or project that priors name and the directive does not list."""

    digest = models.CharField(max_length=25, primary_key=True)
    name = models.TextField()
    # The key of the matter that it has since become, or turned out to be another name for.
    matter = models.CharField(max_length=MAX_KEY_LENGTH, blank=True)
    priors = models.ManyToManyField(Prior, related_name="listed_subjects")

    def __str__(self) -> str:
        return self.name


class Coverage(models.Model):
    """The index that finds the priors which may touch a request. See priors.coverage."""

    prior = models.ForeignKey(Prior, models.CASCADE, related_name="coverage")
    # The digest of a document number, a person or a search term.
    selector = models.CharField(max_length=25, default="")
    # A matter's key, or the digest of a subject.
    matter = models.CharField(max_length=MAX_KEY_LENGTH)
    topic = models.CharField(max_length=MAX_KEY_LENGTH)
    custodian = models.CharField(max_length=MAX_KEY_LENGTH)
    record_type = models.CharField(max_length=MAX_KEY_LENGTH)
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        indexes = [
            models.Index(
                fields=[
                    "matter",
                    "selector",
                    "topic",
                    "custodian",
                    "record_type",
                    "last_day",
                    "first_day",
                    "prior",
                ],
                name="coverage_lookup",
            ),
            models.Index(fields=["selector"], condition=~Q(selector=""), name="coverage_by_selector"),
        ]

    def __str__(self) -> str:
        return f"Coverage of prior {self.prior_id}"
