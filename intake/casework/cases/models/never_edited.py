from typing import Any

from django.db import models


class NeverEdited(models.Model):
    """A record that is superseded by a new one instead of being changed."""

    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A {self._meta.verbose_name} is never edited; make a new one.")
        super().save(*args, **kwargs)
