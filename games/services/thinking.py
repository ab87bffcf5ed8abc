"""Bot turns and hints. All thinking happens outside any transaction, so it holds no lock."""

import atexit
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import jobs
from games.bots import BOTS, READS_HISTORY, code_cache
from games.bots.readiness import hard_can_run, warning
from games.bots.reasons import reason_for
from games.engine import Event, Move, View, legal_moves, view_of
from games.models import Game
from games.selectors.logs import events_of
from games.selectors.tables import allows_hints

from . import damage
from .locks import lock, publish, require_playing, require_seat
from .refusals import NotYours, Refused
from .turns import play_for_bot

log = logging.getLogger(__name__)
THINKING_SECONDS = 2.0
WAKING_SECONDS = 90.0
HINT_PATIENCE = timedelta(seconds=10)
HINT_TRIES = 5

_thinkers = ThreadPoolExecutor(8, "think")
_waking = threading.Lock()
_hard_is_awake = threading.Event()


def take_bot_turn(game_id: str, ply: int) -> None:
    game = Game.objects.filter(pk=game_id, ply=ply, bot_to_move=True).first()
    if game is None or game.to_move is None:
        return  # a message that came twice, or late
    with damage.set_aside_if_damaged(game_id):
        level = game.seats.values_list("bot", flat=True).get(number=game.to_move)
        history = events_of(game) if level in READS_HISTORY else []
        move, mover = _decide(level, view_of(game.state, game.to_move), history)
        play_for_bot(game_id=game_id, ply=ply, move=move, stood_in=mover != level)


def think(level: str, view: View, history: Sequence[Event]) -> Move:
    return _decide(level, view, history)[0]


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
    except Exception:
        log.exception("hard failed or overran; baseline moves instead")
    return _decide("baseline", view, history)


def wake_hard() -> None:
    """Load `hard`. A child process compiles it first if need be, and takes that memory with it."""
    with _waking:
        if not _hard_is_awake.is_set():
            _hard_is_awake.set()  # one try: after a failure, thinking itself says what is wrong
            _compile_in_a_child()
            from games.bots.hard.warm_up import warm_up

            warm_up()


def compile_hard_meanwhile() -> None:
    """After an install. No page waits for it, and it is usually done before `hard` is asked."""

    def compile_once() -> None:
        with _waking:
            if _has_a_cache() and not code_cache.is_filled() and not warning():
                _compile_in_a_child(niceness=10)

    threading.Thread(target=compile_once, name="compile", daemon=True).start()


def _has_a_cache() -> bool:
    if not code_cache.writable_folder():  # a read-only install
        os.environ[code_cache.SETTING] = str(settings.DATA_DIR / "compiled")
    return bool(code_cache.writable_folder())


def _compile_in_a_child(niceness: int = 0) -> None:
    """If this does not work, loading compiles in this process instead."""
    if not _has_a_cache():
        return
    command = ["nice", "-n", str(niceness), sys.executable, "-m", "games.bots.hard"]
    try:
        child = subprocess.Popen(command, cwd=settings.PACKAGE_DIR.parent)
        atexit.register(child.kill)
        if child.wait(WAKING_SECONDS):
            log.warning("hard could not be compiled in a child process")
    except OSError as error:
        log.warning("hard could not be compiled in a child process: %s", error)
    except subprocess.TimeoutExpired:
        child.kill()
        log.warning("hard took too long to compile in a child process")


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
    move = think("hard", view, events_of(game))
    hint = {"ply": ply, "move": str(move), "reason": reason_for(move, view)}
    with transaction.atomic():
        game = lock(game_id)
        if game.ply == ply and "move" not in game.seated[number].hint:
            game.seats.filter(number=number).update(hint=hint, hint_due_at=None)
            publish(game)
