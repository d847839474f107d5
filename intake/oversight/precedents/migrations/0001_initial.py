import uuid
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

ADD_FULL_TEXT = {
    "sqlite": [
        "CREATE VIRTUAL TABLE precedents_fulltext USING fts5(words, content=precedents_entry, content_rowid=id, tokenize=ascii, detail=column, columnsize=0)",
        "CREATE TRIGGER precedents_entry_added AFTER INSERT ON precedents_entry BEGIN INSERT INTO precedents_fulltext (rowid, words) VALUES (new.id, new.words); END",
        "CREATE TRIGGER precedents_entry_dropped AFTER DELETE ON precedents_entry BEGIN INSERT INTO precedents_fulltext (precedents_fulltext, rowid, words) VALUES ('delete', old.id, old.words); END",
    ],
    "postgresql": [
        "ALTER TABLE precedents_entry ADD fulltext tsvector GENERATED ALWAYS AS (array_to_tsvector(string_to_array(words, ' '))) STORED",
        "CREATE INDEX precedents_fulltext ON precedents_entry USING gin (fulltext) WITH (fastupdate = off)",
    ],
}


def add_full_text(apps: Any, editor: Any) -> None:
    for statement in ADD_FULL_TEXT[editor.connection.vendor]:
        editor.execute(statement)


def remove_full_text(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "sqlite":
        editor.execute("DROP TABLE precedents_fulltext")


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("cases", "0001_initial"),
        ("priors", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Backlog",
            fields=[
                (
                    "batch",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="priors.batch",
                    ),
                ),
                ("last_prior", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Word",
            fields=[
                ("root", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("entries", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Progress",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("event", models.PositiveBigIntegerField(default=0)),
                ("written", models.PositiveBigIntegerField(default=0)),
                ("dropped", models.PositiveBigIntegerField(default=0)),
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("edition", models.UUIDField(default=uuid.uuid4)),
                ("model_sample", models.BinaryField(default=b"")),
                ("recipe", models.CharField(blank=True, max_length=64)),
            ],
            options={
                "verbose_name_plural": "progress",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_index_progress")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("request", "Requests"),
                            ("reason", "Reasons for decisions"),
                            ("prior", "Priors"),
                        ],
                        max_length=10,
                    ),
                ),
                ("day", models.DateField()),
                ("outcome", models.CharField(blank=True, max_length=20)),
                ("serial", models.PositiveBigIntegerField(null=True)),
                ("vector", models.BinaryField(null=True)),
                ("words", models.TextField()),
                ("wording", models.TextField()),
                ("gist", models.JSONField()),
                (
                    "case",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cases.case",
                    ),
                ),
                (
                    "prior",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="priors.prior",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "indexes": [
                    models.Index(
                        condition=models.Q(("serial__isnull", False)),
                        fields=["serial"],
                        name="entry_embedded",
                    ),
                    models.Index(condition=models.Q(("serial", None)), fields=["id"], name="entry_to_embed"),
                ],
            },
        ),
        migrations.RunPython(add_full_text, remove_full_text),
    ]
