"""Resigning, running out of time, coming back, and claiming the win when the others have gone."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots import baseline
from games.engine import view_of
from games.play import hooks, limits, outcomes
from games.play.models import NO_PLAN, Ending, Game, Seat, Source, Status
from games.play.refusals import NotYours, Refused
from games.play.selectors import policy
from games.play.selectors.access import Right

from . import damage, devices, downtime
from .endings import close_damaged, finish
from .locks import lock, lock_running, lock_user, publish, require_playing
from .tables import require_room_for_a_game
from .turns import advance, hand_over

STAND_IN = "baseline"


@transaction.atomic
def resign(*, game_id: str, user_id: int, name: str = "", is_called_away: bool = False) -> None:
    """Without a `name`, everyone on the player's device."""
    game, _seat = lock_running(game_id, user_id)
    playing = [seat for seat in game.seats_at(user_id) if not seat.has_left]
    leavers = [seat.number for seat in playing if seat.user and name in ("", seat.user.username)]
    if not leavers:
        raise NotYours("not_a_player", _("You are not playing in this game."))
    for number in leavers:
        game = lock(game_id)
        seat = next(seat for seat in game.seated if seat.number == number)
        seat.was_called_away = is_called_away
        with _even_if_damaged(game, seat):
            leave(game, seat, timed_out=False)


@transaction.atomic
def claim_win(*, game_id: str, user_id: int) -> None:
    game, seat = lock_running(game_id, user_id)
    if game.is_among_friends:
        raise Refused("among_friends", _("Among friends there is no win to claim. Play on!"))
    if not policy.may_claim(game):
        raise Refused(
            "others_still_playing",
            _("You can claim the win only when all the other people have left."),
        )
    with _even_if_damaged(game, seat):
        finish(game, Ending.CLAIMED)


@transaction.atomic
def replace_silent(*, game_id: str, user_id: int) -> None:
    game, seat = lock_running(game_id, user_id)
    if not policy.may_replace(game, seat):
        raise Refused(
            "not_silent",
            _("A bot can take a seat only after its player has been silent for %(days)s days.")
            % {"days": limits.SILENCE.days},
        )
    leave(game, game.seated[game.to_move or 0], timed_out=True)


@transaction.atomic
def come_back(*, game_id: str, user: User) -> None:
    """To each seat on the player's device that the clock gave to a bot."""
    user = lock_user(user, Right.MOVE)
    game = lock(game_id)
    require_playing(game)
    seats = policy.seats_to_take_back(game, user)
    if not seats and game.plays_here(user.pk):
        return  # the form was sent twice
    if not seats:
        raise NotYours("cannot_come_back", _("You cannot take this seat."))
    for seat in seats:
        assert seat.user
        require_room_for_a_game(seat.user)
        # Now that the seat is no leaver's, only this keeps the bot's moves from counting as theirs.
        played = game.moves.filter(seat=seat.number, source=Source.BOT)
        played.update(source=Source.TIMEOUT)
        seat.bot, seat.left_ply, seat.timed_out, seat.missed = "", None, False, 0
        seat.came_back_at = timezone.now()
        seat.save(update_fields=["bot", "left_ply", "timed_out", "missed", "came_back_at"])
    if game.to_move in [seat.number for seat in seats]:
        hand_over(game)
    else:
        publish(game)


@transaction.atomic
def time_out(game_id: str) -> None:
    """The deadline is read again under the lock, so a move that came first simply wins."""
    game = lock(game_id)
    if game.status != Status.PLAYING or game.bot_to_move or game.to_move is None:
        return
    if game.due_at is None or game.due_at > min(timezone.now(), downtime.known_up_until()):
        return
    seat = game.seated[game.to_move]
    seat.missed += 1
    seat.save(update_fields=["missed"])
    is_kind = not game.is_solo if seat.is_a_program else game.is_live or game.is_among_friends
    if is_kind and seat.missed < limits.MISSED_MOVES:
        move = baseline.choose(view_of(game.state, seat.number), (), Random())
        if seat.user:
            hooks.move_missed(game, seat.user)
        advance(game, move, Source.TIMEOUT)
    else:
        leave(game, seat, timed_out=True)


def stop(game: Game) -> None:
    """Ends a locked game where it stands, if it is still running."""
    if game.status == Status.PLAYING:
        try:
            with transaction.atomic():
                finish(game, Ending.STOPPED)
        except Exception as error:
            if not damage.is_to_blame(game.id, error):
                raise
            close_damaged(lock(game.id))


def leave(game: Game, seat: Seat, *, timed_out: bool) -> None:
    seat.bot, seat.left_ply, seat.timed_out = STAND_IN, game.ply, timed_out
    vars(seat).update(NO_PLAN)
    seat.save(update_fields=["bot", "left_ply", "timed_out", "was_called_away", *NO_PLAN])
    devices.cover(game, seat.device_id)
    moves = game.moves.values_list("seat", "notation")
    if game.is_rated and not outcomes.all_had_their_turns(moves, game.size):
        game.is_rated = False  # stored, so that `rebuild` never applies this to an older game
        game.save(update_fields=["is_rated"])
    if not game.people:
        return finish(game, Ending.ABANDONED)
    if timed_out and seat.user:
        hooks.timed_out(game, seat.user)
    if game.to_move == seat.number:
        hand_over(game)
    else:
        publish(game)


@contextmanager
def _even_if_damaged(game: Game, seat: Seat) -> Iterator[None]:
    """Nobody is held in a game that cannot be read. It closes when the last person has gone."""
    try:
        with transaction.atomic():
            yield
    except Exception as error:
        if not damage.is_to_blame(game.id, error):
            raise
        game.seats.filter(pk=seat.pk).update(bot=STAND_IN, left_ply=game.ply, **NO_PLAN)
        game = lock(game.id)
        if not game.people:
            return close_damaged(game)
        if game.to_move == seat.number:
            game.bot_to_move, game.due_at, game.frozen_clock = True, timezone.now(), None
        publish(game)
