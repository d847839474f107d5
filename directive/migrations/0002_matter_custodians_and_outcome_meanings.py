from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("directive", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="matter",
            name="default_custodians",
            field=models.ManyToManyField(
                blank=True,
                help_text="Assumed when a request names this matter and no custodian.",
                to="directive.custodian",
            ),
        ),
        migrations.AddField(
            model_name="office",
            name="outcome_meanings",
            field=models.JSONField(
                blank=True, default=dict, editable=False, verbose_name="meanings of outcomes"
            ),
        ),
    ]
