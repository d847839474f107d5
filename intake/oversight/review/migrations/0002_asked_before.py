from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="sampling",
            name="second_person_for_answers",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="review",
            name="cause",
            field=models.CharField(
                choices=[
                    ("override", "Override"),
                    ("contested", "Contested"),
                    ("from_prior", "Answered from an earlier request"),
                    ("drawn", "Drawn at random"),
                    ("repeated", "Confirmed after being sent back"),
                ],
                db_index=True,
                max_length=10,
            ),
        ),
    ]
