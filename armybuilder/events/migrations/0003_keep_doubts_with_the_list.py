"""Entries are now judged again from their documents, so those must hold what reading left open.

Until now only an entry's reasons had that, with no codes. Their wording is that of the version
which wrote them, and so cannot change.
"""

import json
import re
from typing import Any

from django.db import migrations

_WORDINGS = {
    r"Some names were guessed: .*": "name-guessed",
    r".* in the data and \S+ in the text\.": "price-differs",
    r"The total is .* The data's is used\.": "price-differs",
    r"The list comes to \S+ points in the event's release.*": "price-differs",
    r"The list was made with a release of .*": "release-missing",
    r".* Correct its slot\.": "slot-ignored",
    r"The file has a limit of .* so the limit is not checked\.": "unchecked-rule",
}


def keep_doubts(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("events", "Entry").objects
    for pk, reasons in list(entries.exclude(document="").values_list("pk", "reasons")):
        notes = [
            {"code": code, "message": message}
            for severity, message in reasons
            if severity == "warning" and not message.startswith("Waived by the player:")
            for wording, code in _WORDINGS.items()
            if re.fullmatch(wording, message)
        ]
        if notes:
            row = entries.filter(pk=pk)
            document = json.loads(row.get().document) | {"unconfirmed": notes}
            row.update(document=json.dumps(document))


class Migration(migrations.Migration):
    dependencies = [("events", "0002_entry_engine")]

    operations = [migrations.RunPython(keep_doubts, migrations.RunPython.noop)]
