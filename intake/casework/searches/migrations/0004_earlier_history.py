"""Carry what 0.1.0 knew of releases, exports, recalls and spare files into the gate's tables."""

import json
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import migrations


def disclosures(apps: Any, _: Any) -> None:
    disclosure_model, file_model = (
        apps.get_model("searches", name) for name in ("Disclosure", "DisclosedFile")
    )
    released = apps.get_model("searches", "ReleasedFile").objects

    def disclose(checksums: set[str], **facts: Any) -> None:
        made = disclosure_model.objects.create(**facts)
        file_model.objects.bulk_create((file_model(disclosure=made, checksum=one) for one in checksums), 1000)

    for one in apps.get_model("searches", "Release").objects.all():
        facts = {"case_id": one.case_id, "author_id": one.author_id, "at": one.created_at}
        checksums = set(released.filter(release=one).values_list("checksum", flat=True))
        disclose(checksums, channel="release", recipient=one.recipient, release=one, **facts)
    exports = apps.get_model("audit", "Detail").objects.filter(event__action="case.record_exported")
    for detail in exports.select_related("event"):
        event, listed = detail.event, json.loads(detail.content)["after"]["checksums"]
        files = released.filter(release__case__reference=event.subject.removeprefix("case:"))
        if sent := [row for row in files.values_list("release__case", "checksum") if row[1] in listed]:
            facts = {"case_id": sent[0][0], "author_id": event.actor_id, "at": event.at}
            disclose({checksum for _, checksum in sent}, channel="record", **facts)


def spared_files(apps: Any, _: Any) -> None:
    """Those of a production that was recalled for one withdrawn file, and never as a whole."""
    recalls = apps.get_model("audit", "Event").objects.filter(action="prior.recalled")
    recalled = {subject.removeprefix("prior:") for subject in recalls.values_list("subject", flat=True)}
    productions = apps.get_model("priors", "Production").objects.filter(files__withdrawal__isnull=False)
    for production in productions.distinct():
        if recalled.isdisjoint(production.priors.values_list("reference", flat=True)):
            production.files.update(is_spared=True)


def unclaimed_files(apps: Any, _: Any) -> None:
    """The sweeper then deletes any that no row names. A database with no case may not be this folder's own."""
    if apps.get_model("cases", "Case").objects.exists():
        (folder := Path(settings.DATA_DIR, "unclaimed")).mkdir(exist_ok=True)
        for path in Path(settings.MEDIA_ROOT).glob("??/*"):
            (folder / path.name).touch()


class Migration(migrations.Migration):
    dependencies = [("searches", "0003_gate"), ("audit", "0002_append_only")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (disclosures, spared_files, unclaimed_files)
    ]
