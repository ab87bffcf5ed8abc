"""Takes a player away from tables: from all of them, or from those with children out of reach."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import Consent, PlayerKind, User
from games.play import jobs
from games.play.models import Game, Invitation, Seat, Status
from games.play.refusals import Refused
from games.play.selectors import access
from games.play.selectors.audit import stranded_seats
from games.play.selectors.logs import in_batches
from games.play.selectors.players import seats_played_by
from games.play.selectors.tables import open_invitations
from games.play.services import holding, invitations, leaving, tables
from games.play.services.locks import lock, lock_open_games, lock_roster


def leave_everything(user: User) -> None:
    """For a closed account. Each game has a transaction of its own, which keeps them short."""
    with transaction.atomic():
        holding.release_lapsed(user)
    leave_rooms(user)
    for game_id in set(seats_played_by(user).values_list("game", flat=True)):
        with suppress(Refused):
            leaving.resign(game_id=game_id, user_id=user.pk, is_called_away=True)


def leave_rooms(user: User) -> None:
    """Nobody should wait for them, or sit down with them. A game that has begun stays as it is."""
    for invitation in user.invitations.filter(state=Invitation.State.OPEN):
        invitations.decline(game_id=invitation.game_id, user_id=user.pk)
    for game_id in user.seats.filter(game__status=Status.WAITING, finished_at=None).values_list(
        "game", flat=True
    ):
        with suppress(Refused):
            tables.stand_up(game_id=game_id, user_id=user.pk)


def cut_off(user: User) -> None:
    """Parts a player from those they may no longer meet. Needs the roster's lock."""
    game_ids = lock_open_games([user])
    asked = Consent.objects.filter(owner=user).select_related("user")
    asked.filter(user__in=access.unseen(user, [consent.user for consent in asked])).delete()
    holding.release_lapsed(user)
    jobs.recheck_sockets(user.pk)
    for game in map(lock, game_ids):
        if is_cut_off(game, user):
            _walk_out(game, user)


def is_cut_off(game: Game, user: User) -> bool:
    """Whether they are expected at this table, with a child whom they may not meet."""
    invited = open_invitations(game) if game.status == Status.WAITING else []
    if not (user in invited or (game.seat_of(user.pk) and game.plays_here(user.pk))):
        return False
    return bool(access.unseen(user, [*(seat.user for seat in game.seated if seat.user), *invited]))


def _walk_out(game: Game, user: User) -> None:
    """Those on their device who have another way to play keep their seats."""
    held = [seat for seat in game.seats_at(user.pk) if seat.holder_id == user.pk]
    holding.release(seat for seat in held if seat.user and seat.user.device_of_id != user.pk)
    invitations.decline(game_id=game.id, user_id=user.pk)
    for way_out in (tables.stand_up, partial(leaving.resign, is_called_away=True)):
        with suppress(Refused):
            way_out(game_id=game.id, user_id=user.pk)


def repairs() -> Iterator[Callable[[], None]]:
    """Of the seats that a crash, a bare update or an earlier release left wrong."""
    open_seats = Seat.objects.filter(finished_at=None, bot="")
    held = open_seats.exclude(holder=None).select_related("user", "holder")
    for seat in list(held.exclude(user__kind=PlayerKind.LOCAL)):
        if seat.user and seat.holder and not access.seatable(seat.holder, [seat.user]):
            yield partial(_cut_off, seat.holder)
    for seat in list(stranded_seats().select_related("user", "holder")):
        device = seat.holder or seat.user
        if device and not device.is_active:
            yield partial(leave_everything, device)
        else:
            yield partial(_give_to_owner, seat)
    others = Seat.objects.filter(game=OuterRef("game"), user__isnull=False)
    grown_ups = others.exclude(user__kind=PlayerKind.CHILD)
    of_children = Seat.objects.filter(
        Exists(grown_ups), user__kind=PlayerKind.CHILD, finished_at=None
    )
    for games in in_batches(set(of_children.values_list("game", flat=True))):
        for game in games:
            for user in (seat.user for seat in game.seated if seat.user):
                if is_cut_off(game, user):
                    yield partial(_cut_off, user)


@transaction.atomic
def _cut_off(user: User) -> None:
    lock_roster()
    cut_off(user)


@transaction.atomic
def _give_to_owner(seat: Seat) -> None:
    lock_roster()
    lock(seat.game_id)
    holding.release(stranded_seats().filter(pk=seat.pk, user__kind=PlayerKind.LOCAL))
