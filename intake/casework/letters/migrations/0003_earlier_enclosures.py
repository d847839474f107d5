"""Carry the enclosures that 0.1.0 emailed into the record of who received what."""

from typing import Any

from django.db import migrations


def enclosures(apps: Any, _: Any) -> None:
    letters = apps.get_model("letters", "Letter").objects.filter(delivery__in=["sending", "sent", "unknown"])
    for letter in letters.exclude(enclosures=[]):
        disclosure = apps.get_model("searches", "Disclosure").objects.create(
            case_id=letter.case_id,
            channel="letter",
            recipient=", ".join(filter(None, (letter.addressee.partition("\n")[0], letter.email))),
            author_id=letter.author_id,
            at=letter.created_at,
        )
        letters.filter(pk=letter.pk).update(disclosure=disclosure)
        for checksum in {one["checksum"] for one in letter.enclosures}:
            disclosure.files.create(checksum=checksum)


class Migration(migrations.Migration):
    dependencies = [("letters", "0002_disclosure")]

    operations = [migrations.RunPython(enclosures, migrations.RunPython.noop)]
