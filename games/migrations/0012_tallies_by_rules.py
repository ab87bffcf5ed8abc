"""Sets apart the totals of games under the publisher's rules, as `rebuild` now does."""

from collections import Counter, defaultdict

from django.db import migrations
from django.db.migrations.state import StateApps

from games.engine.snapshot import load_event
from games.stats.deeds import deeds


def count_publishers_games(apps: StateApps, schema_editor: object) -> None:
    games = apps.get_model("games", "Game").objects.filter(rules="publisher", status="finished")
    site, players = Counter[str](), defaultdict[int, Counter[str]](Counter)
    for game in games.only("size", "ply", "ending").iterator():
        seats = list(game.seats.all())
        firsts = [seat.number for seat in seats if seat.rank == 1]
        moves = game.moves.order_by("ply").values_list("event", flat=True)
        try:
            events = list(map(load_event, moves))
        except ValueError:
            continue  # damaged, and `verify` names it
        if firsts:
            size = game.size
            site.update({f"games:{size}": 1, f"moves:{size}": game.ply, f"ending:{game.ending}": 1})
            site.update({f"wins:{size}:{number}": 60 // len(firsts) for number in firsts})
            for seat in (seat for seat in seats if seat.user_id):
                players[seat.user_id].update(deeds(seat.number, events[: seat.left_ply]))
                players[seat.user_id].update(
                    {f"games:{size}": 1, f"wins:{size}": int(seat.rank == 1)}
                )
    for user, tally in players.items():
        apps.get_model("games", "Standing").objects.filter(user=user).update(
            by_rules={"box": tally}
        )
    if site:
        apps.get_model("games", "SiteStats").objects.update(by_rules={"box": site})


class Migration(migrations.Migration):
    dependencies = [("games", "0011_house_rules")]

    operations = [migrations.RunPython(count_publishers_games, migrations.RunPython.noop)]
