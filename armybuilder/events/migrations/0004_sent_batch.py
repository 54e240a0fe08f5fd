from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def keep_latest_batches(apps: Any, _editor: object) -> None:
    jobs = apps.get_model("jobs", "Job").objects.defer("payload")
    for event in apps.get_model("events", "Event").objects.exclude(job=""):
        if job := jobs.filter(pk=event.job).first():
            jobs.filter(pk=job.pk).update(arguments=job.arguments | {"key": event.batch_key})
            apps.get_model("events", "SentBatch").objects.create(
                event=event,
                job=job.pk,
                key=event.batch_key,
                name="an upload",
                added=job.state == "done",
            )


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0003_keep_doubts_with_the_list"),
        ("jobs", "0002_turns_and_heartbeat"),
    ]

    operations = [
        migrations.CreateModel(
            name="SentBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("job", models.CharField(blank=True, max_length=32)),
                ("key", models.CharField(max_length=64)),
                ("digest", models.CharField(blank=True, max_length=64)),
                ("added", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="batches",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.RunPython(keep_latest_batches, migrations.RunPython.noop),
    ]
