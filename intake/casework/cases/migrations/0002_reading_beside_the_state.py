from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.db.models import Case, F, Q, Value, When

STOPPED = ("paused", "taken as withdrawn")
WAITING = (*STOPPED, "waiting", "extended, waiting")


def fill_in(apps: Any, schema_editor: Any) -> None:
    # One statement: PostgreSQL will not alter a table whose rows were updated twice in the transaction.
    apps.get_model("cases", "Case").objects.using(schema_editor.connection.alias).filter(
        Q(state="reading") | Q(clock_note__in=WAITING)
    ).update(
        clock_is_stopped=Q(clock_note__in=STOPPED),
        clock_is_waiting=Q(clock_note__in=WAITING),
        is_being_read=Q(state="reading"),
        state=Case(
            When(~Q(state="reading"), then=F("state")),
            When(decision__isnull=False, then=Value("with_requester")),
            When(proposal__isnull=False, then=Value("proposed")),
            default=Value("unread"),
        ),
    )


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="case",
            name="case_state_known",
        ),
        migrations.RemoveIndex(
            model_name="case",
            name="case_queue",
        ),
        migrations.AddField(
            model_name="case",
            name="clock_is_stopped",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="case",
            name="clock_is_waiting",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="case",
            name="is_being_read",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                fields=[
                    "state",
                    "due_on",
                    "received_on",
                    "number",
                    "clock_is_stopped",
                    "clock_is_waiting",
                    "is_being_read",
                    "counted_by",
                    "checked_against",
                    "proposal",
                ],
                name="case_queue",
            ),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                condition=models.Q(("is_being_read", True)), fields=["number"], name="case_being_read"
            ),
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "state__in",
                        [
                            "unread",
                            "proposed",
                            "with_requester",
                            "with_supervisor",
                            "decided",
                            "referred",
                            "closed",
                        ],
                    )
                ),
                name="case_state_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("is_being_read", False),
                    ("state__in", ("unread", "proposed", "with_requester")),
                    _connector="OR",
                ),
                name="only_undecided_case_is_read",
            ),
        ),
    ]
