"""A hint that never came kept a win off the bots' board. A worker counts those players again."""

from django.db import migrations
from django.db.migrations.state import StateApps
from django.utils import timezone


def recount(apps: StateApps, schema_editor: object) -> None:
    seats = apps.get_model("games.Seat").objects.filter(rank__isnull=False, hint__has_key="ply")
    waited = seats.filter(user__is_deleted=False).exclude(hint__has_key="move")
    model = apps.get_model("games.Recount")
    users = set(waited.values_list("user", flat=True))
    model.objects.bulk_create(model(user_id=user, due_at=timezone.now()) for user in users)


class Migration(migrations.Migration):
    dependencies = [("games", "0017_called_away")]

    operations = [migrations.RunPython(recount, migrations.RunPython.noop)]
