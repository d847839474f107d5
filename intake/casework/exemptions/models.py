from django.db import models


class Exemption(models.Model):
    """A case keeps the citation as text, so changing the list never changes what a response relied on."""

    citation = models.CharField(max_length=100, unique=True)
    description = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.citation}: {self.description}" if self.description else self.citation
