"""Starts the game at a locked table: shuffles the seats, deals, and settles whether it is rated."""

import secrets
from random import SystemRandom

from django.utils import timezone

from games.engine import seal
from games.engine.cards import spell
from games.engine.snapshot import dump_state
from games.play import hooks
from games.play.models import Game, Status
from games.play.selectors.tables import group_of, why_unrated
from games.play.services.locks import lock_endings
from sleepingqueens.runtime.database import prepared

from .turns import hand_over


def start(game: Game, *, shuffles: bool = True) -> None:
    if shuffles:
        SystemRandom().shuffle(game.seated)
    for number, seat in enumerate(game.seated):
        seat.number = number
        seat.open_hands |= game.preset == "little" and game.is_shared_by(seat.user_id)
        prepared.update(seat, "number", "open_hands")
    game.size = len(game.seated)
    game.secret = secrets.token_hex(32)
    record = seal.dealt(game.secret, game.choice.engine, ("",) * game.size)
    game.queens, game.deck = spell(record.queens), spell(record.deck)
    game.position = dump_state(record.start())
    game.status, game.started_at = Status.PLAYING, timezone.now()
    if game.wants_rating:
        lock_endings()  # so that two tables of the same people count each other
        game.is_rated = not why_unrated(game)
        game.group = group_of(game) if game.is_rated else ""
    hooks.game_started(game)
    hand_over(game, "size", "queens", "deck", "secret", "started_at", "is_rated", "group")
