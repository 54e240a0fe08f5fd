from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lists", "0009_three_verdicts"),
    ]

    operations = [
        migrations.CreateModel(
            name="OversizeList",
            fields=[
                ("fingerprint", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("size", models.BigIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="armylist",
            name="stored_bytes",
            field=models.BigIntegerField(default=0),
        ),
    ]
