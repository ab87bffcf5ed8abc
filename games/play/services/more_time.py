"""Among friends, anyone at the table can give the player to move more time."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.play import hooks, limits
from games.play.models import Game
from games.play.refusals import OverLimit, Refused
from games.play.selectors import policy

from .locks import lock_running, publish
from .turns import moved_on


@transaction.atomic
def give(*, game_id: str, user_id: int, ply: str = "") -> Game:
    """As much again as a move has. With `ply`, an old page cannot give it to the next player."""
    game, _seat = lock_running(game_id, user_id)
    if ply and ply != str(game.ply):
        raise moved_on()
    if not game.is_among_friends:
        raise Refused("strict_clock", _("More time can be given only at a private, unrated table."))
    if not (game.pace and game.due_at) or game.bot_to_move or game.to_move is None:
        raise Refused("no_clock", _("No clock is running."))
    if not policy.has_room_for_more_time(game):
        said = _("A clock holds the time for %(limit)s moves at most. Try again later.")
        raise OverLimit("clock_full", said % {"limit": limits.CLOCK_IN_MOVES})
    game.due_at += game.pace
    hooks.clock_moved(game, game.seated[game.to_move], False)
    publish(game)
    return game
