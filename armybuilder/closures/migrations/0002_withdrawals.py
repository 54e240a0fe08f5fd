from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("closures", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="closure",
            name="kind",
            field=models.CharField(
                choices=[
                    ("user", "A user was erased"),
                    ("account", "A user's password, address or rights changed"),
                    ("player", "A player was erased"),
                    ("merged", "A guest became part of the heir, a player"),
                    ("recovery", "A player's recovery link was replaced or revoked"),
                    ("browser", "A browser stopped acting as the heir, a player"),
                    ("session", "A session in the admin ended"),
                    ("link", "A share link was revoked"),
                    (
                        "withdrawn",
                        "An event's lists, one of them, or a judge's link was taken back",
                    ),
                    ("binned", "A list went to the bin"),
                    ("deleted", "A list or event was deleted for good"),
                    ("moved", "A list or event went to the heir, a player"),
                    ("copied", "A disconnected browser kept the heir, a copy of its list or event"),
                    ("restored", "The site went back to a backup, which was made at this time"),
                ],
                max_length=10,
            ),
        ),
    ]
