from django.db import models
from django.db.models import Q


class Numbering(models.Model):
    """The one row that holds the office's pattern for tracking numbers. Until it exists, they are RQ-0001."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    pattern = models.CharField(max_length=100)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_numbering")]

    def __str__(self) -> str:
        return self.pattern


class SeriesCounter(models.Model):
    # A pattern with its year filled in, such as "DOI-NPS-2026-{N}", so that each year counts afresh.
    series = models.CharField(max_length=100, primary_key=True)
    next_number = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.series
