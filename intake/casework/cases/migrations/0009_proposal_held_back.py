from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0008_requesters_answers"),
    ]

    operations = [
        migrations.AddField(
            model_name="proposal",
            name="held_back",
            field=models.ManyToManyField(related_name="+", to="cases.priorsnapshot"),
        ),
    ]
