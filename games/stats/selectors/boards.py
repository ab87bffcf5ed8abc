"""The leaderboards. Each is an index over totals, so none depends on the number of games."""

import math
from collections.abc import Callable
from datetime import UTC, timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import PlayerKind, User
from accounts.selectors import avoided_by
from games.play.selectors.access import may_see_profile
from games.play.selectors.acquaintance import names_for
from games.stats.models import Month, Standing
from games.stats.ratings import BOARD_OPPONENTS, PROVISIONAL_GAMES

from .players import unseen_rivals

TOP = 50
INACTIVE_AFTER = timedelta(days=90)
MONTH_GAMES = 5


class Row(NamedTuple):
    place: int | None  # None: the reader, who is not on this board
    user: User
    score: float | None
    games: int
    is_provisional: bool = False
    is_inactive: bool = False
    opponents_needed: int = 0
    name: str = ""
    has_profile: bool = False  # that this reader may open


def all_time(reader: User | None) -> list[Row]:
    def row(s: Standing) -> Row:
        return _rated_row(s)._replace(opponents_needed=max(0, BOARD_OPPONENTS - s.rated_opponents))

    established = Q(
        rated_games__gte=PROVISIONAL_GAMES,
        rated_opponents__gte=BOARD_OPPONENTS,
        last_rated_at__gt=timezone.now() - INACTIVE_AFTER,
    )
    return _board(Standing.objects.all(), established, "rating", row, reader)


def wins(reader: User | None) -> list[Row]:
    def row(s: Standing) -> Row:
        return Row(None, s.user, s.wins_with_people, s.games_with_people)

    if reader is None:
        return []
    played = Q(games_with_people__gt=0)
    return _board(_played_with(reader), played, "wins_with_people", row, reader, with_guests=True)


def friends(reader: User | None) -> list[Row]:
    if reader is None:
        return []
    return _board(_played_with(reader), Q(rated_games__gt=0), "rating", _rated_row, reader)


def ladder(reader: User | None) -> list[Row]:
    def row(s: Standing) -> Row:
        inactive = bool(s.last_ladder_at and s.last_ladder_at < timezone.now() - INACTIVE_AFTER)
        return Row(
            None, s.user, s.ladder, s.ladder_games, s.ladder_games < PROVISIONAL_GAMES, inactive
        )

    active = Q(last_ladder_at__gt=timezone.now() - INACTIVE_AFTER)
    return _board(Standing.objects.all(), active, "ladder", row, reader)


def this_month(reader: User | None) -> list[Row]:
    def row(month: Month) -> Row:
        return Row(None, month.user, month.above_chance, month.games, month.games < MONTH_GAMES)

    months = Month.objects.filter(month=timezone.now().astimezone(UTC).date().replace(day=1))
    return _board(months, Q(games__gte=MONTH_GAMES), "above_chance", row, reader, steps=60)


BOARDS = {"wins": wins, "all": all_time, "month": this_month, "friends": friends, "bots": ladder}


def is_on_a_board(user: User) -> bool:
    against_bots = Q(
        last_ladder_at__gt=timezone.now() - INACTIVE_AFTER, user__kind=PlayerKind.MEMBER
    )
    return Standing.objects.filter(Q(games_with_people__gt=0) | against_bots, user=user).exists()


def with_places(reader: User | None) -> list[str]:
    """The boards on which anyone has a place."""
    return [name for name, rows_of in BOARDS.items() if any(row.place for row in rows_of(reader))]


def _played_with(reader: User) -> QuerySet[Standing]:
    opponents = reader.rivalries.exclude(opponent__in=avoided_by(reader) | unseen_rivals(reader))
    return Standing.objects.filter(Q(user__in=opponents.values("opponent")) | Q(user=reader))


def _rated_row(s: Standing) -> Row:
    inactive = bool(s.last_rated_at and s.last_rated_at < timezone.now() - INACTIVE_AFTER)
    return Row(None, s.user, s.rating, s.rated_games, s.rated_games < PROVISIONAL_GAMES, inactive)


def _board(
    totals: QuerySet[Any],
    qualifies: Q,
    score: str,
    row: Callable[[Any], Row],
    reader: User | None,
    *,
    steps: int = 1,
    with_guests: bool = False,
) -> list[Row]:
    """Scores that round to the same 1/`steps` look the same, and so share a place."""

    def level(value: float | None) -> int:
        return math.floor((value or 0) * steps + 0.5)

    totals = totals.select_related("user")
    kinds = Q() if with_guests else Q(user__kind=PlayerKind.MEMBER)
    ranked = totals.filter(qualifies, kinds, user__is_active=True, user__is_hidden=False)
    rows: list[Row] = []
    for place, found in enumerate(map(row, ranked.order_by(f"-{score}", "user")[:TOP]), 1):
        tied = rows and level(rows[-1].score) == level(found.score)
        rows.append(found._replace(place=rows[-1].place if tied else place))

    if reader and all(found.user != reader for found in rows):
        if own := ranked.filter(user=reader).first():
            next_level = (level(getattr(own, score)) + 0.5) / steps
            ahead = ranked.filter(**{f"{score}__gte": next_level}).count()
            rows.append(row(own)._replace(place=ahead + 1))
        else:
            own = totals.filter(user=reader).first()
            rows.append(row(own) if own else Row(None, reader, None, 0))

    names = names_for(reader, [found.user for found in rows])
    return [
        found._replace(name=names[found.user.pk], has_profile=may_see_profile(reader, found.user))
        for found in rows
    ]
