from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("priors", "0003_index_ends_at_production"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChangedPart",
            fields=[
                ("part", models.IntegerField(primary_key=True, serialize=False)),
                ("version", models.PositiveBigIntegerField()),
            ],
        ),
    ]
