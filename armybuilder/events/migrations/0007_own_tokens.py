from typing import Any

from django.db import migrations

from armybuilder.lists.models import new_token


def give_tokens(apps: Any, _: Any) -> None:
    """A new column's default is the same for every row that was there."""
    for model, columns in (("Event", ["code"]), ("Entry", ["receipt", "token"])):
        rows = apps.get_model("events", model).objects
        for key in list(rows.values_list("pk", flat=True)):
            rows.filter(pk=key).update(**{column: new_token() for column in columns})


class Migration(migrations.Migration):
    dependencies = [("events", "0006_hand_ins")]
    operations = [migrations.RunPython(give_tokens, migrations.RunPython.noop)]
