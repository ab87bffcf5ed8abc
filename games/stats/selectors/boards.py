"""The leaderboards. Each is an index over totals, so none depends on the number of games."""

import math
from datetime import UTC, timedelta
from functools import partial
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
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
    rating: float | None = None  # beside wins
    name: str = ""
    has_profile: bool = False  # that this reader may open


class Board(NamedTuple):
    who: str
    period: str


BOARDS = [Board(who, period) for who in ("people", "everyone") for period in ("all", "month")]
BOTS = Board("bots", "all")
BOT_GAMES, SETTLED_BOT_GAMES = 20, 100


def has_places(board: Board, reader: User | None) -> bool:
    return (ranked_bots() if board == BOTS else _ranked(board, reader)).exists()


def ranked_bots() -> QuerySet[Standing]:
    """Bot accounts, by their games alone against the site's own bots."""
    shown = {"user__is_active": True, "user__is_hidden": False, "user__maker__is_active": True}
    found = Standing.objects.filter(ladder_games__gte=BOT_GAMES, **shown)
    return found.select_related("user").defer("tally", "by_rules").order_by("-ladder", "user")


def is_on_a_board(user: User) -> bool:
    of_their_bots = Q(user__in=user.bots.values("pk"), ladder_games__gte=BOT_GAMES)
    return Standing.objects.filter(Q(user=user, games_with_people__gt=0) | of_their_bots).exists()


def _totals(board: Board, reader: User | None) -> QuerySet[Any]:
    month = timezone.now().astimezone(UTC).date().replace(day=1)
    totals: QuerySet[Any] = (
        Standing.objects.defer("tally", "by_rules")
        if board.period == "all"
        else Month.objects.filter(month=month).defer("finds")
    )
    if board.who == "everyone":
        return totals
    if reader is None:
        return totals.none()
    opponents = reader.rivalries.exclude(opponent__in=avoided_by(reader) | unseen_rivals(reader))
    theirs = totals.filter(Q(user__in=opponents.values("opponent")) | Q(user=reader))
    with_rating: QuerySet[Any] = theirs.annotate(rating_now=F("user__standing__rating"))
    return with_rating


def _ranked(board: Board, reader: User | None) -> QuerySet[Any]:
    totals = _totals(board, reader).filter(user__is_active=True, user__is_hidden=False)
    if board.who == "people":
        return totals.filter(games_with_people__gt=0)
    members = totals.filter(user__kind=PlayerKind.MEMBER)
    if board.period == "month":
        return members.filter(games__gte=MONTH_GAMES)
    return members.filter(
        rated_games__gte=PROVISIONAL_GAMES,
        rated_opponents__gte=BOARD_OPPONENTS,
        last_rated_at__gt=timezone.now() - INACTIVE_AFTER,
    )


def _row(board: Board, totals: Any) -> Row:
    if board.who == "people":
        wins, games = totals.wins_with_people, totals.games_with_people
        return Row(None, totals.user, wins, games, rating=totals.rating_now)
    if board.period == "month":
        return Row(None, totals.user, totals.above_chance, totals.games, totals.games < MONTH_GAMES)
    last = totals.last_rated_at
    return Row(
        None,
        totals.user,
        totals.rating,
        totals.rated_games,
        is_provisional=totals.rated_games < PROVISIONAL_GAMES,
        is_inactive=bool(last and last < timezone.now() - INACTIVE_AFTER),
        opponents_needed=max(0, BOARD_OPPONENTS - totals.rated_opponents),
    )


def rows_of(board: Board, reader: User | None) -> list[Row]:
    """Scores that look the same share a place."""
    score, steps = ("rating", 1) if board.period == "all" else ("above_chance", 60)
    if board.who == "people":
        score, steps = "wins_with_people", 1

    def level(value: float | None) -> int:
        return math.floor((value or 0) * steps + 0.5)

    row, ranked = partial(_row, board), _ranked(board, reader).select_related("user")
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
            own = _totals(board, reader).filter(user=reader).first()
            rows.append(row(own) if own else Row(None, reader, None, 0))

    names = names_for(reader, [found.user for found in rows])
    return [
        found._replace(name=names[found.user.pk], has_profile=may_see_profile(reader, found.user))
        for found in rows
    ]
