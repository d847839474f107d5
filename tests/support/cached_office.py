from uuid import uuid4

from django.apps import apps
from django.db import connection

from directive.models import Revision
from intake.office.setup.loading import load_office


class CachedOffice:
    """Loads an office folder once, and from then on inserts the rows which that made."""

    def __init__(self, folder):
        self.folder, self.rows = folder, {}
        quote = connection.ops.quote_name
        self.columns = {
            quote(model._meta.db_table): [
                quote(field.column) for field in model._meta.local_concrete_fields if not field.generated
            ]
            for model in apps.get_models(include_auto_created=True)
            if model._meta.app_label not in ("auth", "contenttypes") and not model._meta.proxy
        }

    def load(self):
        # Rows that are there already would clash, and outside a transaction the load's commit starts tasks.
        if self._filled_tables() or not connection.in_atomic_block:
            load_office(self.folder)
        elif self.rows:
            self._insert()
        else:
            load_office(self.folder)
            self.rows = {table: self._select(table) for table in self._filled_tables()}

    def _filled_tables(self):
        with connection.cursor() as cursor:
            cursor.execute("SELECT " + ", ".join(f"EXISTS(SELECT 1 FROM {table})" for table in self.columns))
            return [table for table, filled in zip(self.columns, cursor.fetchone(), strict=True) if filled]

    def _select(self, table):
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {', '.join(self.columns[table])} FROM {table}")
            return cursor.fetchall()

    def _insert(self):
        with connection.cursor() as cursor:
            for table, rows in self.rows.items():
                names, places = ", ".join(self.columns[table]), ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({places})", rows)
        # Caches are keyed by the token, and must not carry one test's data into the next.
        Revision.objects.update(token=uuid4())
