import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_hints_that_never_came"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="sitestats",
            name="last_finished_at",
        ),
        migrations.AddField(
            model_name="nudge",
            name="subject",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AlterField(
            model_name="news",
            name="kind",
            field=models.CharField(
                choices=[("declined", "Declined"), ("closed", "Closed"), ("removed", "Removed")],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="nudge",
            name="game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="nudges",
                to="games.game",
            ),
        ),
        migrations.AlterField(
            model_name="nudge",
            name="kind",
            field=models.CharField(max_length=30),
        ),
        migrations.AlterField(
            model_name="nudge",
            name="ply",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
