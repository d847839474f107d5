"""The directive as it stands today, and its dated revisions."""

from collections.abc import Iterable
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q

from directive.engine.policy import Policy
from directive.engine.scope import Axis
from directive.policy_json import MAX_KEY_LENGTH, POLICY


class Term(models.Model):
    key = models.CharField(
        max_length=MAX_KEY_LENGTH,
        unique=True,
        help_text="Priors and readings store this, so it never changes.",
    )
    label = models.CharField(max_length=300, db_index=True)
    description = models.TextField(blank=True, help_text="The reader matches informal wording against this.")
    aliases = models.JSONField(default=list, blank=True)
    retired = models.BooleanField(default=False, help_text="New requests are not read into a retired term.")
    merged_from = models.JSONField(default=list, blank=True, editable=False)

    class Meta:
        abstract = True
        ordering = ["label"]
        constraints = [models.CheckConstraint(condition=~Q(key="") & ~Q(label=""), name="%(class)s_is_named")]

    def __str__(self) -> str:
        return self.label


class Custodian(Term):
    pass


class Matter(Term):
    events = models.JSONField(default=list, blank=True)
    default_custodians = models.ManyToManyField(
        Custodian, blank=True, help_text="Assumed when a request names this matter and no custodian."
    )


class Topic(Term):
    default_custodians = models.ManyToManyField(
        Custodian, blank=True, help_text="Assumed when a request names this topic and no custodian."
    )


class RecordType(Term):
    default_topics = models.ManyToManyField(
        Topic, blank=True, help_text="Assumed when a request names this record type and no topic."
    )


TERM_MODELS: dict[Axis, type[Matter | Topic | Custodian | RecordType]] = {
    "matters": Matter,
    "topics": Topic,
    "custodians": Custodian,
    "record_types": RecordType,
}
# The field in which the terms of one axis name what they assume on another.
ASSUMES: dict[Axis, tuple[str, Axis]] = {
    "matters": ("default_custodians", "custodians"),
    "topics": ("default_custodians", "custodians"),
    "record_types": ("default_topics", "topics"),
}


class OtherBody(models.Model):
    name = models.CharField(max_length=300, unique=True)
    holds = models.TextField(blank=True, help_text="The records that are referred to it.")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "other bodies"

    def __str__(self) -> str:
        return self.name


class Clause(models.Model):
    number = models.CharField(max_length=20, unique=True, help_text="The part after the dot.")
    title = models.CharField(max_length=300)
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.number}. {self.title}"


class Office(models.Model):
    """The one row that holds the office's rules."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=300)
    directive = models.CharField(max_length=50, help_text="The name that its clauses are cited by.")
    time_zone = models.CharField(max_length=64, default="UTC")
    date_order = models.CharField(
        max_length=3,
        choices=[("MDY", "Month, day, year"), ("DMY", "Day, month, year"), ("YMD", "Year, month, day")],
    )
    fiscal_year_starts = models.CharField(max_length=5, help_text="Month and day, such as 07-01.")
    default_lookback_years = models.PositiveSmallIntegerField(
        help_text="Assumed when a request gives no dates."
    )
    records_begin = models.DateField(help_text="Assumed when a request gives only an end date.")
    default_matter = models.ForeignKey(
        Matter,
        models.PROTECT,
        to_field="key",
        related_name="+",
        help_text="Assumed when a request names none.",
    )
    reuse_window_days = models.PositiveIntegerField(help_text="How long a production may be sent again.")
    release_status = models.JSONField("outcomes")
    reusable_release_status = models.JSONField("reusable outcomes", blank=True)
    outcome_meanings = models.JSONField("meanings of outcomes", default=dict, blank=True, editable=False)
    clock = models.JSONField(null=True, blank=True, editable=False)
    clause_numbers = models.JSONField(default=dict, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "office rules"
        constraints = [
            models.CheckConstraint(condition=Q(id=1), name="one_office"),
            models.CheckConstraint(
                condition=Q(date_order__in=["MDY", "DMY", "YMD"]), name="date_order_known"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Revision(models.Model):
    """The directive at one moment. Never edited."""

    number = models.PositiveIntegerField(primary_key=True)
    made_at = models.DateTimeField(auto_now_add=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    note = models.TextField()
    # policy.json, with only the matters that the engine must know: there may be 100,000 others.
    rules = models.JSONField()
    clauses = models.JSONField()
    # Numbers repeat after a rollback or a restore, so caches go by this.
    token = models.UUIDField(default=uuid4, editable=False)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    def policy(self, matters: Iterable[str] = ()) -> Policy:
        """The policy as it then stood, enough for the engine to work on these matters."""
        kept = {matter["key"] for matter in self.rules["matters"]}
        others = [{"key": key, "label": key} for key in sorted(set(matters) - kept)]
        return POLICY.validate_python(self.rules | {"matters": self.rules["matters"] + others})
