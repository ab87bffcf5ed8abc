"""Until now only the host could make a link to a seat."""

from django.db import migrations
from django.db.migrations.state import StateApps


def fill_issuers(apps: StateApps, schema_editor: object) -> None:
    for link in apps.get_model("games.SeatLink").objects.select_related("game"):
        link.issuer = link.game.seats.filter(user=link.game.host_id or 0).first()
        link.save()


class Migration(migrations.Migration):
    dependencies = [("games", "0015_held_seats_and_recounts")]

    operations = [migrations.RunPython(fill_issuers, migrations.RunPython.noop)]
