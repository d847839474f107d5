from django.db import models
from django.db.models import Q

from intake.casework.cases.models import Case
from intake.casework.searches.models.files import CaseFile
from intake.casework.searches.models.search import Search


class Withholding(models.Model):
    """What is held back from one file, or records withheld in full of which the desk has no file."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="withholdings")
    file = models.OneToOneField(CaseFile, models.PROTECT, null=True, related_name="withholding")
    # The search that found records with no file. A file knows its own.
    search = models.ForeignKey(Search, models.PROTECT, null=True, related_name="withholdings")
    # As the requester is told it. A withheld file's name never goes out, as it may give the secret away.
    description = models.CharField(max_length=300, blank=True)
    exemptions = models.JSONField()
    # Whole or redacted. None if they were not counted, or if the number itself is exempt.
    pages_released = models.PositiveIntegerField(null=True)
    pages_withheld = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(file__isnull=False, search=None) | (Q(file=None) & ~Q(description="")),
                name="withholding_has_file_or_description",
            )
        ]

    def __str__(self) -> str:
        return str(self.file or self.description)
