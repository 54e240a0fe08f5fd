from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_editors_and_release_notes"), ("lists", "0002_battle")]

    operations = [
        migrations.AddField("armylist", "waived", models.PositiveIntegerField(default=0)),
        migrations.AddField("armylist", "own_lines", models.PositiveIntegerField(default=0)),
        migrations.AddField(
            "armylist",
            "release",
            models.ForeignKey("games.release", models.PROTECT, null=True, related_name="lists"),
        ),
    ]
