from typing import Any

from django.db import migrations, models


def note_releases(apps: Any, schema_editor: Any) -> None:
    versions = apps.get_model("lists", "ListVersion").objects
    newest = versions.filter(army_list=models.OuterRef("pk")).order_by("-number")
    lists = apps.get_model("lists", "ArmyList").objects
    lists.update(release=models.Subquery(newest.values("release")[:1]))


class Migration(migrations.Migration):
    """Apart from its neighbours, as PostgreSQL cannot alter a table whose rows have just changed."""

    dependencies = [("lists", "0003_release_and_house_rules")]

    operations = [migrations.RunPython(note_releases, migrations.RunPython.noop)]
