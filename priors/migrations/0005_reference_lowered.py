import django.db.models.functions.text
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("priors", "0004_changed_parts"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="prior",
            index=models.Index(
                django.db.models.functions.text.Lower("reference"), name="prior_reference_lowered"
            ),
        ),
    ]
