"""Writes down what someone should be told. Whether it is still true is asked when it is due."""

from collections.abc import Container, Iterable

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games import limits
from games.models import Channel, Game, Kind, Nudge, Poke, Seat
from games.notifications.timing import first_moment
from games.selectors import policy
from games.selectors.players import seats_played_by
from sleepingqueens.runtime.database import prepared

from .locks import lock, lock_user, require_playing, require_seat
from .refusals import OverLimit, Refused


def tell(
    game: Game,
    kind: Kind,
    users: Iterable[User],
    *,
    sender: User | None = None,
    only_by: Container[str] = tuple(Channel),
) -> None:
    """A device gets one nudge, however many of these play on it."""
    devices = dict.fromkeys(_contact(game, user) for user in users)
    nudges = [nudge for user in devices for nudge in _nudges(game, kind, user, sender)]
    Nudge.objects.bulk_create([nudge for nudge in nudges if nudge.channel in only_by])


def your_turn(game: Game, seat: Seat) -> None:
    assert seat.user
    if game.is_on_one_device and (game.is_live or not game.pace):
        return  # only bots are waiting, and they do not mind
    kinds = [Kind.TURN, Kind.DEADLINE] if game.pace and not game.is_live else [Kind.TURN]
    user = _contact(game, seat.user)
    for kind in kinds:
        for nudge in _nudges(game, kind, user):
            prepared.insert(nudge)


@transaction.atomic
def poke(*, game_id: str, user: User) -> None:
    user = lock_user(user)
    game = lock(game_id)
    seat = require_seat(game, user.pk)
    require_playing(game)
    target = policy.awaited_person(game, seat)
    if not (target and target.user):
        raise Refused(_("You can only poke a person whose move it is."))
    today = policy.pokes_today(user)
    if today.filter(game=game).exists():
        raise OverLimit(_("You can poke once a day in each game."))
    if today.count() >= limits.POKES_A_DAY:
        raise OverLimit(_("You can send %(limit)s pokes a day.") % {"limit": limits.POKES_A_DAY})
    Poke.objects.create(sender=user, game=game)
    tell(game, Kind.POKE, [target.user], sender=user)


def mark_seen(game: Game, seat: Seat, *, ply: int, over: bool) -> None:
    """The player really looked at the game as it stood at `ply`."""
    ply = min(ply, game.ply)
    here = game.seats_at(seat.device_id)
    rows = Seat.objects.filter(pk__in=[one.pk for one in here])
    if game.started_at and any(one.seen_ply < ply for one in here):
        rows.filter(seen_ply__lt=ply).update(seen_ply=ply, here_at=timezone.now())
    if over and game.finished_at and not all(one.saw_the_end for one in here):
        rows.update(saw_the_end=True)


def reconsider(user: User) -> None:
    """After a change of hours, address or browser, time the waiting nudges afresh."""
    user.nudges.filter(state=Nudge.State.PENDING, attempts=0).update(due_at=timezone.now())
    seats = seats_played_by(user).filter(game__to_move=F("number"))
    for seat in seats.select_related("game", "user"):
        warn(seat.game, seat)


def warn(game: Game, seat: Seat, *, again: bool = False) -> None:
    """See to it that this turn has a deadline warning on each channel that the player has now."""
    if not (seat.user and game.pace) or game.is_live:
        return
    states = [Nudge.State.PENDING, Nudge.State.SENDING, *([] if again else [Nudge.State.SENT])]
    user = _contact(game, seat.user)
    had = user.nudges.filter(game=game, kind=Kind.DEADLINE, ply=game.ply, state__in=states)
    missing = set(Channel) - set(had.values_list("channel", flat=True))
    tell(game, Kind.DEADLINE, [user], only_by=missing)


def _contact(game: Game, user: User) -> User:
    seat = game.seat_of(user.pk)
    return (seat and game.contact_of(seat)) or user


def _nudges(game: Game, kind: Kind, user: User, sender: User | None = None) -> list[Nudge]:
    channels = [Channel.PUSH] if user.push_nudges else []
    if user.mail_nudges and user.email and not (game.is_live and kind == Kind.TURN):
        channels.append(Channel.MAIL)  # in a live game, the minute is over before a mail is read
    now = timezone.now()
    nudges = [
        Nudge(
            user=user, game=game, kind=kind, channel=c, ply=game.ply, sender=sender, created_at=now
        )
        for c in channels
    ]
    for nudge in nudges:
        nudge.due_at = first_moment(nudge, now)
    return nudges
