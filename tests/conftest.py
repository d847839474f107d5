import gc
import os
from importlib import import_module
from pathlib import Path

import pytest
from django.db import connection
from django.db.backends.base.operations import BaseDatabaseOperations
from django.test import Client
from hypothesis import settings as hypothesis_settings

from directive.folder import read_office
from directive.in_force import in_force
from foia.accounts.actions import create_user
from foia.accounts.models import Role
from foia.locations import asset_dir
from intake.office.setup.loading import load_office
from tests.support.cases import PASSWORD

pytest_plugins = ["tests.support.browser", "tests.support.services", "tests.support.time_travel"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # What is imported stays, so no later collection need look at it.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI nothing may be skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is not beside the checkout")
    return folder


@pytest.fixture(scope="session")
def cascadia():
    return read_office(asset_dir("fixtures") / "offices" / "cascadia")


@pytest.fixture(scope="session")
def marlowe():
    return read_office(asset_dir("fixtures") / "offices" / "marlowe")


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


@pytest.fixture(autouse=True)
def own_data_dir(settings, tmp_path_factory):
    settings.DATA_DIR = tmp_path_factory.mktemp("data")
    settings.MEDIA_ROOT = settings.DATA_DIR / "files"


@pytest.fixture
def office(db, cascadia):
    """The sample office, in the database."""
    load_office(cascadia)
    return in_force()


@pytest.fixture
def officer(db):
    return create_user("officer", PASSWORD, Role.OFFICER, actor=None)


@pytest.fixture
def colleague(db):
    return create_user("colleague", PASSWORD, Role.OFFICER, actor=None)


@pytest.fixture
def supervisor(db):
    return create_user("supervisor", PASSWORD, Role.SUPERVISOR, actor=None)


@pytest.fixture
def admin(db):
    return create_user("admin", PASSWORD, Role.ADMIN, actor=None)


@pytest.fixture
def signed_in():
    """signed_in(user) is a test client of that user's own."""

    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in
