from django.db import models

from intake.casework.cases.models import Case


class FormUse(models.Model):
    """What came of one use of the public form, for the reports. It holds no words and no address."""

    day = models.DateField(db_index=True)
    # None if the visitor took published records and filed nothing: a request saved.
    case = models.OneToOneField(Case, models.PROTECT, null=True, related_name="form_use")
    # Until they file: a digest of the form's random key, so that a visit is counted once.
    visit = models.CharField(max_length=64, blank=True, db_index=True)
    asked_only_for_rest = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Use of the form on {self.day}"
