import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0009_proposal_held_back"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="decision",
            name="decision_fits_its_kind",
        ),
        migrations.AddField(
            model_name="decision",
            name="joins",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="joined_by",
                to="cases.case",
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="kind",
            field=models.CharField(
                choices=[
                    ("confirm", "Confirmed"),
                    ("override", "Overridden"),
                    ("as_written", "Searched as written"),
                    ("from_prior", "Answered from an earlier request"),
                    ("together", "Worked together"),
                    ("clarify", "Asked the requester"),
                    ("refer", "Referred"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("disposition__in", ["DUPLICATE", "PARTIAL", "NO_REUSE_PRIOR", "DISTINCT"]),
                        ("kind__in", ["confirm", "override", "as_written", "from_prior"]),
                        ("proposal__isnull", False),
                    ),
                    models.Q(("disposition", ""), ("kind__in", ["clarify", "refer"])),
                    models.Q(("disposition", ""), ("joins__isnull", False), ("kind", "together")),
                    _connector="OR",
                ),
                name="decision_fits_its_kind",
            ),
        ),
    ]
