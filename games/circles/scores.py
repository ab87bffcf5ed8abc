"""Reads a game day: its tables, and its points, which follow from their results."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from accounts.names import key_of
from games.play.models import Ending, Game, Seat, Status
from games.stats.selectors.exports import csv_lines
from sleepingqueens.runtime.database.prepared import Prepared

from .models import Circle, DayTable, GameDay
from .seating import MOST_POINTS, Player, points_for
from .standings import Row, placed


class Scores(NamedTuple):
    rows: list[Row]
    by_round: dict[int, dict[int, float]]  # by user, then by round


def running_day(circle: Circle) -> GameDay | None:
    return next(iter(_running_days(circle.pk)), None)


@Prepared
def _running_days(circle_id: str) -> QuerySet[GameDay]:
    return GameDay.objects.filter(circle=circle_id).exclude(state=GameDay.State.OVER)


def running_games(day: GameDay) -> QuerySet[Game]:
    return Game.objects.filter(
        day_table__day=day, day_table__round=day.round, status=Status.PLAYING
    )


def open_seats(user: User | int) -> QuerySet[Seat]:
    """The player's unfinished seats at game-day tables, newest first."""
    seats = Seat.objects.filter(user=user, finished_at=None, bot="", game__day_table__isnull=False)
    return seats.order_by("-pk")


def awaited_at(user: User) -> str | None:
    """The game where a room full of people waits for this player."""
    return next((game_id for (game_id,) in _seats_in_one_room(user.pk)), None)


@Prepared
def _seats_in_one_room(user_id: int) -> QuerySet[Seat, Any]:
    in_one_room = open_seats(user_id).filter(game__day_table__day__pace__in=("live", "none"))
    return in_one_room.values_list("game")


def earlier_tables(day: GameDay) -> list[list[Player]]:
    """The day's earlier tables, each with its players in the order of play."""
    tables = defaultdict(list)
    seats = Seat.objects.filter(game__day_table__day=day).order_by("number")
    for game, user, bot in seats.values_list("game", "user", "bot"):
        tables[game].append(user or bot)
    return list(tables.values())


def scores(day: GameDay) -> Scores:
    seats = Seat.objects.filter(game__day_table__day=day, finished_at__isnull=False)
    tables = defaultdict(list)
    fields = ("game", "game__day_table__round", "game__ending", "user", "rank", "left_ply")
    for game, round_, ending, *seat in seats.values_list(*fields):
        tables[game, round_, ending].append(seat)
    by_round: dict[int, dict[int, float]] = defaultdict(dict)
    for (_game, round_, ending), table in tables.items():
        ranks = [rank for _user, rank, _left in table]
        for user, rank, left_ply in table:
            is_level = ending != Ending.ABANDONED and left_ply is None  # where nobody was ahead
            by_round[user][round_] = points_for(rank, ranks) if rank else is_level * MOST_POINTS / 2
    entrants = day.entrants.filter(user__is_deleted=False).select_related("user")
    people = sorted((entrant.user for entrant in entrants), key=lambda user: key_of(user.name))
    totals = [(user, sum(by_round[user.pk].values()), len(by_round[user.pk])) for user in people]
    return Scores(placed(totals), by_round)


def table_of(game_id: str, user: User) -> DayTable | None:
    """For a member of the circle, to whom alone its game day is known."""
    return next(iter(_table_of(game_id, user.pk)), None)


@Prepared
def _table_of(game_id: str, user_id: int) -> QuerySet[DayTable]:
    tables = DayTable.objects.filter(game=game_id).select_related("day")
    return tables.filter(day__circle__members__user=user_id, day__circle__members__state="in")


def as_csv(day: GameDay) -> Iterator[str]:
    (rows, by_round), rounds = scores(day), range(1, day.round + 1)

    def cells(row: Row) -> list[object]:
        points = by_round[row.user.pk]
        each = [f"{points[n]:g}" if n in points else "" for n in rounds]
        return [row.place, row.user.name, f"{row.score:g}", *each, row.user.username]

    columns = ["place", "player", "points", *(f"round_{n}" for n in rounds), "username"]
    return csv_lines(columns, (cells(row) for row in rows if row.games))
