from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("events", "0004_sent_batch")]

    operations = [
        migrations.RemoveField(model_name="event", name="batch_key"),
        migrations.RemoveField(model_name="event", name="job"),
    ]
