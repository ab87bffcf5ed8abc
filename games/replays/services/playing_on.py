"""A practice game that begins in the middle of a finished one, with the same cards."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.snapshot import dump_state
from games.play.characters import on_offer
from games.play.models import Game, Move, Source, Status
from games.play.refusals import Invalid
from games.play.selectors.access import Right
from games.play.selectors.logs import replayed
from games.play.services import tables, turns
from games.play.services.locks import lock_user
from games.play.services.options import Options


@transaction.atomic
def play_on(*, original: Game, ply: int, user: User) -> Game:
    """The player takes the seat that was to move. Bots keep their level, and Medium sits for people."""
    user = lock_user(user, Right.MOVE)
    tables.require_room_for_a_game(user)
    record = replayed(original).record
    state, _events = replace(record, moves=record.moves[:ply]).replay()
    if not 0 <= ply <= original.ply or state.to_move is None:
        raise Invalid("nothing_to_play", _("There is no move to make there."))
    game = Game.objects.create(
        **vars(Options(original.size, from_memory=original.from_memory).under(original.choice)),
        host=user,
        origin=original.origin or original.id,
        status=Status.PLAYING,
        started_at=timezone.now(),
        queens=original.queens,
        deck=original.deck,
        secret=original.secret,
        position=dump_state(state),
        ply=ply,
    )
    game.seated = []
    for seat in original.seated:
        game.version = seat.number - 1  # a new seat's number is the next version
        if seat.number == state.to_move:
            tables.add_seat(game, user=user, holder=user.device_of)
        else:
            is_kept = not seat.user_id and seat.bot in on_offer()
            tables.add_seat(game, bot=seat.bot if is_kept else "baseline")
    earlier = Move.objects.filter(game=original.id, ply__lt=ply)
    Move.objects.bulk_create(
        Move(game=game, source=Source.COPIED, **row)
        for row in earlier.values("ply", "seat", "notation", "reshuffle", "event")
    )
    turns.hand_over(game)
    return game
