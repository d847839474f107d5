from django.conf import settings
from django.db import migrations, models

import priors.endings


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0010_asked_before"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Numbering",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("pattern", models.CharField(max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name="SeriesCounter",
            fields=[
                ("series", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("next_number", models.PositiveIntegerField()),
            ],
        ),
        migrations.AlterField(
            model_name="case",
            name="reference",
            field=models.CharField(max_length=40, unique=True),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(priors.endings.Ending("reference"), name="case_own_reference_ending"),
        ),
        migrations.AddConstraint(
            model_name="numbering",
            constraint=models.CheckConstraint(condition=models.Q(("id", 1)), name="one_numbering"),
        ),
    ]
