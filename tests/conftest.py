import gc
import os
from pathlib import Path

import pytest
from django.test import Client
from hypothesis import settings as hypothesis_settings

from directive.folder import read_office
from directive.in_force import in_force
from foia.accounts.actions import create_user
from foia.accounts.models import Role
from foia.locations import asset_dir
from tests.support.cached_office import CachedOffice
from tests.support.cases import PASSWORD

pytest_plugins = [
    "tests.support.browser",
    "tests.support.database",
    "tests.support.services",
    "tests.support.dovecot",
    "tests.support.incoming_mail",
    "tests.support.sign_on",
    "tests.support.time_travel",
]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


DATABASE_FIXTURES = {"db", "django_db_setup", "live_server", "transactional_db"}
SLOW_FOLDERS = {"browser", "faults"}
SLOW_FIXTURES = {"chromium", "dovecot", "installation", "live_server", "redis_server", "worker"}


def pytest_addoption(parser):
    parser.addoption("--database-only", action="store_true", help="only tests that use the test database")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Tests of browsers, real processes and faults are left to `make test-slow`."""
    if config.getoption("database_only"):
        items[:] = filter(uses_database, items)
    for item in items:
        in_slow_folder = item.path.relative_to(Path(__file__).parent).parts[0] in SLOW_FOLDERS
        starts_processes = hasattr(item.module, "Installation")
        if in_slow_folder or starts_processes or SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")


def uses_database(item):
    return DATABASE_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("django_db")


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


@pytest.fixture(scope="session")
def cached_office(cascadia):
    return CachedOffice(cascadia)


@pytest.fixture(autouse=True)
def own_data_dir(settings, tmp_path_factory):
    settings.DATA_DIR = tmp_path_factory.mktemp("data")
    settings.MEDIA_ROOT = settings.DATA_DIR / "files"


@pytest.fixture
def office(db, cached_office):
    """The sample office, in the database."""
    cached_office.load()
    return in_force()


@pytest.fixture
def user_table(db, request):
    """The office goes in before any user, as only an empty database can take its cached rows."""
    if "office" in request.fixturenames:
        request.getfixturevalue("office")


@pytest.fixture
def officer(user_table):
    return create_user("officer", PASSWORD, Role.OFFICER, actor=None)


@pytest.fixture
def colleague(user_table):
    return create_user("colleague", PASSWORD, Role.OFFICER, actor=None)


@pytest.fixture
def supervisor(user_table):
    return create_user("supervisor", PASSWORD, Role.SUPERVISOR, actor=None)


@pytest.fixture
def admin(user_table):
    return create_user("admin", PASSWORD, Role.ADMIN, actor=None)


@pytest.fixture
def signed_in():
    """signed_in(user) is a test client of that user's own."""

    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in
