from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def end_at_production(apps: Any, schema_editor: Any) -> None:
    """No search covers a day after its records were produced."""
    rows, priors = (
        apps.get_model("priors", "Coverage").objects,
        apps.get_model("priors", "Prior")._base_manager,
    )
    rows.filter(first_day__gt=F("prior__production__produced_on")).delete()
    produced_on = priors.filter(pk=OuterRef("prior_id")).values("production__produced_on")
    rows.filter(last_day__gt=F("prior__production__produced_on")).update(last_day=Subquery(produced_on))


class Migration(migrations.Migration):
    dependencies = [("priors", "0002_subjects_and_selectors")]

    operations = [migrations.RunPython(end_at_production, migrations.RunPython.noop)]
