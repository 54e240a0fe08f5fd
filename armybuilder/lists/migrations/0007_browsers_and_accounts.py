from typing import Any

from django.conf import settings
from django.db import migrations, models


def keep_cookies(apps: Any, editor: Any) -> None:
    editor.execute(
        "INSERT INTO lists_browser (secret_hash, player_id) SELECT secret_hash, id FROM lists_player"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("lists", "0006_exclusion"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Browser",
            fields=[
                ("secret_hash", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("brought", models.JSONField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="browsers", to="lists.player"
                    ),
                ),
            ],
        ),
        migrations.RunPython(keep_cookies),
        migrations.RemoveField(model_name="player", name="secret_hash"),
        migrations.AddField(
            model_name="player",
            name="user",
            field=models.OneToOneField(
                blank=True, null=True, on_delete=models.CASCADE, to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="recovery_hash",
            field=models.CharField(blank=True, max_length=64, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="player",
            name="recovery_made",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
