from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("cases", "0006_share_snapshots")]

    operations = [
        migrations.RemoveField("matchedprior", "snapshot"),
        migrations.AlterField(
            "matchedprior",
            "prior_snapshot",
            models.ForeignKey("cases.PriorSnapshot", models.PROTECT, related_name="+", db_index=False),
        ),
    ]
