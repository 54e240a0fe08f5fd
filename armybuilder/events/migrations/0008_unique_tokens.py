from django.db import migrations, models

import armybuilder.lists.models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0007_own_tokens"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="receipt",
            field=models.CharField(
                default=armybuilder.lists.models.new_token, max_length=12, unique=True
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="token",
            field=models.CharField(
                default=armybuilder.lists.models.new_token, max_length=12, unique=True
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="code",
            field=models.CharField(
                default=armybuilder.lists.models.new_token, max_length=12, unique=True
            ),
        ),
    ]
