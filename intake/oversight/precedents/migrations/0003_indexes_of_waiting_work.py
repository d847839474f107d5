from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0011_tracking_numbers"),
        ("imports", "0002_keep_every_row"),
        ("precedents", "0002_index_all_history"),
        ("priors", "0005_reference_lowered"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="entry",
            name="entry_orphaned",
        ),
        migrations.RemoveIndex(
            model_name="entry",
            name="case_entry_to_compare",
        ),
        migrations.RemoveIndex(
            model_name="entry",
            name="row_entry_to_compare",
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("case", None), ("prior", None), ("row", None)),
                fields=["case", "prior", "row"],
                name="entry_orphaned",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("is_compared", False), ("is_request", True), ("row", None)),
                fields=["row", "id", "case"],
                name="case_entry_to_compare",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("is_compared", False), ("is_request", True), ("case", None)),
                fields=["case", "id", "row"],
                name="row_entry_to_compare",
            ),
        ),
    ]
