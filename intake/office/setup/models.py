from django.db import models


class Invitation(models.Model):
    """Lets whoever ran `foia init` make the first admin's account. Only a digest of its key is kept."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return "Invitation to the first admin"
