from typing import Any

from django.db import migrations

RESULTS = {"granted": "granted", "refused": "denied"}


def record_answers(apps: Any, schema_editor: Any) -> None:
    """Until now a waiver's answer was kept only in the fee estimate that gave it."""
    requests = apps.get_model("tracks", "SpecialRequest").objects
    estimates = apps.get_model("letters", "Letter").objects.filter(
        kind="fee_estimate", delivery__in=("document", "sent"), case__fee_waiver=True
    )
    for letter in estimates.select_related("case").order_by("pk"):
        if result := RESULTS.get(letter.details.get("waiver")):
            request, _ = requests.get_or_create(
                case=letter.case, kind="fee_waiver", defaults={"asked_on": letter.case.received_on}
            )
            last = request.determinations.order_by("pk").last()
            if last is None or last.result != result:
                request.determinations.create(
                    result=result,
                    decided_on=letter.dated,
                    reason=f"As our fee estimate of {letter.dateline} says.",
                    author_id=letter.author_id,
                )


class Migration(migrations.Migration):
    dependencies = [("tracks", "0001_initial"), ("letters", "0004_instalment")]

    operations = [migrations.RunPython(record_answers, migrations.RunPython.noop)]
