"""Brings stored totals to what `rebuild` now gives. No rating changes."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Round

from games.engine.snapshot import load_event
from games.stats.deeds import deeds, longest_sum


def count_losses_to_bots(apps: StateApps, schema_editor: object) -> None:
    """A game that its only person left had no ranks, and was in no total but the ladder."""
    Game, Seat = apps.get_model("games", "Game"), apps.get_model("games", "Seat")
    Standing, SiteStats = apps.get_model("games", "Standing"), apps.get_model("games", "SiteStats")
    solo = Game.objects.annotate(people=Count("seats__user")).filter(ending="abandoned", people=1)
    site, users = Counter[str](), set()
    for game_id, size, ply in list(solo.values_list("id", "size", "ply")):
        seats = list(Seat.objects.filter(game=game_id).order_by("number"))
        moves = apps.get_model("games", "Move").objects.filter(game=game_id).order_by("ply")
        if any(seat.rank for seat in seats):
            continue  # counted already
        try:
            events = [load_event(text) for text in moves.values_list("event", flat=True)]
            keys = [(1, 0) if seat.user_id else (0, -seat.points) for seat in seats]
        except (ValueError, TypeError):
            continue  # damaged, and `verify` names it
        for seat, key in zip(seats, keys, strict=True):
            seat.rank = 1 + sum(other < key for other in keys)
        Seat.objects.bulk_update(seats, ["rank"])
        firsts = [seat.number for seat in seats if seat.rank == 1]
        site.update({f"games:{size}": 1, f"moves:{size}": ply, "ending:abandoned": 1})
        site.update({f"wins:{size}:{number}": 60 // len(firsts) for number in firsts})
        own = next(seat for seat in seats if seat.user_id)
        standing, _ = Standing.objects.get_or_create(user_id=own.user_id)
        counts = {**deeds(own.number, events), f"games:{size}": 1, f"wins:{size}": 0}
        standing.tally = plus(standing.tally, counts)
        standing.longest_sum = max(standing.longest_sum, longest_sum(own.number, events))
        standing.save()
        users.add(own.user_id)
    for user in users:
        ranked = Seat.objects.filter(user=user, rank__isnull=False).order_by("finished_at", "game")
        wins = (rank == 1 for rank in ranked.values_list("rank", flat=True))
        runs = [sum(run) for _, run in groupby(wins)]
        Standing.objects.filter(user=user).update(streak=runs[-1], best_streak=max(runs))
    if site:
        stats, _ = SiteStats.objects.get_or_create(pk=1)
        stats.tally = plus(stats.tally, site)
        stats.save()


def count_rated_opponents(apps: StateApps, schema_editor: object) -> None:
    Rating, Rivalry = apps.get_model("games", "Rating"), apps.get_model("games", "Rivalry")
    together = Rating.objects.filter(
        user=OuterRef("user"), game__ratings__user=OuterRef("opponent")
    )
    Rivalry.objects.update(rated_games=counted(together))
    rivals = Rivalry.objects.filter(user=OuterRef("user"), rated_games__gt=0)
    apps.get_model("games", "Standing").objects.update(rated_opponents=counted(rivals))


def round_to_sixtieths(apps: StateApps, schema_editor: object) -> None:
    months = apps.get_model("games", "Month").objects
    months.update(above_chance=Round(F("above_chance") * 60.0))
    months.update(above_chance=F("above_chance") / 60.0)


def counted(rows: QuerySet[Any]) -> Coalesce:
    return Coalesce(Subquery(rows.values("user").annotate(n=Count("pk")).values("n")), 0)


def plus(tally: Mapping[str, int], counts: Mapping[str, int]) -> dict[str, int]:
    total = Counter(tally)
    total.update(counts)
    return dict(total)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_fair_results")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (count_losses_to_bots, count_rated_opponents, round_to_sixtieths)
    ]
