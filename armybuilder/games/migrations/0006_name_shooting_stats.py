from typing import Any

from django.db import migrations

# Rows left out the names that were defaults.
NAMES = {
    "aim_stat": "Aim",
    "range_stat": "Range",
    "shots_stat": "Shots",
    "strength_stat": "Strength",
    "piercing_stat": "AP",
    "area_stat": "Area",
    "wounds_stat": "Wounds",
    "health_stat": "Health",
    "resilience_stat": "Resilience",
    "armour_stat": "Armour",
    "special_save_stat": "Special Save",
    "direct_hit": "Direct Hit",
}


def name_stats(apps: Any, schema_editor: Any) -> None:
    rules = apps.get_model("games", "ArmyRule").objects.using(schema_editor.connection.alias)
    for rule in rules.filter(kind="shooting"):
        rules.filter(pk=rule.pk).update(details=NAMES | rule.details)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_installations_and_daily_check")]
    operations = [migrations.RunPython(name_stats, migrations.RunPython.noop)]
