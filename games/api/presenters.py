"""A game as the API shows it to one of its players."""

from typing import Any

from accounts.models import User
from games.bots.protocol import Entrant, view_json
from games.engine import view_of
from games.engine.seal import seal_of
from games.play.models import Game, Seat, Status
from games.play.selectors.logs import events_of, recorded_name, recorded_nickname
from games.play.selectors.tables import shown_hands


def view_for(user: User, game: Game) -> dict[str, Any]:
    """The hand is shown when a page would show it, so not after leaving."""
    seat = game.seat_of(user.pk)
    assert seat
    view = view_of(game.state, seat.number if seat in shown_hands(game, user.pk) else None)
    players = [_entrant(game, one) for one in game.seated]
    shown = view_json(game.id, view, events_of(game), players)
    shown |= {"seat": seat.number, "seal": seal_of(game.secret) or None}
    if game.status == Status.FINISHED:  # perhaps before the cards ended it
        winners = [one.number for one in game.seated if one.rank == 1]
        return shown | {"phase": "over", "to_move": None, "legal": [], "winners": winners}
    return shown | {"deadline": game.due_at if shown["legal"] else None}


def _entrant(game: Game, seat: Seat) -> Entrant:
    name = recorded_nickname(game, seat) or recorded_name(seat)
    return Entrant(name, seat.user is None or seat.user.is_bot, seat.has_left)
