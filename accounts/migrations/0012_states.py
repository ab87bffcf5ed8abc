from django.db import migrations, models
from django.db.migrations.state import StateApps

STATES = ["pending", "sending", "sent", "dropped", "failed"]


def fill_states(apps: StateApps, schema_editor: object) -> None:
    settled = apps.get_model("accounts.Letter").objects.filter(due_at=None)
    settled.filter(has_failed=True).update(state="failed")
    settled.filter(has_failed=False).update(state="sent")
    apps.get_model("accounts.Ticket").objects.exclude(spent_by="").update(is_spent=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0011_former_name")]

    operations = [
        migrations.AddField("letter", "claim", models.CharField(blank=True, max_length=32)),
        migrations.AddField(
            "letter",
            "state",
            models.CharField(
                choices=[(state, state.title()) for state in STATES],
                default="pending",
                max_length=7,
            ),
        ),
        migrations.AddField("ticket", "is_spent", models.BooleanField(default=False)),
        migrations.RunPython(fill_states, migrations.RunPython.noop),
    ]
