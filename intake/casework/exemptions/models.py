from django.db import models

LONGEST_CITATION, LONGEST_DESCRIPTION = 100, 300


class Exemption(models.Model):
    """A case keeps the citation as text, so changing the list never changes what a response relied on."""

    citation = models.CharField(max_length=LONGEST_CITATION, unique=True)
    description = models.CharField(max_length=LONGEST_DESCRIPTION, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.citation}: {self.description}" if self.description else self.citation
