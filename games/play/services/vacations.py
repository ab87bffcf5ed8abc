"""A vacation freezes a player's clocks, and its end gives back the time that was left."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.hooks import reach_changed
from accounts.models import User
from games.play import hooks
from games.play.models import Game, Status, Vacation
from games.play.refusals import OverLimit
from games.play.selectors.players import seats_played_by, vacation_left

from . import clocks
from .locks import lock, lock_user, publish


@transaction.atomic
def start(user: User) -> None:
    user = lock_user(user)
    if user.away_until:
        return
    left = vacation_left(user)
    if left.total_seconds() < 3600:
        raise OverLimit(
            "no_vacation_left", _("You have used your 30 vacation days of the last twelve months.")
        )
    now = timezone.now()
    user.away_until = now + left
    user.save(update_fields=["away_until"])
    Vacation.objects.create(user=user, starts_at=now, ends_at=user.away_until)
    _for_own_clocks(user, clocks.freeze)


@transaction.atomic
def end(user_id: int, *, only_if_due: bool = False) -> None:
    user = User.objects.select_for_update(no_key=True).get(pk=user_id)
    now = timezone.now()
    if not user.away_until or (only_if_due and user.away_until > now):
        return
    user.vacations.filter(is_over=False).update(is_over=True, ends_at=min(now, user.away_until))
    user.away_until = None
    user.save(update_fields=["away_until"])
    _for_own_clocks(user, partial(_resume, unasked=only_if_due))
    reach_changed(user)


def _resume(game: Game, *, unasked: bool) -> None:
    if game.frozen_clock is None:
        return
    clocks.thaw(game)
    hooks.clock_moved(game, game.seated[game.to_move or 0], unasked)


def _for_own_clocks(user: User, change: Callable[[Game], None]) -> None:
    # Every running game is locked, since the turn may be passing to this player right now.
    seats = seats_played_by(user).filter(game__status=Status.PLAYING)
    for game_id, number in seats.order_by("game_id").values_list("game_id", "number"):
        game = lock(game_id)
        is_theirs = game.seated[number].device_id == user.pk
        if game.to_move == number and is_theirs and not game.bot_to_move:
            change(game)
        publish(game)  # the table shows who is away
