import django.db.models.deletion
from django.db import migrations, models

import armybuilder.lists.models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0005_remove_latest_batch"),
        ("games", "0008_sent_forms"),
        ("lists", "0015_names_and_originals"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="choices",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="entry",
            name="extended",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="note",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="entry",
            name="receipt",
            field=models.CharField(default=armybuilder.lists.models.new_token, max_length=12),
        ),
        migrations.AddField(
            model_name="entry",
            name="status",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Not judged yet"),
                    ("approved", "Approved"),
                    ("allowed", "Overruled: allowed"),
                    ("refused", "Overruled: not allowed"),
                    ("sent-back", "Sent back"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="token",
            field=models.CharField(default=armybuilder.lists.models.new_token, max_length=12),
        ),
        migrations.AddField(
            model_name="entry",
            name="units",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="event",
            name="code",
            field=models.CharField(default=armybuilder.lists.models.new_token, max_length=12),
        ),
        migrations.AddField(
            model_name="event",
            name="deadline",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="expected",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="event",
            name="notes",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="event",
            name="published",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="rules",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="entry",
            name="verdict",
            field=models.CharField(
                choices=[
                    ("legal", "Legal"),
                    ("review", "Needs review"),
                    ("illegal", "Illegal"),
                    ("unreadable", "Unreadable"),
                    ("missing", "No list yet"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin", models.TextField()),
                ("name", models.TextField(blank=True)),
                ("points", models.DecimalField(decimal_places=3, max_digits=15, null=True)),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("legal", "Legal"),
                            ("review", "Needs review"),
                            ("illegal", "Illegal"),
                            ("unreadable", "Unreadable"),
                            ("missing", "No list yet"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("document", models.TextField(blank=True)),
                ("created", models.DateTimeField()),
                ("key", models.CharField(blank=True, db_index=True, max_length=64)),
                ("size", models.PositiveIntegerField(default=0)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="events.entry",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="lists.player",
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="games.release",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField()),
                ("judge", models.TextField()),
                ("summary", models.TextField()),
                (
                    "status",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "Not judged yet"),
                            ("approved", "Approved"),
                            ("allowed", "Overruled: allowed"),
                            ("refused", "Overruled: not allowed"),
                            ("sent-back", "Sent back"),
                        ],
                        default="",
                        max_length=10,
                    ),
                ),
                ("note", models.TextField(blank=True, default="")),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="events.entry",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "token",
                    models.CharField(
                        default=armybuilder.lists.models.new_token,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.TextField()),
                ("revoked", models.DateTimeField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Judge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "invitation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="judges",
                        to="events.invitation",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="judging",
                        to="lists.player",
                    ),
                ),
            ],
        ),
    ]
