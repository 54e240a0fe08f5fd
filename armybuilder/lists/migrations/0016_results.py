import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_sent_forms"),
        ("lists", "0015_names_and_originals"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="ended",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="battle",
            name="opponent_document",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="battle",
            name="opponent_release",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.release",
            ),
        ),
        migrations.AddField(
            model_name="battle",
            name="summary",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
