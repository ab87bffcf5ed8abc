"""Hints: a worker asks the hard bot, and the table shows its answer."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots.reasons import reason_for
from games.engine import view_of
from games.play import jobs
from games.play.models import Game
from games.play.refusals import NotYours, Refused
from games.play.selectors.logs import events_of
from games.play.selectors.tables import allows_hints
from games.play.services.bot_turns import decide
from games.play.services.hard_bot import StillWaking
from games.play.services.locks import lock, lock_running, publish

HINT_PATIENCE = timedelta(seconds=10)
HINT_TRIES = 5
HINT_PAUSE_SECONDS = 2


@transaction.atomic
def ask_for_hint(*, game_id: str, user_id: int) -> None:
    game, seat = lock_running(game_id, user_id)
    if not allows_hints(game):
        raise NotYours(
            "no_hints_here", _("Hints are for games in which you play alone against bots.")
        )
    if game.to_move != seat.number:
        raise Refused("not_your_turn", _("It is not your turn."))
    if seat.hint.get("ply") != game.ply:
        seat.hint = {"ply": game.ply, "had_one": seat.had_a_hint}
        publish(game)
    if "move" not in seat.hint:
        seat.hint_due_at = seat.hint_due_at or timezone.now() + HINT_PATIENCE
        seat.save(update_fields=["hint", "hint_due_at"])
        jobs.hint(game.id, seat.number, game.ply)


@transaction.atomic
def chase_hint(game_id: str, number: int) -> None:
    """Its message or its worker was lost. After a few tries the player may ask afresh."""
    game = lock(game_id)
    seat, tries = game.seated[number], game.seated[number].hint.get("tries", 1)
    is_awaited = game.to_move == number and seat.hint.get("ply") == game.ply
    seat.hint_due_at = None
    if is_awaited and "move" not in seat.hint:
        if tries < HINT_TRIES:
            seat.hint["tries"], seat.hint_due_at = tries + 1, timezone.now() + HINT_PATIENCE * tries
            jobs.hint(game.id, number, game.ply)
        else:
            seat.hint = {"had_one": seat.had_a_hint}
            publish(game)
    seat.save(update_fields=["hint", "hint_due_at"])


def give_hint(game_id: str, number: int, ply: int) -> None:
    game = Game.objects.filter(pk=game_id, ply=ply, to_move=number).first()
    if game is None or "move" in game.seated[number].hint:
        return
    view = view_of(game.state, number)
    try:
        move, _mover = decide("hard", view, events_of(game))
    except StillWaking:
        return jobs.hint(game_id, number, ply, delay=HINT_PAUSE_SECONDS)
    hint = {"ply": ply, "move": str(move), "reason": reason_for(move, view)}
    with transaction.atomic():
        game = lock(game_id)
        if game.ply == ply and "move" not in game.seated[number].hint:
            game.seats.filter(number=number).update(hint=hint, hint_due_at=None)
            publish(game)
