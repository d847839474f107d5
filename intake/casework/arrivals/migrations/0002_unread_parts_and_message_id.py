from typing import Any

from django.db import migrations, models

# How 0.1.0's notes began, where they told of a part that was not read.
UNREAD = ("Kept, but not read", "These pages are pictures", "The request seems to be in the attachment")


def move_notes(apps: Any, schema_editor: Any) -> None:
    for file in apps.get_model("arrivals", "ArrivedFile").objects.filter(is_attachment=False).iterator():
        file.unread = [note for note in file.notes if note.startswith(UNREAD) or "only one was read" in note]
        if file.unread:
            file.notes = [note for note in file.notes if note not in file.unread]
            file.save(update_fields=["notes", "unread"])


class Migration(migrations.Migration):
    dependencies = [("arrivals", "0001_initial")]

    operations = [
        migrations.AddField("arrivedfile", "unread", models.JSONField(default=list)),
        migrations.AddField(
            "arrivedfile", "message_id", models.CharField(blank=True, db_index=True, max_length=250)
        ),
        migrations.RunPython(move_notes, migrations.RunPython.noop),
    ]
