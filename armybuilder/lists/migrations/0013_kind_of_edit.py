from typing import Any

from django.db import migrations, models
from django.db.models import F


def infer_kinds(apps: Any, schema_editor: Any) -> None:
    """Only these show in what was stored. Other edits are left with no kind."""
    versions = apps.get_model("lists", "ListVersion").objects.using(schema_editor.connection.alias)
    previous = F("number") - 1
    versions.filter(summary__startswith="Updated to release").update(kind="upgrade")
    versions.exclude(undo=previous).update(kind="redo")
    versions.filter(redo=previous).update(kind="undo")
    versions.filter(number=1).update(kind="start")


class Migration(migrations.Migration):
    dependencies = [("lists", "0012_set_aside_games")]

    operations = [
        migrations.AddField(
            model_name="listversion",
            name="kind",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.RunPython(infer_kinds, migrations.RunPython.noop),
    ]
