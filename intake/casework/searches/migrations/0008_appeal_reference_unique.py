from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("searches", "0007_number_earlier_appeals")]

    operations = [migrations.AlterField("appeal", "reference", models.CharField(max_length=20, unique=True))]
