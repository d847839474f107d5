"""Give earlier appeals their numbers and today's names for their results. The sweeper counts their dates."""

from typing import Any

from django.db import migrations

RENAMED = {"failed": "affirmed", "dropped": "other", "succeeded": "reversed"}


def forwards(apps: Any, _: Any) -> None:
    closings = apps.get_model("searches", "Closing").objects.order_by("pk")
    for number, appeal in enumerate(apps.get_model("searches", "Appeal").objects.order_by("pk"), 1):
        appeal.reference = f"AP-{number:04}"
        appeal.result = RENAMED.get(appeal.result, appeal.result)
        if appeal.case_id and appeal.ended_on:
            its = closings.filter(case=appeal.case_id)
            appeal.last_closing = its.filter(closed_on__lt=appeal.ended_on).last() or its.first()
        appeal.save()


def backwards(apps: Any, _: Any) -> None:
    appeals = apps.get_model("searches", "Appeal").objects
    for old, new in (*RENAMED.items(), ("succeeded", "partly_reversed")):
        appeals.filter(result=new).update(result=old)


class Migration(migrations.Migration):
    dependencies = [("searches", "0006_appeal_clocks_and_sign_off")]

    operations = [migrations.RunPython(forwards, backwards)]
