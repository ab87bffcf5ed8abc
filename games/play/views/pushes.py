"""A player's table, for their socket. It is what a request of theirs would be answered with."""

import time
from threading import Lock

from django.template.loader import render_to_string
from django.utils import timezone, translation

from accounts import sessions
from games.play.models import Game, Status
from games.play.selectors.access import may_see_game
from sleepingqueens.runtime.live.topics import Watcher

from .table_page import game_context

FORM_TOKEN = "of-the-page"  # live.js puts in the real one, which only a request can make
KEPT_GAMES, KEPT_SECONDS = 50, 2
_just_moved: dict[tuple[str, int], tuple[Game, float]] = {}
_keeping = Lock()


def keep(game: Game) -> None:
    """As a move left it. The pushes that its signal causes here need not read it again."""
    with _keeping:
        _just_moved[game.id, game.version] = game, time.monotonic() + KEPT_SECONDS
        if len(_just_moved) > KEPT_GAMES:
            del _just_moved[next(iter(_just_moved))]


def table_for(watcher: Watcher, version: int = 0) -> tuple[int, str] | None:
    """With its version. A room, a result and an onlooker's table are left for the page to fetch."""
    kept, until = _just_moved.get((watcher.game, version), (None, 0))
    try:
        game = kept if kept and time.monotonic() < until else Game.with_id(watcher.game)
    except Game.DoesNotExist:
        return None
    seat = game.seat_of(int(watcher.user)) if game.status == Status.PLAYING else None
    if not (seat and (user := seat.user) and may_see_game(user, game)):
        return None
    if not sessions.opens(watcher.session_key, user):
        return None
    here = (one.user.language for one in game.seats_at(user.pk) if one.user)
    if any(language not in ("", user.language) for language in here):
        return None  # the page may have to change its language, which takes a request
    with (
        translation.override(user.language or watcher.language),
        timezone.override(user.time_zone or user.browser_time_zone or "UTC"),
    ):
        context = game_context(game, user, whole_story=watcher.whole_story)
        context |= {"user": user, "messages": (), "csrf_token": FORM_TOKEN}
        return game.version, render_to_string("play/table.html", context)
