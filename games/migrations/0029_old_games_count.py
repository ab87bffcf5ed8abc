"""Older logs do not say which moves were helped, so any that may have been is marked. A worker then
adds every old game to the new totals."""

from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone


def mark_and_rebuild(apps: StateApps, schema_editor: object) -> None:
    had_help = Q(game__preset="little") | Q(user__show_helper=True)
    had_help |= Q(hint__has_key="move") | Q(hint__had_one=True)
    seats = apps.get_model("games.Seat").objects.filter(had_help)
    theirs = Exists(seats.filter(game=OuterRef("game"), number=OuterRef("seat")))
    moves = apps.get_model("games.Move").objects.filter(game__in=seats.values("game"))
    moves.filter(theirs, source="player").update(source="helped")
    if apps.get_model("games.Game").objects.filter(status="finished").exists():
        apps.get_model("games.Rebuild").objects.create(due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("games", "0028_seals_practice_and_finds")]

    operations = [migrations.RunPython(mark_and_rebuild, migrations.RunPython.noop)]
