from django.db import models

from intake.casework.cases.models import Case


class Receipt(models.Model):
    """What was sent under an Idempotency-Key, so that a retry can be told from another request."""

    case = models.OneToOneField(Case, models.PROTECT, primary_key=True, related_name="+")
    # Keyed with the caller's key, which is not stored, so it gives away nothing of an erased request.
    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Receipt for case {self.case_id}"
