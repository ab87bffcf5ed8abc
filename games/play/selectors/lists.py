"""Lists of games: the inbox and the lobby."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.selectors import avoided_by
from games.engine.cards import Queens
from games.play.models import Game, Invitation, News, Seat, Status
from games.play.models.time import LIVE
from sleepingqueens.runtime.database.prepared import Prepared

from .access import all_seen_by, unseen
from .acquaintance import is_unmet
from .logs import with_seats
from .players import seats_played_by
from .policy import awaited_person, count_by_game, with_a_seat_for
from .tables import Occupant, Summary, occupants_of, summary_of

PAGE = 20
LOBBY_SIZE = 50
TO_WATCH = 8
RECENT = 3
_NEVER = datetime.max.replace(tzinfo=UTC)


class Listed(NamedTuple):
    summary: Summary
    occupants: list[Occupant]
    seat: int | None  # of the player whose list it is
    queens: tuple[Queens, ...] = ()  # awake, by seat
    began_at: datetime = _NEVER
    is_on_a_side: bool = False  # the list is a child's own, on another's device

    @property
    def own(self) -> Occupant | None:
        return next((o for o in self.occupants if o.number == self.seat), None)

    @property
    def has_left(self) -> bool:
        return self.own is not None and self.own.left_ply is not None

    @property
    def is_on_anothers_side(self) -> bool:
        """A game alone of someone who plays on the reader's device."""
        return self.summary.is_solo and any(o.is_held and o.is_looked_after for o in self.occupants)

    @property
    def is_shared(self) -> bool:
        return not self.is_on_a_side and any(o.is_here and o.is_held for o in self.occupants)

    @property
    def sole_seat(self) -> int | None:
        """The reader's seat, unless the device has several and so none goes without saying."""
        return None if self.is_shared else self.seat

    @property
    def free_seats(self) -> range:
        return range(self.summary.size - len(self.occupants))

    @property
    def is_called(self) -> bool:
        """A table that is full waits only for a live game's people to come, or for its host to deal."""
        is_full = len(self.occupants) == self.summary.size
        is_awaited = self.own is not None and (self.summary.is_live or self.own.is_host)
        return self.summary.status == Status.WAITING and is_full and is_awaited


@dataclass
class Inbox:
    your_turn: list[Listed]
    invitations: list[Listed]
    their_turn: list[Listed]
    open_tables: list[Listed]
    left: list[Listed] = field(default_factory=list)  # still running, with a bot in the seat
    news: list[News] = field(default_factory=list)

    @property
    def count(self) -> int:
        return len(self.waiting_ids)

    @property
    def is_empty(self) -> bool:
        return not (self.count or self.their_turn or self.open_tables or self.left)

    @property
    def waiting_ids(self) -> list[str]:
        return [game.summary.id for game in [*self.your_turn, *self.invitations]]


def inbox(user: User) -> Inbox:
    seats = Seat.objects.filter(finished_at=None).values_list("game", flat=True)
    seated = seats.filter(user=user).union(seats.filter(holder=user))
    invited = user.invitations.filter(state=Invitation.State.OPEN).values_list("game", flat=True)
    seated = seats.filter(_with_no_strangers(), user=user) if user.is_local else seated
    games = listed([*seated, *invited[:LOBBY_SIZE]], user.pk, user)
    games = [game for game in games if user.is_local or not game.is_on_anothers_side]
    games.sort(key=lambda game: (game.summary.deadline or _NEVER, game.began_at))
    running = [game for game in games if game.summary.status == Status.PLAYING]
    playing = [game for game in running if not game.has_left]
    waiting = [game for game in games if game.summary.status == Status.WAITING]
    return Inbox(
        your_turn=[game for game in waiting if game.is_called]
        + [game for game in playing if game.summary.to_move == game.seat],
        invitations=[game for game in waiting if game.seat is None],
        their_turn=[game for game in playing if game.summary.to_move != game.seat],
        open_tables=[game for game in waiting if game.seat is not None and not game.is_called],
        left=[game for game in running if game.has_left],
        news=_news(user),
    )


def _with_no_strangers() -> Q:
    return Q(game__among_strangers=False, game__status=Status.PLAYING)


def _news(user: User) -> list[News]:
    unread = user.news.filter(is_read=False).select_related("about", "game").order_by("-at")[:PAGE]
    hidden = unseen(user, [news.about for news in unread])
    return [news for news in unread if news.about_id not in hidden]


def recent(user: User) -> list[Listed]:
    finished = user.seats.filter(finished_at__isnull=False).order_by("-finished_at")
    return listed(list(finished.values_list("game", flat=True)[:RECENT]), user.pk, user)


def next_game(user: User, *, other_than: str) -> str | None:
    if user.is_local:
        return next((one for one in inbox(user).waiting_ids if one != other_than), None)
    if not _other_seats(user.pk, other_than):  # the usual case, and far cheaper to ask
        return None
    return next((game_id for (game_id,) in _most_urgent(user.pk, other_than)), None)


def game_to_go_on_to(user: User, *, after: Game) -> str | None:
    """Only once that game waits for someone elsewhere, and not for a bot or a live player."""
    seat = after.acting_seat(user.pk)
    if after.is_live or not (seat and awaited_person(after, seat)):
        return None
    return next_game(user, other_than=after.id)


@Prepared
def _other_seats(user_id: int, game_id: str) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(finished_at=None).exclude(game=game_id).values_list("pk")
    return seats.filter(user=user_id).union(seats.filter(holder=user_id), all=True)[:1]


@Prepared
def _most_urgent(user_id: int, other_than: str) -> QuerySet[Seat, Any]:
    taken = count_by_game(Seat.objects.filter(game=OuterRef("game")))
    is_called = Q(
        Q(game__pace=LIVE) | Q(game__host=user_id), game__status=Status.WAITING, game__size=taken
    )
    seats = seats_played_by(user_id).filter(Q(game__to_move=F("number")) | is_called)
    company = Seat.objects.filter(game=OuterRef("game"), user__isnull=False).exclude(
        pk=OuterRef("pk")
    )
    seats = seats.filter(Q(user=user_id) | Exists(company))
    seats = seats.exclude(game=other_than).order_by(F("game__due_at").asc(nulls_last=True), "pk")
    return seats.values_list("game")[:1]


def lobby(user: User | None) -> list[Listed]:
    tables = Game.objects.filter(status=Status.WAITING, is_public=True, due_at__gt=timezone.now())
    newest = with_a_seat_for(user, tables).order_by("-created_at")
    return listed(
        list(newest.values_list("id", flat=True)[:LOBBY_SIZE]), user.pk if user else None, user
    )


def to_watch(user: User | None) -> list[Listed]:
    """Other people's public games, the live ones first."""
    seats = Seat.objects.filter(game=OuterRef("pk"))
    unwanted = Q(user__in={user.pk, *avoided_by(user)} if user else ()) | Q(user__is_simulated=True)
    running = Game.objects.filter(status=Status.PLAYING, is_public=True)
    newest = running.filter(~Exists(seats.filter(unwanted))).order_by("-started_at")
    games = listed(list(newest.values_list("id", flat=True)[:LOBBY_SIZE]), None, user)
    games.sort(key=lambda game: not game.summary.is_live)
    return games[:TO_WATCH]


def listed(ids: Sequence[str], user_id: int | None, reader: User | None) -> list[Listed]:
    if not ids:
        return []
    games = with_seats(ids, Game.objects.defer("queens", "deck", "secret", "remarks"))
    return [
        Listed(
            summary_of(game),
            occupants_of(game, reader.pk if reader else None, unmet=is_unmet(game, reader)),
            seat.number if (seat := game.acting_seat(user_id)) else None,
            _awake(game),
            game.created_at,
            bool(reader and reader.is_local),
        )
        for game in all_seen_by(reader, games)
    ]


def _awake(game: Game) -> tuple[Queens, ...]:
    try:
        return game.state.awake if game.started_at else ()
    except Exception:  # a damaged game must not take the list down; its own page names it
        return ()
