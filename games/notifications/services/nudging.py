"""Writes down what someone should be told. Whether it is still true is asked when it is due."""

from collections.abc import Container, Iterable

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.notifications.kinds import Kind
from games.notifications.kinds.games import Deadline, Silence
from games.notifications.models import Channel, Nudge
from games.notifications.selectors import channels_of
from games.play import limits
from games.play.models import Game, Seat
from games.play.selectors.players import seats_played_by
from sleepingqueens.runtime.database import prepared
from sleepingqueens.runtime.outbox import State


def tell(
    kind: type[Kind],
    users: Iterable[User],
    game: Game | None = None,
    *,
    subject: str = "",
    sender: User | None = None,
    only_by: Container[str] = tuple(Channel),
) -> None:
    """Queues a nudge for each of the users. Those who share a device get one between them."""
    now, ply = timezone.now(), game.ply if game else 0
    for user in dict.fromkeys(_contact(user, game) for user in users):
        for channel in (channel for channel in channels_of(user) if channel in only_by):
            nudge = Nudge(user=user, kind=kind.name, channel=channel, created_at=now)
            nudge.game, nudge.ply, nudge.subject, nudge.sender = game, ply, subject, sender
            nudge.due_at = kind(nudge).first_moment(now)
            prepared.insert(nudge)


def reconsider(user: User) -> None:
    """After a change of hours, address or browser, time the waiting nudges afresh."""
    user.nudges.filter(state=State.PENDING, attempts=0).update(due_at=timezone.now())
    seats = seats_played_by(user).filter(game__to_move=F("number"))
    for seat in seats.select_related("game", "user"):
        warn(seat.game, seat)


def warn(game: Game, seat: Seat, *, again: bool = False) -> None:
    """See to it that this turn has its warning on each channel that the player has now."""
    if not seat.user or game.is_live or (game.is_on_one_device and not game.pace):
        return
    kind = Deadline if game.pace else Silence
    states = [State.PENDING, State.SENDING, *([] if again else [State.SENT])]
    user = _contact(seat.user, game)
    had = user.nudges.filter(game=game, kind=kind.name, ply=game.ply, state__in=states)
    tell(kind, [user], game, only_by=set(Channel) - set(had.values_list("channel", flat=True)))


def tidy() -> None:
    Nudge.objects.filter(due_at=None, created_at__lt=timezone.now() - limits.NUDGE_LIFE).delete()


def _contact(user: User, game: Game | None) -> User:
    """Who gets this player's nudges: the owner of the device that they play on."""
    if game and (seat := game.seat_of(user.pk)):
        return game.contact_of(seat) or user
    return user if game else user.device_of or user
