"""Find references by how they end. A database can do that only by a scan, unless their ends are indexed."""

from django.db.models import CharField, Func

# As long as the shortest ending that is looked for: a year, a dash and four digits.
LENGTH = 9


class Ending(Func):
    """The length is written into the SQL, as SQLite uses an index on an expression only if it is literal."""

    template = f"substr(%(expressions)s, length(%(expressions)s) - {LENGTH - 1})"
    output_field = CharField()
