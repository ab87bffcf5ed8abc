"""Bot turns and hints. All thinking happens outside any transaction, so it holds no lock."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import jobs
from games.bots import BOTS, READS_HISTORY
from games.bots.readiness import hard_can_run
from games.bots.reasons import reason_for
from games.engine import Event, Move, View, legal_moves, view_of
from games.models import Game
from games.selectors.logs import events_of
from games.selectors.tables import allows_hints

from . import damage
from .locks import lock, publish, require_playing, require_seat
from .refusals import NotYours, Refused
from .turns import play_for_bot
from .waking import Overslept, StillWaking, wake_hard

log = logging.getLogger(__name__)
THINKING_SECONDS = 2.0
HINT_PATIENCE = timedelta(seconds=10)
HINT_TRIES = 5
HINT_PAUSE_SECONDS = 2

_thinkers = ThreadPoolExecutor(8, "think")


def take_bot_turn(game_id: str, ply: int) -> None:
    game = Game.objects.filter(pk=game_id, ply=ply, bot_to_move=True).first()
    if game is None or game.to_move is None:
        return  # a message that came twice, or late
    # The turn stays due while `hard` wakes, so the sweep asks again.
    with damage.set_aside_if_damaged(game_id), suppress(StillWaking):
        level = game.seats.values_list("bot", flat=True).get(number=game.to_move)
        history = events_of(game) if level in READS_HISTORY else []
        move, mover = _decide(level, view_of(game.state, game.to_move), history)
        play_for_bot(game_id=game_id, ply=ply, move=move, stood_in=mover != level)


def _decide(level: str, view: View, history: Sequence[Event]) -> tuple[Move, str]:
    """The move, and the bot that really chose it."""
    level = "baseline" if level == "hard" and not hard_can_run() else level
    if level != "hard":
        return BOTS[level](view, history, Random()), level
    try:
        wake_hard()
        move = _thinkers.submit(BOTS[level], view, history, Random()).result(THINKING_SECONDS)
        if move in legal_moves(view):
            return move, level
        log.error("hard chose an illegal move; baseline moves instead")
    except Overslept:
        log.warning("hard is still being compiled; baseline moves instead")
    except StillWaking:
        raise
    except Exception:
        log.exception("hard failed or overran; baseline moves instead")
    return _decide("baseline", view, history)


@transaction.atomic
def ask_for_hint(*, game_id: str, user_id: int) -> None:
    game = lock(game_id)
    seat = require_seat(game, user_id)
    require_playing(game)
    if not allows_hints(game):
        raise NotYours(_("Hints are for games in which you play alone against bots."))
    if game.to_move != seat.number:
        raise Refused(_("It is not your turn."))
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
        move, _mover = _decide("hard", view, events_of(game))
    except StillWaking:
        return jobs.hint(game_id, number, ply, delay=HINT_PAUSE_SECONDS)
    hint = {"ply": ply, "move": str(move), "reason": reason_for(move, view)}
    with transaction.atomic():
        game = lock(game_id)
        if game.ply == ply and "move" not in game.seated[number].hint:
            game.seats.filter(number=number).update(hint=hint, hint_due_at=None)
            publish(game)
