"""A game with no room and no host: its seats are known, and it starts at once."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from games.play.models import Game
from games.play.services.options import Options

from . import dealing, tables


@transaction.atomic
def start_game(players: Sequence[User | str], options: Options, *, shuffles: bool = True) -> Game:
    """Each player is a person or a bot's level. The caller has settled that they may meet."""
    game = Game.objects.create(among_strangers=options.is_public, **vars(options))
    game.seated = []
    for player in players:
        if isinstance(player, User):
            tables.add_seat(game, user=player)
        else:
            tables.add_seat(game, bot=player)
    dealing.start(game, shuffles=shuffles)
    return game
