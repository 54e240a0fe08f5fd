import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """What was marked as not owned becomes a holding of 0."""

    dependencies = [("lists", "0013_kind_of_edit")]

    operations = [
        migrations.RenameModel("Exclusion", "Holding"),
        migrations.AddField("holding", "count", models.PositiveSmallIntegerField(default=0)),
        migrations.AlterField(
            "holding",
            "player",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="collection",
                to="lists.player",
            ),
        ),
    ]
