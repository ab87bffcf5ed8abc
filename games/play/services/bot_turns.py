"""Bots' turns. All thinking happens outside any transaction, so it holds no lock."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

from games.bots import BOTS, READS_HISTORY
from games.bots.readiness import hard_can_run
from games.engine import Event, Move, View, legal_moves, view_of
from games.play.models import Game
from games.play.selectors.logs import events_of

from . import damage
from .hard_bot import Overslept, StillWaking, wake_hard
from .turns import play_for_bot

log = logging.getLogger(__name__)
THINKING_SECONDS = 2.0

_thinkers = ThreadPoolExecutor(8, "think")


def take_bot_turn(game_id: str, ply: int) -> None:
    game = Game.objects.filter(pk=game_id, ply=ply, bot_to_move=True).first()
    if game is None or game.to_move is None:
        return  # a message that came twice, or late
    # The turn stays due while `hard` wakes, so the sweep asks again.
    with damage.set_aside_if_damaged(game_id), suppress(StillWaking):
        level = game.seats.values_list("bot", flat=True).get(number=game.to_move)
        history = events_of(game) if level in READS_HISTORY else []
        move, mover = decide(level, view_of(game.state, game.to_move), history)
        play_for_bot(game_id=game_id, ply=ply, move=move, stood_in=mover != level)


def decide(level: str, view: View, history: Sequence[Event]) -> tuple[Move, str]:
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
    return decide("baseline", view, history)
