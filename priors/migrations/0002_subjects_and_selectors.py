from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("priors", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Subject",
            fields=[
                ("digest", models.CharField(max_length=25, primary_key=True, serialize=False)),
                ("name", models.TextField()),
                ("matter", models.CharField(blank=True, max_length=200)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="prior",
            name="prior_has_matters",
        ),
        migrations.RemoveIndex(
            model_name="coverage",
            name="coverage_lookup",
        ),
        migrations.AddField(
            model_name="coverage",
            name="selector",
            field=models.CharField(default="", max_length=25),
        ),
        migrations.AddField(
            model_name="prior",
            name="complete",
            field=models.BooleanField(
                default=False, verbose_name="its documents are the whole and finished record"
            ),
        ),
        migrations.AddField(
            model_name="prior",
            name="documents",
            field=models.JSONField(blank=True, default=list, verbose_name="document numbers"),
        ),
        migrations.AddField(
            model_name="prior",
            name="keywords",
            field=models.JSONField(blank=True, default=list, verbose_name="search terms"),
        ),
        migrations.AddField(
            model_name="prior",
            name="people",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="prior",
            name="subjects",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AlterField(
            model_name="prior",
            name="matters",
            field=models.JSONField(blank=True),
        ),
        migrations.AlterField(
            model_name="prior",
            name="subject",
            field=models.TextField(blank=True, verbose_name="title"),
        ),
        migrations.AddIndex(
            model_name="coverage",
            index=models.Index(
                fields=[
                    "matter",
                    "selector",
                    "topic",
                    "custodian",
                    "record_type",
                    "last_day",
                    "first_day",
                    "prior",
                ],
                name="coverage_lookup",
            ),
        ),
        migrations.AddIndex(
            model_name="coverage",
            index=models.Index(
                condition=models.Q(("selector", ""), _negated=True),
                fields=["selector"],
                name="coverage_by_selector",
            ),
        ),
        migrations.AddConstraint(
            model_name="prior",
            constraint=models.CheckConstraint(
                condition=models.Q(("matters", []), ("subjects", []), _negated=True),
                name="prior_has_matter_or_subject",
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="priors",
            field=models.ManyToManyField(related_name="listed_subjects", to="priors.prior"),
        ),
    ]
