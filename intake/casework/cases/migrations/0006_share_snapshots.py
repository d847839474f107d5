from typing import Any

from django.db import migrations


def share(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    matches = apps.get_model("cases", "MatchedPrior").objects.using(database)
    snapshots = apps.get_model("cases", "PriorSnapshot").objects.using(database)
    for prior in list(matches.order_by("prior").values_list("prior", flat=True).distinct()):
        alike: dict[str, tuple[Any, list[int]]] = {}
        for pk, content in list(matches.filter(prior=prior).values_list("pk", "snapshot")):
            alike.setdefault(repr(content), (content, []))[1].append(pk)
        for content, pks in alike.values():
            shared = snapshots.create(prior_id=prior, content=content)
            for start in range(0, len(pks), 500):
                matches.filter(pk__in=pks[start : start + 500]).update(prior_snapshot=shared)


class Migration(migrations.Migration):
    """Apart from its neighbours, as PostgreSQL will not alter a table that has checks pending."""

    dependencies = [("cases", "0005_watched_parts_and_snapshots")]

    operations = [migrations.RunPython(share, migrations.RunPython.noop)]
