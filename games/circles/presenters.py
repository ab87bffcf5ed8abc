"""Standings as a podium, and a game day's tables as a spectator sees them."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import ngettext

from games.engine.cards import Queens, points
from games.play.models import Status
from games.play.presenters.people import Player, cast
from games.play.presenters.podium import Step
from games.play.presenters.words import in_points
from games.play.selectors.lists import Listed

from .models import Member
from .standings import Row

SHOWN_QUEENS = 5


class Progress(NamedTuple):
    player: Player
    queens: Queens
    points: int
    percent: int  # of the way to the nearer goal
    is_to_move: bool


class Watched(NamedTuple):
    number: int
    game_id: str
    is_over: bool
    players: list[Progress]


class Pick(NamedTuple):
    member: int
    avatar: str
    name: str
    is_ticked: bool


class Standing(NamedTuple):
    member: int
    avatar: str
    name: str
    place: int | None
    wins: float
    games: int
    period: str
    is_own: bool


def picks(members: Iterable[Member], ticked: Container[int]) -> list[Pick]:
    return [Pick(m.pk, m.user.avatar, m.user.name, m.pk in ticked) for m in members]


def table_rows(
    rows: Sequence[Row], members: Sequence[Member], own: Member, period: str
) -> list[Standing]:
    ids = {member.user_id: member.pk for member in members}
    return [
        Standing(
            ids[user.pk], user.avatar, user.name, place, wins, games, period, user.pk == own.user_id
        )
        for place, user, wins, games in rows
        if games
    ]


def podium(rows: Sequence[Row], *, of_points: bool = False) -> list[Step]:
    """A step holds all who share its place. Nobody stands on it with nothing."""
    placed = (row for row in rows if row.score and row.place and row.place <= 3)
    steps = [list(equals) for _place, equals in groupby(placed, lambda row: row.place)]
    return [
        Step(
            first.place,
            first.user.name,
            first.user.avatar,
            f"colour-{first.place}",
            _score(first.score, of_points),
            equals=tuple((row.user.name, row.user.avatar) for row in others),
        )
        for first, *others in steps
    ]


def watched(games: Sequence[Listed]) -> list[Watched]:
    return [
        Watched(number, game.summary.id, game.summary.status != Status.PLAYING, [*_progress(game)])
        for number, game in enumerate(games, 1)
    ]


def _progress(game: Listed) -> Iterator[Progress]:
    rules = game.summary.choice.engine
    needed = rules.goal(game.summary.size)
    to_be_sure = min(needed.points, points(rules.queens) // 2)  # with no goal, half of all points
    for player, queens in zip(cast(game.occupants), game.queens, strict=False):
        by_points = 0 if rules.counts_queens else points(queens) / to_be_sure
        percent = min(100, round(100 * max(len(queens) / needed.queens, by_points)))
        is_to_move = player.number == game.summary.to_move
        yield Progress(player, queens[-SHOWN_QUEENS:], rules.score(queens), percent, is_to_move)


def _score(score: float, of_points: bool) -> str:
    if of_points:
        return in_points(score)
    return ngettext("%(count)s win", "%(count)s wins", int(score)) % {"count": int(score)}
