"""Asks for background work and wakes browsers, after commit.

Both only make things prompt: the database knows what is due, and the sweep finds it. So a broker
that is down is logged and otherwise ignored.
"""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from threading import Lock, Thread

from django.db import transaction
from django.db.models import Model
from django.urls import reverse
from django.utils import timezone

from sleepingqueens.celery import app
from sleepingqueens.runtime.database.prepared import any_due
from sleepingqueens.runtime.live import relay
from sleepingqueens.runtime.live.topics import (
    IN_DOUBT,
    call_topic,
    game_topic,
    inbox_topic,
    session_topic,
)

from .models import Game

log = logging.getLogger(__name__)
REST_SECONDS = 2  # after a failure, so that a dead broker slows one request and not all of them
SIGNALS_AT_ONCE = 50  # to fit a datagram
_resting_until = 0.0
_unsent_signals: deque[str] = deque(maxlen=1000)
_publishing = Lock()
_resending = Lock()


def bot_turn(game_id: str, ply: int, *, delay: float = 0) -> None:
    send_task("games.bots.turn", game_id, ply, delay=delay)


def hint(game_id: str, seat: int, ply: int, *, delay: float = 0) -> None:
    send_task("games.bots.hint", game_id, seat, ply, delay=delay)


def when_due(model: type[Model], task: str) -> Callable[[], None]:
    """For the sweep: sends the task if any of the model's rows is due."""
    due = any_due(model)
    return lambda: send_task(task) if due(timezone.now()) else None


def announce(game: Game, *, also: Iterable[int] = ()) -> None:
    """Refresh the table, its players' inboxes, and those of the users in `also`."""
    # Whoever has left may have been cut off, and so hears only of that and of the end.
    told = [seat for seat in game.seated if seat.left_ply in (None, game.ply) or game.finished_at]
    if game.to_move is not None:  # a waiting program asks again at each signal
        told = [s for s in told if not s.is_a_program or s.number == game.to_move or s.has_left]
    users = {user for seat in told for user in (seat.user_id, seat.holder_id) if user} | set(also)
    news = f"{game.version},{game.answered}" if game.answered else game.version
    signals = [f"{game_topic(game.id)}={news}", *map(inbox_topic, users)]
    transaction.on_commit(partial(_signal, " ".join(signals)))


def announce_page(name: str, *, also: Iterable[int] = ()) -> None:
    """Refresh a page that listens under this name in place of a game's id."""
    _signal_many([game_topic(name), *map(inbox_topic, also)])


def announce_inboxes(users: Iterable[int]) -> None:
    _signal_many(list(map(inbox_topic, users)))


def announce_versions(versions: Mapping[str, int]) -> None:
    _signal_many([f"{game_topic(game_id)}={version}" for game_id, version in versions.items()])


def call_to_table(game: Game) -> None:
    """Takes its players' open pages there."""
    path = reverse("game", args=[game.id])
    calls = [f"{call_topic(seat.user_id)}={path}" for seat in game.people if seat.user_id]
    transaction.on_commit(partial(_signal, " ".join(calls)))


def recheck_sockets(user_id: int) -> None:
    """Makes the player's sockets show that their sessions stand, and that they may listen."""
    transaction.on_commit(partial(_signal, session_topic(user_id)))


def recheck_onlookers(game: Game) -> None:
    """A child has come to this table, so its sockets must show that they may listen."""
    transaction.on_commit(partial(_signal, f"{game_topic(game.id)}={IN_DOUBT}"))


def _signal_many(signals: list[str]) -> None:
    for start in range(0, len(signals), SIGNALS_AT_ONCE):
        transaction.on_commit(partial(_signal, " ".join(signals[start : start + SIGNALS_AT_ONCE])))


def _signal(message: str) -> None:
    _unsent_signals.append(message)
    _attempt(_publish_signals)
    _resend_soon()


def _publish_signals() -> None:
    with _publishing:
        while _unsent_signals:
            relay.publish(_unsent_signals[0])
            _unsent_signals.popleft()


def _resend_soon() -> None:
    """No sweep makes a lost signal good, and its page would wait for a move that was made."""

    def resend() -> None:
        time.sleep(REST_SECONDS)
        _attempt(_publish_signals)
        _resending.release()
        _resend_soon()

    if _unsent_signals and _resending.acquire(blocking=False):
        Thread(target=resend, name="resend", daemon=True).start()


def send_task(task: str, *args: object, delay: float = 0) -> None:
    send = partial(app.send_task, task, args, countdown=delay or None, ignore_result=True)
    transaction.on_commit(partial(_attempt, send))


def _attempt(action: Callable[[], object]) -> None:
    global _resting_until
    if time.monotonic() < _resting_until:
        return
    try:
        action()
    except Exception as error:
        _resting_until = time.monotonic() + REST_SECONDS
        log.warning("The broker is away: %s", error)
