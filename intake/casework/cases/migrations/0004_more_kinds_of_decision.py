from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0003_matched_priors_and_rules_version"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="decision",
            name="decision_fits_its_kind",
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
                    _connector="OR",
                ),
                name="decision_fits_its_kind",
            ),
        ),
    ]
