"""A table before its game starts: making it, sitting down, and what its host may do."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games import jobs, limits
from games.bots import BOTS
from games.models import Game, Invitation, Seat, Status
from games.models.time import LIVE
from games.presenters.options import NO_SEAT_BECAUSE
from games.selectors import policy
from games.selectors.tables import free_seats

from . import dealing
from .locks import lock, lock_user, publish, require_seat
from .refusals import Invalid, NotYours, OverLimit, Refused

OPEN = Invitation.State.OPEN


@dataclass(frozen=True)
class Options:
    size: int
    rules: str = "guide"
    pace: timedelta | None = None
    is_public: bool = False
    from_memory: bool = False
    wants_rating: bool = False


@transaction.atomic
def create(*, host: User, options: Options, bots: Sequence[str] = ()) -> Game:
    host = lock_user(host)
    _require_room_for_a_game(host)
    waits = 1 + len(bots) < options.size
    if waits and host.hosted.filter(status=Status.WAITING).count() >= limits.OPEN_TABLES:
        raise OverLimit(
            _("You already have %(limit)s open tables. Start or cancel one first.")
            % {"limit": limits.OPEN_TABLES}
        )
    game = Game.objects.create(host=host, due_at=timezone.now() + _life(options), **vars(options))
    game.seated = []
    _seat(game, user=host)
    for level in bots:
        _seat(game, bot=level)
    _start_if_full(game)
    return game


@transaction.atomic
def join(*, game_id: str, user: User) -> Game:
    user = lock_user(user)
    game = lock(game_id)
    if game.seat_of(user.pk):
        return game
    if reason := policy.why_no_seat(game, user):
        refusal = NotYours if reason is policy.NoSeat.UNWELCOME else Refused
        raise refusal(str(NO_SEAT_BECAUSE[reason]))
    game.invitations.filter(guest=user, state=OPEN).update(state=Invitation.State.CLOSED)
    _require_room_for_a_game(user)
    _seat(game, user=user)
    _start_if_full(game)
    return game


@transaction.atomic
def stand_up(*, game_id: str, user_id: int) -> None:
    game = lock(game_id)
    seat = require_seat(game, user_id)
    require_waiting(game)
    if game.host_id == user_id:
        close(game)
    else:
        unseat(game, seat)


@transaction.atomic
def add_bot(*, game_id: str, user_id: int, level: str) -> None:
    game = lock_as_host(game_id, user_id)
    if level not in BOTS:
        raise Invalid(_("There is no such bot."))
    require_free_seat(game)
    _seat(game, bot=level)
    _start_if_full(game)


@transaction.atomic
def remove(*, game_id: str, user_id: int, seat_number: str) -> None:
    game = lock_as_host(game_id, user_id)
    seat = next((s for s in game.seated if str(s.number) == seat_number), None)
    if seat is None or seat.user_id == user_id:
        raise Refused(_("That guest is not at the table."))
    if seat.user_id:
        barred = {"state": Invitation.State.BARRED}
        game.invitations.update_or_create(guest_id=seat.user_id, defaults=barred)
    unseat(game, seat)


@transaction.atomic
def start_early(*, game_id: str, user_id: int) -> None:
    game = lock_as_host(game_id, user_id)
    if len(game.seated) < 2:
        raise Refused(_("A game needs two players. Add a bot or wait for a friend."))
    _start(game)


@transaction.atomic
def cancel(*, game_id: str, user_id: int) -> None:
    close(lock_as_host(game_id, user_id))


@transaction.atomic
def expire(game_id: str) -> None:
    game = lock(game_id)
    if game.status == Status.WAITING and game.due_at and game.due_at <= timezone.now():
        close(game)


def lock_as_host(game_id: str, user_id: int) -> Game:
    game = lock(game_id)
    if game.host_id != user_id:
        raise NotYours(_("Only the host can do that."))
    require_waiting(game)
    return game


def require_waiting(game: Game) -> None:
    if game.status == Status.CANCELLED:
        raise Refused(_("This table is closed."))
    if game.status != Status.WAITING:
        raise Refused(_("The game has already started."))


def require_free_seat(game: Game) -> None:
    if not free_seats(game):
        raise Refused(_("There is no free seat."))


def unseat(game: Game, seat: Seat) -> None:
    game.seated.remove(seat)
    seat.delete()
    publish(game, also=(seat.user_id,) if seat.user_id else ())


def close(game: Game) -> None:
    game.status, game.due_at = Status.CANCELLED, None
    publish(game, also=_close_invitations(game))
    game.seats.all().delete()


def _life(options: Options) -> timedelta:
    if not options.is_public:
        return limits.TABLE_LIFE
    return limits.LIVE_LOBBY_LIFE if options.pace == LIVE else limits.LOBBY_LIFE


def _require_room_for_a_game(user: User) -> None:
    if user.seats.filter(finished_at=None, bot="").count() >= limits.GAMES_AT_ONCE:
        raise OverLimit(
            _("You are in %(limit)s games already. Finish one first.")
            % {"limit": limits.GAMES_AT_ONCE}
        )


def _seat(game: Game, *, user: User | None = None, bot: str = "") -> None:
    # While waiting, the number is the version: never reused, so a stale page removes nobody else.
    game.version += 1
    seat = Seat(game=game, number=game.version, user=user, bot=bot)
    if user:
        seat.defence, seat.auto_wake = user.defence, user.auto_wake
    seat.save()
    game.seated.append(seat)


def _close_invitations(game: Game) -> tuple[int, ...]:
    guests = tuple(game.invitations.filter(state=OPEN).values_list("guest_id", flat=True))
    game.invitations.filter(state=OPEN).update(state=Invitation.State.CLOSED)
    return guests


def _start_if_full(game: Game) -> None:
    if len(game.seated) == game.size:
        _start(game)
    else:
        publish(game)


def _start(game: Game) -> None:
    uninvited = _close_invitations(game)
    dealing.start(game)
    if uninvited:
        jobs.announce(game, also=uninvited)
