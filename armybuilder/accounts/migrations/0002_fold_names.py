from typing import Any

from django.conf import settings
from django.db import migrations

from armybuilder.accounts.usernames import folded


def fold_names(apps: Any, schema_editor: Any) -> None:
    account = apps.get_model("accounts", "Account")
    names = apps.get_model(settings.AUTH_USER_MODEL).objects.values_list("pk", "username")
    account.objects.bulk_create(
        (account(user_id=pk, folded_name=folded(name)) for pk, name in names), batch_size=200
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [migrations.RunPython(fold_names, migrations.RunPython.noop)]
