from importlib import import_module

import pytest
from django.db import DatabaseError, connection, transaction

from foia.audit import head
from foia.audit.actions import erase_details, record
from foia.audit.models import Detail, Event
from foia.audit.verification import faults
from foia.cli import main

guard = import_module("foia.audit.migrations.0002_append_only")


@pytest.fixture
def trail(db, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        for number in range(1, 6):
            record("case.noted", f"case:{number % 2}", f"Note {number}", actor=None, after={"name": "Quill"})


def behind_the_guard(*statements):
    with connection.cursor() as cursor:
        connection.check_constraints()  # PostgreSQL alters no table while checks are pending.
        for statement in (*guard.UNGUARD[connection.vendor], *statements):
            cursor.execute(statement)


def removal(number):
    return (
        f"DELETE FROM audit_detail WHERE event_id = {number}",
        f"DELETE FROM audit_event WHERE number = {number}",
    )


def test_an_untouched_trail_verifies(trail, capsys):
    assert main(["audit", "verify"]) == 0
    assert "whole: 5 events" in capsys.readouterr().out


@pytest.mark.parametrize("statement", ["UPDATE audit_event SET action = 'x'", "DELETE FROM audit_event"])
def test_the_database_refuses_to_change_an_event(trail, statement):
    with pytest.raises(DatabaseError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)


@pytest.mark.parametrize(
    ("statements", "finding"),
    [
        (["UPDATE audit_event SET actor_name = 'someone' WHERE number = 2"], "Event 2 was changed."),
        (
            ["UPDATE audit_detail SET content = '{}' WHERE event_id = 3"],
            "The details of event 3 were changed.",
        ),
        (["DELETE FROM audit_detail WHERE event_id = 3"], "The details of event 3 were removed"),
        (removal(1), "Event 1 is missing."),
        (removal(3), "Event 3 is missing."),
        ([*removal(5), *removal(4)], "Events 4 to 5 are missing."),
    ],
)
def test_verify_finds_tampering(trail, capsys, statements, finding):
    behind_the_guard(*statements)
    assert main(["audit", "verify"]) == 1
    assert finding in capsys.readouterr().out


def test_new_events_do_not_hide_a_cut_end(trail, django_capture_on_commit_callbacks):
    behind_the_guard(*removal(5))
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(3):
            record("case.noted", "case:1", "Later", actor=None)
    assert list(faults()) == [f"Event 5 is not the one that {head.path()} recorded."]


def test_a_deleted_head_is_not_made_again_until_somebody_says_so(
    trail, django_capture_on_commit_callbacks, capsys
):
    behind_the_guard(*removal(5))
    head.path().unlink()
    with django_capture_on_commit_callbacks(execute=True):
        record("case.noted", "case:1", "Later", actor=None)
    assert main(["audit", "verify"]) == 1
    assert "audit-head is missing" in capsys.readouterr().out

    with django_capture_on_commit_callbacks(execute=True):
        main(["audit", "new-head"])
    assert main(["audit", "verify"]) == 0
    assert "The head was lost before event 6" in capsys.readouterr().out.splitlines()[-1]
    assert main(["audit", "new-head"]) != 0


def test_erasure_forgets_the_details_and_keeps_the_chain(trail):
    assert erase_details("case:1", actor=None) == 3
    assert Detail.objects.filter(content__contains="Quill").count() == 2
    assert "erased" in Event.objects.get(number=1).details["summary"]
    assert list(faults()) == []
