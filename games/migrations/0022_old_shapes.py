"""Brings what releases 1.0.0 and 2.0.0 stored into the one shape that the code reads."""

import math
from typing import Any

from django.db import migrations
from django.db.migrations.state import StateApps
from django.utils import timezone

from games.bots.turning_points import turning_points


def redo_reviews(apps: StateApps, schema_editor: object) -> None:
    """Their figures for choices and luck cannot be trusted, so a worker makes them again."""
    reviews = apps.get_model("games.Review").objects.filter(result__isnull=False)
    for game_id in list(reviews.values_list("pk", flat=True)):
        review = reviews.get(pk=game_id)
        found = review.result
        if not found.pop("is_squared", False):
            _allow_for_leavers(found, review.game)
        found["shares"] = []
        found.setdefault("extras", {})
        reviews.filter(pk=game_id).update(result=found, due_at=timezone.now(), attempts=0)


def _allow_for_leavers(found: dict[str, Any], game: Any) -> None:
    """Release 1.0.0 judged by the cards alone."""
    seats = list(game.seats.order_by("number"))
    left = [math.inf if seat.left_ply is None else seat.left_ply for seat in seats]
    chances = found["chances"][:-1]
    for ply, at in enumerate(chances):
        if ply > min(left, default=math.inf):
            weights = [
                (chance + 1e-6) * (until >= ply) for chance, until in zip(at, left, strict=False)
            ]
            chances[ply] = [round(weight / (sum(weights) or 1), 3) for weight in weights]
    firsts = [seat.rank == 1 for seat in seats]
    chances.append([first / max(1, sum(firsts)) for first in firsts])
    missed = set(game.moves.filter(source="timeout").values_list("ply", flat=True))
    until = [min(own, sorted(left)[-2]) for own in left] if len(left) > 1 else []
    found["chances"], found["turning_points"] = chances, turning_points(chances)
    found["better_moves"] = [
        move
        for move in found["better_moves"]
        if move["ply"] not in missed and until[move["seat"] :] and move["ply"] < until[move["seat"]]
    ]


def keep_invitees_apart(apps: StateApps, schema_editor: object) -> None:
    """Release 1.0.0 let a host invite two who block each other. The later one's seat comes free."""
    blocks, news = apps.get_model("accounts.Block").objects, apps.get_model("games.News").objects
    invitations = apps.get_model("games.Invitation").objects.filter(state="open")
    for invitation in list(invitations.select_related("game").order_by("pk")):
        game, invitee = invitation.game, invitation.invitee_id
        earlier = invitations.filter(game=game, pk__lt=invitation.pk)
        others = [
            *earlier.values_list("invitee", flat=True),
            *game.seats.values_list("user", flat=True),
        ]
        is_blocking = blocks.filter(user=invitee, blocked__in=others).exists()
        if is_blocking or blocks.filter(user__in=others, blocked=invitee).exists():
            invitations.filter(pk=invitation.pk).update(state="declined")
            if game.host_id:
                news.get_or_create(
                    user_id=game.host_id, game=game, kind="declined", about_id=invitee
                )


class Migration(migrations.Migration):
    dependencies = [("games", "0021_invitee")]

    operations = [
        migrations.RunPython(redo_reviews, migrations.RunPython.noop),
        migrations.RunPython(keep_invitees_apart, migrations.RunPython.noop),
    ]
