from typing import Any

from django.db import models


class Updatable(models.Model):
    class Meta:
        abstract = True

    def update(self, **values: Any) -> None:
        """For actions: write just these fields."""
        for field, value in values.items():
            setattr(self, field, value)
        self.save(update_fields=list(values))
