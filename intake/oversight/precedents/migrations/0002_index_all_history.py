"""The index is derived, so its tables are made anew, and the worker fills them."""

import uuid
from importlib import import_module

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

first = import_module("intake.oversight.precedents.migrations.0001_initial")


class Migration(migrations.Migration):
    dependencies = [
        ("precedents", "0001_initial"),
        ("cases", "0009_proposal_held_back"),
        ("imports", "0002_keep_every_row"),
        ("priors", "0005_reference_lowered"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RunPython(first.remove_full_text, first.add_full_text),
        migrations.DeleteModel("Backlog"),
        migrations.DeleteModel("Word"),
        migrations.DeleteModel("Progress"),
        migrations.DeleteModel("Entry"),
        migrations.CreateModel(
            name="Backlog",
            fields=[
                ("subject", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("last_done", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Word",
            fields=[
                ("term", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("entries", models.IntegerField()),
                ("requests", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="IndexState",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("event", models.PositiveBigIntegerField(default=0)),
                ("written", models.PositiveBigIntegerField(default=0)),
                ("dropped", models.PositiveBigIntegerField(default=0)),
                ("requests", models.PositiveBigIntegerField(default=0)),
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("edition", models.UUIDField(default=uuid.uuid4)),
                ("model_sample", models.BinaryField(default=b"")),
                ("code_version", models.CharField(blank=True, max_length=64)),
                ("has_new_history", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_index_state")
                ],
            },
        ),
        migrations.CreateModel(
            name="Repeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.FloatField()),
                (
                    "case",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="likely_repeats",
                        to="cases.case",
                    ),
                ),
                (
                    "earlier_case",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cases.case",
                    ),
                ),
                (
                    "earlier_row",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="imports.logrow",
                    ),
                ),
                (
                    "row",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="imports.logrow",
                    ),
                ),
            ],
            options={
                "abstract": False,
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
                ("embedded", models.JSONField()),
                ("is_request", models.BooleanField(default=False)),
                ("is_compared", models.BooleanField(default=False)),
                ("requester", models.CharField(blank=True, max_length=200)),
                ("email", models.CharField(blank=True, max_length=254)),
                ("request_terms", models.TextField(blank=True)),
                ("request_vector", models.BinaryField(null=True)),
                ("request_text", models.TextField(blank=True)),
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
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="priors.prior",
                    ),
                ),
                (
                    "row",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="imports.logrow",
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
                    models.Index(
                        condition=models.Q(("case", None), ("prior", None), ("row", None)),
                        fields=["id"],
                        name="entry_orphaned",
                    ),
                    models.Index(
                        condition=models.Q(("is_compared", False), ("is_request", True), ("row", None)),
                        fields=["id"],
                        name="case_entry_to_compare",
                    ),
                    models.Index(
                        condition=models.Q(("is_compared", False), ("is_request", True), ("case", None)),
                        fields=["id"],
                        name="row_entry_to_compare",
                    ),
                    models.Index(fields=["requester", "day"], name="entry_by_requester"),
                    models.Index(fields=["email", "day"], name="entry_by_email"),
                ],
            },
        ),
        migrations.CreateModel(
            name="NotTheSame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="cases.case"
                    ),
                ),
                (
                    "earlier_case",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cases.case",
                    ),
                ),
                (
                    "earlier_row",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="imports.logrow",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("case", "earlier_case"), name="not_the_same_case_once"),
                    models.UniqueConstraint(fields=("case", "earlier_row"), name="not_the_same_row_once"),
                ],
            },
        ),
        migrations.RunPython(first.add_full_text, first.remove_full_text),
    ]
