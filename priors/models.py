from typing import Any, ClassVar

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from directive.engine.days import Window
from directive.engine.reuse import RESTRICTIONS, PriorSearch
from directive.engine.scope import AXES, Cells
from directive.policy_json import MAX_KEY_LENGTH
from directive.priors_json import PRODUCTION_FIELDS, PriorEntry
from priors.endings import Ending

BOX_FIELDS = ("subject", *AXES, "window_from", "window_to", "search_cutoff")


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


class PublishedPriors(models.Manager["Prior"]):
    def get_queryset(self) -> models.QuerySet["Prior"]:
        return super().get_queryset().filter(Q(batch=None) | Q(batch__published=True))


class Prior(models.Model):
    """One box of a production's scope. The engine decides from the keys stored here."""

    reference = models.CharField(max_length=MAX_KEY_LENGTH, unique=True)
    production = models.ForeignKey(Production, models.PROTECT, related_name="priors")
    subject = models.TextField(blank=True)
    matters = models.JSONField()
    topics = models.JSONField()
    custodians = models.JSONField()
    record_types = models.JSONField()
    window_from = models.DateField("period starts")
    window_to = models.DateField("period ends")
    search_cutoff = models.DateField("search cut-off", help_text="Nothing after this day was searched.")
    version = models.PositiveIntegerField(default=1, editable=False)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, editable=False, related_name="priors")

    objects: ClassVar[PublishedPriors] = PublishedPriors()
    with_unpublished: ClassVar[models.Manager["Prior"]] = models.Manager()

    class Meta:
        indexes = [models.Index(Ending("reference"), name="prior_reference_ending")]
        constraints = [
            models.CheckConstraint(
                condition=Q(window_from__lte=F("window_to")), name="prior_period_runs_forward"
            ),
            models.CheckConstraint(condition=~Q(reference=""), name="prior_has_reference"),
            *(models.CheckConstraint(condition=~Q(**{axis: []}), name=f"prior_has_{axis}") for axis in AXES),
        ]

    def __str__(self) -> str:
        return self.reference

    def get_absolute_url(self) -> str:
        return reverse("prior", args=[self.pk])

    @property
    def audit_subject(self) -> str:
        return f"prior:{self.reference}"

    def search(self) -> PriorSearch:
        return PriorSearch(
            self.reference,
            Cells(*(frozenset(getattr(self, axis)) for axis in AXES)),
            Window(self.window_from, self.window_to),
            self.search_cutoff,
            self.production.status,
            self.production.produced_on,
            tuple(self.production.restricted),
        )

    def entry(self) -> PriorEntry:
        values = {field: getattr(self, field) for field in BOX_FIELDS}
        values |= {field: getattr(self.production, field) for field in PRODUCTION_FIELDS}
        return PriorEntry.model_construct(id=self.reference, **values)

    def snapshot(self) -> dict[str, Any]:
        return self.entry().model_dump(mode="json", exclude={"production"})


class Coverage(models.Model):
    """The index that finds the priors which may touch a request. See priors.coverage."""

    prior = models.ForeignKey(Prior, models.CASCADE, related_name="coverage")
    matter = models.CharField(max_length=MAX_KEY_LENGTH)
    topic = models.CharField(max_length=MAX_KEY_LENGTH)
    custodian = models.CharField(max_length=MAX_KEY_LENGTH)
    record_type = models.CharField(max_length=MAX_KEY_LENGTH)
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        indexes = [
            models.Index(
                fields=["matter", "topic", "custodian", "record_type", "last_day", "first_day", "prior"],
                name="coverage_lookup",
            )
        ]

    def __str__(self) -> str:
        return f"Coverage of prior {self.prior_id}"
