from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("retention", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="erasure",
            name="names_kept",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
