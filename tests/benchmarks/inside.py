"""Jobs that several benchmarks run inside a desk's process."""

from dataclasses import replace
from functools import cache

from django.db import connection
from django.test import Client

from directive.folder import read_office
from foia.accounts.actions import create_user
from foia.accounts.models import Role, User
from intake.office.setup.loading import load_office
from tests.benchmarks import made_up
from tests.support.cases import PASSWORD


def open_office(matters=0, priors=()):
    """The sample office with so many more matters and these further priors, and a user called admin."""
    sample = read_office(made_up.SAMPLE)
    load_office(replace(sample, policy=made_up.policy(matters), priors=[*sample.priors, *priors]))
    create_user("admin", PASSWORD, Role.ADMIN, actor=None)


def admin():
    return User.objects.get(username="admin")


@cache
def browser():
    client = Client(SERVER_NAME="localhost")
    client.force_login(admin())
    return client


def get(address, query=None):
    response = browser().get(address, query)
    assert response.status_code == 200, f"{address} answered {response.status_code}"
    return response.content


def settle():
    """What each database does by itself soon after many writes."""
    with connection.cursor() as cursor:
        cursor.execute(
            "VACUUM ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)"
        )
