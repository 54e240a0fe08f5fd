from typing import Any

from django.db import migrations

_NAMES = {
    "armybuilder.api.planning.search": "api-search",
    "armybuilder.events.checking.check_batch": "check-batch",
    "armybuilder.games.files.export_views.make_archive": "export-game",
    "armybuilder.games.files.price_preview.make_preview": "preview-prices",
    "armybuilder.lists.planner.searches.search": "search",
    "armybuilder.releasing.review.make_review": "review",
    "armybuilder.releasing.uploads.receive": "receive-upload",
    "armybuilder.releasing.work.act_on_review": "act-on-review",
}


def name_jobs(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("jobs", "Job").objects.using(schema_editor.connection.alias)
    for path, name in _NAMES.items():
        jobs.filter(work=path).update(work=name)


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_turns_and_heartbeat")]

    operations = [migrations.RunPython(name_jobs, migrations.RunPython.noop)]
