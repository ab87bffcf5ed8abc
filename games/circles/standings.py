"""Reads the totals: who has won most, and who has beaten whom."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.stats.models import Month
from games.stats.presenters import progress
from games.stats.selectors.exports import csv_lines
from sleepingqueens.runtime.database.prepared import Prepared

from .models import Circle, Crown, Member

PERIODS = ("week", "month", "all")
SHOWN_MEETINGS = 10


class Row(NamedTuple):
    place: int | None  # None before a first game
    user: User
    score: float
    games: int


class Duel(NamedTuple):
    leader: User
    ahead: int
    behind: int
    other: User


def periods_of(circle: Circle, moment: datetime) -> dict[str, str]:
    local = moment.astimezone(circle.zone)
    return {"week": f"{local:%G-W%V}", "month": f"{local:%Y-%m}", "all": "all"}


def placed(scores: Sequence[tuple[User, float, int]]) -> list[Row]:
    """Each is a player, their score and their games. Equals share a place, and keep their order."""
    rows: list[Row] = []
    for user, score, games in sorted(scores, key=lambda one: (-one[1], not one[2])):
        place = rows[-1].place if rows and rows[-1].score == score else len(rows) + 1
        rows.append(Row(place if games else None, user, score, games))
    return rows


def standings(circle: Circle, members: Sequence[Member], period: str) -> list[Row]:
    stored = circle.wins.filter(period=periods_of(circle, timezone.now())[period])
    totals = {
        user: (wins, games) for user, wins, games in stored.values_list("user", "wins", "games")
    }
    return placed([(m.user, *totals.get(m.user_id, (0, 0))) for m in members if not m.user.is_bot])


def duels(circle: Circle, members: Sequence[Member], of: User | None) -> list[Duel]:
    """One member's, or else those of the pairs who have met most."""
    people = {member.user_id: member.user for member in members}
    columns = ("first_id", "second_id", "first_ahead", "second_ahead")
    rows = circle.meetings.order_by("-games", "pk").values_list(*columns, named=True)
    rows = rows.filter(Q(first=of) | Q(second=of)) if of else rows[: 5 * SHOWN_MEETINGS]
    found = []
    for row in rows:
        if row.first_id in people and row.second_id in people:
            sides = [
                (people[row.first_id], row.first_ahead),
                (people[row.second_id], row.second_ahead),
            ]
            (leader, ahead), (other, behind) = sorted(sides, key=lambda s: (s[0] != of, -s[1]))
            found.append(Duel(leader, ahead, behind, other))
    return found if of else found[:SHOWN_MEETINGS]


def hall_of_fame(circle: Circle) -> list[tuple[date, list[Crown]]]:
    months = groupby(_crowns(circle.pk), attrgetter("month"))
    return [(date.fromisoformat(f"{month}-01"), list(shared)) for month, shared in months]


@Prepared
def _crowns(circle_id: str) -> QuerySet[Crown]:
    return Crown.objects.filter(circle=circle_id).select_related("user").order_by("-month", "pk")


def as_csv(own: Member, members: Sequence[Member]) -> Iterator[str]:
    """Whoever looks after children also gets how those children are doing."""
    circle = own.circle
    children = {
        m.user_id: list[Month]()
        for m in members
        if m.user.device_of_id == own.user_id or (own.is_keeper and m.is_in_care)
    }
    for found in Month.objects.filter(user__in=children):
        children[found.user_id].append(found)
    more = progress.COLUMNS if children else []
    month, week = ({r.user: r for r in standings(circle, members, p)} for p in ("month", "week"))
    columns = ["place", "player", "games", "wins", "month_games", "month_wins"]
    rows = (
        [place, user.name, games, wins]
        + [figure for span in (month, week) for figure in (span[user].games, span[user].score)]
        + [user.username]
        + (progress.as_cells(children[user.pk]) if user.pk in children else [""] * len(more))
        for place, user, wins, games in standings(circle, members, "all")
    )
    return csv_lines([*columns, "week_games", "week_wins", "username", *more], rows)
