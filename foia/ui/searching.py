"""A list's search box."""

from collections.abc import Sequence
from typing import TypeVar

from django.db.models import Model, Q, QuerySet

Row = TypeVar("Row", bound=Model)
MOST_WORDS = 10


def with_every_word(rows: QuerySet[Row], words: str, columns: Sequence[str]) -> QuerySet[Row]:
    """Each word may be in any of the columns."""
    for word in words.split()[:MOST_WORDS]:
        rows = rows.filter(Q.create([(f"{column}__icontains", word) for column in columns], Q.OR))
    return rows
