from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("imports", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="logimport",
            name="corrections",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="logimport",
            name="file_digest",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="logimport",
            name="layout",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="logrow",
            name="closed",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="logrow",
            name="is_erased",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="logrow",
            name="location",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="logrow",
            name="outcome",
            field=models.CharField(blank=True, max_length=100),
        ),
    ]
