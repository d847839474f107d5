"""On a full disk reading works, and writing names the disk."""

import sqlite3

import psycopg
import pytest
from django.db import OperationalError, connection
from django.urls import reverse

from directive.clocks import PRESETS
from foia.disk import is_disk_full
from intake.casework.deadlines.actions import choose_law
from priors.actions import delete_prior
from priors.models import Prior
from tests.support.cases import PASSWORD, partial_case
from tests.support.pages import words


def out_of_room():
    """The error of the database in use. SQLite's is a real one."""
    if connection.vendor == "postgresql":
        raise psycopg.errors.DiskFull
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    database.execute("CREATE TABLE too_much (one)")


def refuse_writes(execute, sql, *arguments):
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        with connection.wrap_database_errors:
            out_of_room()
    return execute(sql, *arguments)


@pytest.fixture
def case(office, admin):
    """Its proposal and due date are behind, so showing it tries to write."""
    case = partial_case()
    delete_prior(Prior.objects.get(reference="P-001"), actor=admin)
    choose_law("uk", PRESETS["uk"].time_zone, actor=admin)
    return case


def test_pages_can_be_read_and_a_change_names_the_disk(case, officer, signed_in, client):
    desk = signed_in(officer)
    desk.raise_request_exception = client.raise_request_exception = False
    with connection.execute_wrapper(refuse_writes):
        for address in ("/", case.get_absolute_url()):
            assert case.reference in words(desk.get(address))
        for refused in (
            desk.post(reverse("add_note", args=[case.reference]), {"note-text": "Rang"}),
            client.post(reverse("login"), {"username": "officer", "password": PASSWORD}),
        ):
            assert (refused.status_code, "disk is full" in words(refused)) == (507, True)


def test_another_failure_is_not_blamed_on_the_disk():
    assert not is_disk_full(OperationalError("database is locked"))
