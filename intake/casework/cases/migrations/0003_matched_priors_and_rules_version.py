from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("cases", "0002_reading_beside_the_state"), ("priors", "0003_index_ends_at_production")]

    operations = [
        migrations.RenameModel("Reliance", "MatchedPrior"),
        migrations.AlterField(
            "matchedprior",
            "proposal",
            models.ForeignKey("cases.proposal", models.CASCADE, related_name="matches"),
        ),
        migrations.AlterField(
            "matchedprior",
            "prior",
            models.ForeignKey("priors.prior", models.SET_NULL, null=True, related_name="matches"),
        ),
        migrations.AddField(
            "proposal", "rules_version", models.PositiveSmallIntegerField(default=1), preserve_default=False
        ),
    ]
