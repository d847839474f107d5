from functools import cached_property

from django.db import models
from pydantic import TypeAdapter

from foia.accounts.models import User
from intake.casework.cases.models.case import Case
from intake.casework.cases.models.never_edited import NeverEdited
from intake.triage.reading.result import Reading

READING = TypeAdapter(Reading)


class StoredReading(NeverEdited):
    case = models.ForeignKey(Case, models.PROTECT, related_name="readings")
    reader = models.CharField(max_length=10)
    # An officer's, or with none, a reader's.
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    content = models.JSONField()
    # What the other reader made of it, when both read.
    other_content = models.JSONField(null=True)
    seconds = models.FloatField(default=0)

    class Meta:
        ordering = ["pk"]
        verbose_name = "reading"

    def __str__(self) -> str:
        return f"Reading {self.pk}"

    @cached_property
    def reading(self) -> Reading:
        return READING.validate_python(self.content)

    @cached_property
    def other(self) -> Reading | None:
        return READING.validate_python(self.other_content) if self.other_content else None


class LanguageModelCall(NeverEdited):
    """One call, or one replay from the cache. The usable replies are the cache."""

    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="model_calls")
    key = models.CharField(max_length=64, db_index=True)
    model = models.TextField()
    reply = models.TextField(blank=True)
    prompt_tokens = models.PositiveBigIntegerField()
    completion_tokens = models.PositiveBigIntegerField()
    cost = models.DecimalField(max_digits=18, decimal_places=8)
    seconds = models.FloatField()
    cached = models.BooleanField()
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Call to {self.model}"


class CallAllowance(models.Model):
    """The paid calls begun on one day, by all workers together."""

    day = models.DateField(primary_key=True)
    used = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.used} calls on {self.day}"


class ConfirmedPhrase(models.Model):
    """A few words that an officer said stand for a term. The model reader is shown some as examples."""

    phrase = models.CharField(max_length=300)
    axis = models.CharField(max_length=20)
    key = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["phrase", "axis"], name="phrase_has_one_meaning")]

    def __str__(self) -> str:
        return self.phrase
