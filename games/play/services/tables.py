"""A table before its game starts: making it, sitting down, and what its host may do."""

from collections.abc import Sequence
from enum import StrEnum

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots import BOTS
from games.play import hooks, jobs, limits
from games.play.characters import on_offer
from games.play.codes import unused_code
from games.play.models import Game, Invitation, News, Seat, Status
from games.play.presenters.options import NO_SEAT_BECAUSE
from games.play.presenters.words import listed
from games.play.refusals import Invalid, NotYours, OverLimit, Refused
from games.play.selectors import access, policy
from games.play.selectors.access import Right
from games.play.selectors.acquaintance import met_in_the_lobby
from games.play.selectors.players import has_room_for_a_game
from games.play.selectors.tables import absent_people, free_seats, name_at, open_invitations

from . import dealing, devices, news
from .locks import lock, lock_user, publish, require, require_seat
from .options import Options, life_of

OPEN = Invitation.State.OPEN


@transaction.atomic
def create(
    *,
    host: User,
    options: Options,
    bots: Sequence[str] = (),
    here: Sequence[str] = (),
    among_strangers: bool = False,
) -> Game:
    """`here` names the other people on the host's device."""
    is_alone = 1 + len(bots) == options.size and not options.is_public
    host = lock_user(host, Right.MOVE if is_alone else Right.PLAY)
    if options.is_public:
        require(host, Right.MEET_STRANGERS)
    require_room_for_a_game(host)
    waits = 1 + len(bots) + len(here) < options.size
    if waits and host.hosted.filter(status=Status.WAITING).count() >= limits.OPEN_TABLES:
        raise OverLimit(
            "too_many_tables",
            _("You already have %(limit)s open tables. Start or cancel one first.")
            % {"limit": limits.OPEN_TABLES},
        )
    game = Game.objects.create(
        host=host,
        due_at=timezone.now() + life_of(options),
        among_strangers=options.is_public or among_strangers,
        code=unused_code() if waits else "",
        **vars(options),
    )
    game.seated = []
    add_seat(game, user=host, holder=host.device_of)
    _seat_here(game, host, here)
    for level in bots:
        _require_bot(level)
        add_seat(game, bot=level)
    _start_if_full(game)
    return game


@transaction.atomic
def start_game(players: Sequence[User | str], options: Options, *, shuffles: bool = True) -> Game:
    """With no room and no host. Each player is a person or a bot's level, and the caller has
    settled that they may meet."""
    game = Game.objects.create(among_strangers=options.is_public, **vars(options))
    game.seated = []
    for player in players:
        if isinstance(player, User):
            add_seat(game, user=player)
        else:
            add_seat(game, bot=player)
    dealing.start(game, shuffles=shuffles)
    return game


@transaction.atomic
def join(*, game_id: str, user: User, here: Sequence[str] = (), is_here: bool = True) -> Game:
    """Those `here` sit down too, as far as there are seats. Someone whom a search has seated may
    not be at the table, and then a live game waits for them."""
    user = lock_user(user)
    game = lock(game_id)
    if game.seat_of(user.pk):
        return game
    if reason := policy.why_no_seat(game, user):
        refusal = NotYours if reason is policy.NoSeat.UNWELCOME else Refused
        raise refusal(reason.value, str(NO_SEAT_BECAUSE[reason]))
    game.invitations.filter(invitee=user, state=OPEN).update(state=Invitation.State.CLOSED)
    require_room_for_a_game(user)
    if not game.among_strangers and met_in_the_lobby(user, [s.user for s in game.people if s.user]):
        game.among_strangers = True
        game.save(update_fields=["among_strangers"])
    add_seat(game, user=user, is_here=is_here)
    _seat_here(game, user, here[: free_seats(game)] if here else ())
    news.forget(game, user)
    _start_if_full(game)
    return game


@transaction.atomic
def arrive(*, game_id: str, user_id: int) -> Game:
    """The player is looking at the waiting room, which may be all that a live game waits for."""
    game = lock(game_id)
    seat = require_seat(game, user_id)
    if game.status == Status.WAITING:
        was_absent = seat in absent_people(game)
        _mark_here(game, user_id)
        if was_absent:
            _start_if_full(game)
    return game


@transaction.atomic
def stand_up(*, game_id: str, user_id: int) -> None:
    game = lock(game_id)
    seat = require_seat(game, user_id)
    require_waiting(game)
    if game.host_id == user_id:
        return close(game)
    assert seat.user
    news.not_coming(game, seat.user)
    unseat(game, seat)


class Place(StrEnum):
    """Which seat someone is given, and whether the game may then start by itself."""

    LAST = ""  # a free one; a table that it fills starts
    FREE = "free"  # a free one, and the host deals
    NEW = "new"  # one more than the table has, and the host deals


@transaction.atomic
def add_bot(*, game_id: str, user_id: int, level: str, place: Place = Place.LAST) -> None:
    game = lock_as_host(game_id, user_id)
    _require_bot(level)
    make_room(game, place)
    add_seat(game, bot=level)
    _start_if_full(game) if place is Place.LAST else publish(game)


def seat_program(game: Game, host: User, bot: User, place: Place = Place.LAST) -> None:
    """A bot account accepts at once. Other people come after it, so they see what they join."""
    if not game.is_on_one_device:
        raise Refused(
            "people_seated",
            _(
                "A player’s bot must sit down before other people do, so that they can choose to meet it."
            ),
        )
    if not (bot.maker_id == host.pk or access.companions(host, [bot.pk])):
        game.among_strangers = True  # its maker reads the names at this table
        game.save(update_fields=["among_strangers"])
    make_room(game, place)
    add_seat(game, user=bot)
    _start_if_full(game) if place is Place.LAST else publish(game)


@transaction.atomic
def add_here(*, game_id: str, user: User, name: str, place: Place = Place.LAST) -> None:
    user = lock_user(user)
    game = lock(game_id)
    require_seat(game, user.pk)
    require_waiting(game)
    if not policy.may_seat_people_here(game, user):
        raise NotYours("no_shared_device", _("At this table, nobody else can play on your device."))
    place = place if user.pk == game.host_id else Place.LAST
    make_room(game, place)
    _mark_here(game, user.pk)
    _seat_here(game, user, [name])
    _start_if_full(game) if place is Place.LAST else publish(game)


def make_room(game: Game, place: Place) -> None:
    if place is Place.NEW:
        require_open_terms(game)
        resize(game, game.size + 1)
    if not free_seats(game):
        raise Refused("table_full", _("There is no free seat."))


def resize(game: Game, size: int) -> None:
    if not max(2, game.size - free_seats(game)) <= size <= limits.SEATS:
        raise Refused(
            "bad_size", _("A table has two to five seats, and one for everyone who is coming.")
        )
    game.size = size
    game.save(update_fields=["size"])


@transaction.atomic
def remove(*, game_id: str, user_id: int, seat_number: str, with_seat: bool = False) -> None:
    """By the host, or by the player on whose device the seat is."""
    game = lock(game_id)
    seat = next((s for s in game.seated if str(s.number) == seat_number), None)
    if not (seat and seat.holder_id == user_id):
        lock_as_host(game_id, user_id)
    require_waiting(game)
    if seat is None or seat.user_id == user_id:
        raise Refused("not_at_table", _("That guest is not at the table."))
    if seat.user and not (seat.holder_id or seat.is_a_program):
        barred = {"state": Invitation.State.BARRED}
        game.invitations.update_or_create(invitee=seat.user, defaults=barred)
        news.tell_seated(game, News.Kind.REMOVED, [seat.user])
    unseat(game, seat)
    if with_seat and user_id == game.host_id and game.size > 2:
        resize(game, game.size - 1)


@transaction.atomic
def start_early(*, game_id: str, user_id: int) -> None:
    game = lock_as_host(game_id, user_id)
    if len(game.seated) < 2:
        raise Refused(
            "too_few_players", _("A game needs two players. Add a bot or wait for a friend.")
        )
    if absent := [name_at(game, seat.user) for seat in absent_people(game) if seat.user]:
        raise Refused(
            "players_absent",
            _("A live game starts only when everyone is at the table. Not here: %(names)s.")
            % {"names": listed(absent)},
        )
    _start(game)


@transaction.atomic
def cancel(*, game_id: str, user_id: int) -> None:
    close(lock_as_host(game_id, user_id))


@transaction.atomic
def expire(game_id: str) -> None:
    game = lock(game_id)
    if game.status == Status.WAITING and game.due_at and game.due_at <= timezone.now():
        if game.host and not game.is_public:  # a lobby table that nobody took is no news
            news.tell_seated(game, News.Kind.CLOSED, [game.host])
        close(game)


def lock_as_host(game_id: str, user_id: int) -> Game:
    game = lock(game_id)
    if game.host_id != user_id:
        raise NotYours("not_host", _("Only the host can do that."))
    require_waiting(game)
    if game.is_live:
        _mark_here(game, user_id)
    return game


def require_waiting(game: Game) -> None:
    if game.status == Status.CANCELLED:
        raise Refused("table_closed", _("This table is closed."))
    if game.status != Status.WAITING:
        raise Refused("table_started", _("The game has already started."))


def require_open_terms(game: Game) -> None:
    if policy.terms_are_fixed(game):
        raise Refused(
            "terms_fixed", _("A stranger has sat down on these terms, so they stay as they are.")
        )


def unseat(game: Game, seat: Seat) -> None:
    """Those who play on that player's device go too."""
    for leaving in game.seats_at(seat.user_id) or [seat]:
        game.seated.remove(leaving)
        leaving.delete()
    publish(game, also=(seat.user_id,) if seat.user_id else ())


def close(game: Game) -> None:
    game.status, game.due_at, game.cancelled_at = Status.CANCELLED, None, timezone.now()
    invitees = [
        s.user for s in game.persons if s.user and s.user_id != game.host_id and not s.holder_id
    ]
    news.tell_seated(game, News.Kind.CLOSED, invitees)
    publish(game, "cancelled_at", also=_close_invitations(game, News.Kind.CLOSED))
    game.seats.all().delete()
    _redraw_the_game_before(game)


def require_room_for_a_game(user: User) -> None:
    if not has_room_for_a_game(user):
        raise OverLimit(
            "too_many_games",
            _("You are in %(limit)s games already. Finish one first.")
            % {"limit": limits.GAMES_AT_ONCE},
        )


def _seat_here(game: Game, holder: User, names: Sequence[str]) -> None:
    for person in devices.people_called(holder, names, game) if names else ():
        others = [seat.user for seat in game.seated if seat.user]
        meets_strangers = game.among_strangers and not access.may(person, Right.MEET_STRANGERS)
        if meets_strangers or access.out_of_reach(person, others):
            said = _(
                "“%(name)s” cannot sit here. Children in a keeper’s care play only with the members of their circle."
            )
            raise Refused("child_in_care", said % {"name": person.name})
        if game.seat_of(person.pk) or policy.why_no_seat(game, person) is policy.NoSeat.UNWELCOME:
            raise Refused(
                "cannot_seat", _("“%(name)s” cannot take this seat.") % {"name": person.name}
            )
        require_room_for_a_game(person)
        game.invitations.filter(invitee=person, state=OPEN).update(state=Invitation.State.CLOSED)
        add_seat(game, user=person, holder=holder)


def _require_bot(level: str) -> None:
    if level not in BOTS:
        raise Invalid("unknown_bot", _("There is no such bot."))
    if level not in on_offer():
        raise Invalid(
            "bot_unavailable",
            _("The Hard bot cannot run on this site’s computer. Choose another bot."),
        )


def add_seat(
    game: Game,
    *,
    user: User | None = None,
    bot: str = "",
    holder: User | None = None,
    is_here: bool = True,
) -> None:
    # While waiting, the number is the version: never reused, so a stale page removes nobody else.
    game.version += 1
    seat = Seat(game=game, number=game.version, user=user, bot=bot, holder=holder)
    if user:
        seat.here_at = timezone.now() if is_here else None
        seat.defence, seat.auto_wake = user.defence, user.auto_wake
    seat.save()
    game.seated.append(seat)
    if user and not access.may_see(None, user):
        jobs.recheck_onlookers(game)


def _mark_here(game: Game, user_id: int) -> None:
    for seat in game.seats_at(user_id):
        seat.here_at = timezone.now()
        seat.save(update_fields=["here_at"])


def _close_invitations(game: Game, why: News.Kind) -> tuple[int, ...]:
    invitees = open_invitations(game)
    if invitees:
        game.invitations.filter(state=OPEN).update(state=Invitation.State.CLOSED)
        news.tell_invited(game, why, invitees)
    return tuple(invitee.pk for invitee in invitees)


def _start_if_full(game: Game) -> None:
    if len(game.seated) == game.size:
        if not (absent := absent_people(game)):
            return _start(game)
        hooks.awaited(game, [seat.user for seat in absent if seat.user])
    publish(game)


def _start(game: Game) -> None:
    uninvited = _close_invitations(game, News.Kind.REMOVED)
    dealing.start(game)
    if not game.is_on_one_device:
        _redraw_the_game_before(game)
    if uninvited:
        jobs.announce(game, also=uninvited)


def _redraw_the_game_before(game: Game) -> None:
    """Its result offers this table as the rematch. Its lock comes before ours, so this waits."""

    def redraw() -> None:
        for game_id in Game.objects.filter(rematch=game).values_list("pk", flat=True):
            with transaction.atomic():
                publish(lock(game_id))

    transaction.on_commit(redraw, robust=True)
