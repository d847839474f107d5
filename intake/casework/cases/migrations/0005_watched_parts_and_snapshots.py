from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("cases", "0004_more_kinds_of_decision"), ("priors", "0001_initial")]

    operations = [
        migrations.RemoveIndex("case", "case_queue"),
        migrations.AddField("case", "checked_log_version", models.PositiveBigIntegerField(default=0)),
        migrations.AddIndex(
            "case",
            models.Index(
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
                    "checked_log_version",
                    "proposal",
                ],
                name="case_queue",
            ),
        ),
        migrations.CreateModel(
            "WatchedPart",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "case",
                    models.ForeignKey(
                        "cases.Case", models.CASCADE, related_name="watched_parts", db_index=False
                    ),
                ),
                ("part", models.IntegerField()),
            ],
            {"indexes": [models.Index(fields=["case", "part"], name="watched_part_of_case")]},
        ),
        migrations.CreateModel(
            "PriorSnapshot",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "prior",
                    models.ForeignKey("priors.Prior", models.SET_NULL, null=True, related_name="snapshots"),
                ),
                ("content", models.JSONField()),
            ],
        ),
        migrations.AddField(
            "matchedprior",
            "prior_snapshot",
            models.ForeignKey(
                "cases.PriorSnapshot", models.PROTECT, null=True, related_name="+", db_index=False
            ),
        ),
    ]
