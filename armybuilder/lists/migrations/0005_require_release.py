from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lists", "0004_note_releases")]

    operations = [
        migrations.AlterField(
            "armylist",
            "release",
            models.ForeignKey("games.release", models.PROTECT, related_name="lists"),
        ),
    ]
