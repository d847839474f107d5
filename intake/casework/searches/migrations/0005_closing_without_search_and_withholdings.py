import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0011_tracking_numbers"),
        ("searches", "0004_earlier_history"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Withholding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("description", models.CharField(blank=True, max_length=300)),
                ("exemptions", models.JSONField()),
                ("pages_released", models.PositiveIntegerField(null=True)),
                ("pages_withheld", models.PositiveIntegerField(null=True)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="closing",
            name="address",
            field=models.TextField(blank=True, db_default=""),
        ),
        migrations.AddField(
            model_name="closing",
            name="explanation",
            field=models.TextField(blank=True, db_default=""),
        ),
        migrations.AlterField(
            model_name="closing",
            name="kind",
            field=models.CharField(
                choices=[
                    ("answered", "Answered"),
                    ("withdrawn", "Withdrawn by the requester"),
                    ("repeat", "A duplicate of an open request"),
                    ("not_described", "Not reasonably described"),
                    ("improper", "Not a proper request"),
                    ("not_agency_record", "Not an agency record"),
                    ("fees_unpaid", "Fees unpaid"),
                    ("no_reply", "No reply to our question"),
                    ("already_public", "Already public"),
                    ("neither_confirm_nor_deny", "Neither confirmed nor denied"),
                    ("other", "For another reason"),
                ],
                max_length=30,
            ),
        ),
        migrations.AddConstraint(
            model_name="closing",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind", "already_public"), ("address", ""), _connector="XOR"),
                name="only_public_has_an_address",
            ),
        ),
        migrations.AddField(
            model_name="withholding",
            name="case",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="withholdings", to="cases.case"
            ),
        ),
        migrations.AddField(
            model_name="withholding",
            name="file",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="withholding",
                to="searches.casefile",
            ),
        ),
        migrations.AddField(
            model_name="withholding",
            name="search",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="withholdings",
                to="searches.search",
            ),
        ),
        migrations.AddConstraint(
            model_name="withholding",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("file__isnull", False), ("search", None)),
                    models.Q(("file", None), models.Q(("description", ""), _negated=True)),
                    _connector="OR",
                ),
                name="withholding_has_file_or_description",
            ),
        ),
    ]
