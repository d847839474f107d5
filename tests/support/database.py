"""Migrating is slow, so it is done once and each run of the tests copies the result."""

import fcntl
import hashlib
import shutil
import tempfile
from importlib import import_module
from pathlib import Path
from uuid import uuid4

import django
import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.backends.base.operations import BaseDatabaseOperations


def migrations_digest():
    digest = hashlib.sha256(django.__version__.encode())
    for app in apps.get_app_configs():
        for path in sorted(Path(app.path).glob("migrations/*.py")):
            digest.update(f"{app.label}/{path.name}".encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def use_database(name):
    connection.close()
    connection.settings_dict["NAME"] = str(name)


def migrate(name):
    use_database(name)
    call_command("migrate", verbosity=0, interactive=False)
    connection.close()


def copy_sqlite(cache, folder):
    template, copy = cache / f"{migrations_digest()}.sqlite3", folder / "test.sqlite3"
    if not template.exists():
        migrate(copy)
        shutil.copyfile(copy, template.with_suffix(".part")).rename(template)
    use_database(shutil.copyfile(template, copy))


def copy_postgresql():
    template, copy = f"test_template_{migrations_digest()}", f"test_{uuid4().hex}"
    with connection._nodb_cursor() as server:
        server.execute("SELECT 1 FROM pg_database WHERE datname = %s", [template])
        if not server.fetchone():
            server.execute(f"CREATE DATABASE {copy}")
            migrate(copy)
            server.execute(f"ALTER DATABASE {copy} RENAME TO {template}")
        server.execute(f"CREATE DATABASE {copy} TEMPLATE {template}")
    use_database(copy)


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker, tmp_path_factory):
    """Replaces pytest-django's. A template is named by its migrations, so it cannot be out of date."""
    cache = Path(tempfile.gettempdir()) / f"foia-test-templates-{Path.home().name}"
    cache.mkdir(exist_ok=True)
    with django_db_blocker.unblock(), (cache / f"{migrations_digest()}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if connection.vendor == "sqlite":
            copy_sqlite(cache, tmp_path_factory.mktemp("database"))
        else:
            copy_postgresql()
    yield
    if connection.vendor == "postgresql":
        with django_db_blocker.unblock(), connection._nodb_cursor() as server:
            connection.close()
            server.execute(f"DROP DATABASE {connection.settings_dict['NAME']} WITH (FORCE)")


@pytest.fixture(scope="session", autouse=True)
def flushable_audit_trail():
    """The trail refuses deletion, so its guard is lifted while Django empties the tables between tests."""
    migration = import_module("foia.audit.migrations.0002_append_only")
    flush = BaseDatabaseOperations.execute_sql_flush

    def unguarded_flush(operations, statements):
        flush(
            operations,
            [*migration.UNGUARD[connection.vendor], *statements, *migration.GUARD[connection.vendor]],
        )

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", unguarded_flush)
        yield
