"""The clock of the person to move. These change a locked game; the caller stores it."""

from django.utils import timezone

from games.play import limits
from games.play.models import Game, Seat


def start(game: Game, seat: Seat) -> None:
    if seat.is_a_program:
        allowed = limits.BOT_CLOCK_ALONE if game.is_solo else limits.BOT_CLOCK
        game.due_at, game.frozen_clock = timezone.now() + allowed, None
        return
    game.due_at, game.frozen_clock = None, game.pace
    contact = game.contact_of(seat)
    if game.is_live or not (contact and contact.away_until):
        thaw(game)


def freeze(game: Game) -> None:
    if game.due_at and not game.is_live:
        game.frozen_clock, game.due_at = game.due_at - timezone.now(), None


def thaw(game: Game) -> None:
    if game.frozen_clock is not None:
        game.due_at, game.frozen_clock = timezone.now() + game.frozen_clock, None
