"""Tell SQLite what PostgreSQL learns from its statistics: an empty foreign key is the usual case."""

from typing import Any

from django.db.models import ForeignKey
from django.db.models.fields.related_lookups import RelatedIsNull


@ForeignKey.register_lookup
class UsuallyNull(RelatedIsNull):
    """Left to itself, SQLite finds a case's files by walking every file that was never withdrawn.

    ANALYZE is no cure: it mends these plans, and spoils joins on such keys.
    """

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        sql, values = self.as_sql(compiler, connection)
        # A partial index is used only if its own condition is written plainly.
        is_query = compiler.query.alias_cols
        return f"likely({sql})" if self.rhs and is_query else sql, values
