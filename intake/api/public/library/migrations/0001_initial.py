import uuid
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

ADD_FULL_TEXT = {
    "sqlite": [
        "CREATE VIRTUAL TABLE library_fulltext USING fts5(words, content=library_publishedpage, content_rowid=id, tokenize=ascii, detail=column, columnsize=0)",
        "CREATE TRIGGER library_page_added AFTER INSERT ON library_publishedpage BEGIN INSERT INTO library_fulltext (rowid, words) VALUES (new.id, new.words); END",
        "CREATE TRIGGER library_page_dropped AFTER DELETE ON library_publishedpage BEGIN INSERT INTO library_fulltext (library_fulltext, rowid, words) VALUES ('delete', old.id, old.words); END",
    ],
    "postgresql": [
        "ALTER TABLE library_publishedpage ADD fulltext tsvector GENERATED ALWAYS AS (array_to_tsvector(string_to_array(words, ' '))) STORED",
        "CREATE INDEX library_fulltext ON library_publishedpage USING gin (fulltext) WITH (fastupdate = off)",
    ],
}


def add_full_text(apps: Any, editor: Any) -> None:
    for statement in ADD_FULL_TEXT[editor.connection.vendor]:
        editor.execute(statement)


def remove_full_text(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "sqlite":
        editor.execute("DROP TRIGGER library_page_added")
        editor.execute("DROP TRIGGER library_page_dropped")
        editor.execute("DROP TABLE library_fulltext")


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("cases", "0011_tracking_numbers"),
        ("priors", "0005_reference_lowered"),
        ("searches", "0005_closing_without_search_and_withholdings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="LibraryIndex",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("edition", models.UUIDField(default=uuid.uuid4)),
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("dropped", models.PositiveBigIntegerField(default=0)),
                ("model_sample", models.BinaryField(default=b"")),
                ("code_version", models.CharField(blank=True, max_length=64)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_library_index")
                ],
            },
        ),
        migrations.CreateModel(
            name="LogSummary",
            fields=[
                (
                    "case",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="log_summary",
                        serialize=False,
                        to="cases.case",
                    ),
                ),
                ("text", models.TextField()),
                ("approved_at", models.DateTimeField(auto_now=True)),
                (
                    "approved_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log summaries",
            },
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("published_at", models.DateTimeField()),
                ("updated_at", models.DateTimeField()),
                ("is_taken_down", models.BooleanField(default=False)),
                ("covers_from", models.DateField(null=True)),
                ("covers_to", models.DateField(null=True)),
                ("title", models.CharField(max_length=200)),
                ("description", models.TextField()),
                ("leaves_out", models.TextField(blank=True)),
                ("is_indexed", models.BooleanField(default=False)),
                ("serial", models.PositiveBigIntegerField(null=True)),
                ("vector", models.BinaryField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "production",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="publication",
                        to="priors.production",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PublicationTerm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("term", models.CharField(max_length=81)),
                (
                    "publication",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="terms",
                        to="library.publication",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PublishedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("checksum", models.CharField(db_index=True, max_length=64)),
                ("size", models.PositiveBigIntegerField()),
                ("is_read", models.BooleanField(default=False)),
                (
                    "publication",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="library.publication",
                    ),
                ),
                (
                    "source",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="searches.productionfile",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="PublishedPage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(null=True)),
                ("words", models.TextField()),
                ("text", models.TextField()),
                (
                    "file",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="library.publishedfile",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="publication",
            index=models.Index(fields=["published_at", "id"], name="publication_by_date"),
        ),
        migrations.AddIndex(
            model_name="publication",
            index=models.Index(
                condition=models.Q(("is_indexed", False)), fields=["id"], name="publication_to_index"
            ),
        ),
        migrations.AddIndex(
            model_name="publication",
            index=models.Index(
                condition=models.Q(("serial__isnull", False)), fields=["serial"], name="publication_embedded"
            ),
        ),
        migrations.AddConstraint(
            model_name="publication",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("covers_from", None), ("covers_to", None)),
                    models.Q(
                        ("covers_from__isnull", False),
                        ("covers_from__lte", models.F("covers_to")),
                        ("covers_to__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="publication_covers_a_period",
            ),
        ),
        migrations.AddIndex(
            model_name="publicationterm",
            index=models.Index(fields=["term", "publication"], name="publications_by_term"),
        ),
        migrations.AddIndex(
            model_name="publishedfile",
            index=models.Index(
                condition=models.Q(("is_read", False)), fields=["id"], name="published_file_to_read"
            ),
        ),
        migrations.RunPython(add_full_text, remove_full_text),
    ]
