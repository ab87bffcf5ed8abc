"""Keeps each circle's totals. They are written under the endings' lock."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import combinations, groupby
from operator import attrgetter, itemgetter
from typing import Any

from django.db.models import Max, Q, QuerySet

from games.circles.models import Circle, CountedGame, DayTable, Meeting, Member, Wins
from games.circles.standings import periods_of
from games.play.models import Game, Seat
from games.play.services.locks import lock_endings
from games.stats.models import Recount
from games.stats.services.ledger import store
from sleepingqueens.runtime.database.batches import briefly

from . import crowns
from .locks import announce


class _Totals:
    def __init__(
        self, circle: Circle, wins: Iterable[Wins] = (), meetings: Iterable[Meeting] = ()
    ) -> None:
        self.circle = circle
        self.wins = {(row.period, row.user_id): row for row in wins}
        self.meetings = {(row.first_id, row.second_id): row for row in meetings}

    def add(self, ranks: Mapping[int, int], moment: datetime) -> None:
        for period in periods_of(self.circle, moment).values():
            for user, rank in ranks.items():
                if (period, user) not in self.wins:
                    self.wins[period, user] = Wins(circle=self.circle, period=period, user_id=user)
                self.wins[period, user].games += 1
                self.wins[period, user].wins += rank == 1
        for a, b in combinations(sorted(ranks), 2):
            if (a, b) not in self.meetings:
                self.meetings[a, b] = Meeting(circle=self.circle, first_id=a, second_id=b)
            meeting = self.meetings[a, b]
            meeting.games += 1
            meeting.first_ahead += ranks[a] < ranks[b]
            meeting.second_ahead += ranks[b] < ranks[a]

    def add_all(self, games: QuerySet[CountedGame]) -> None:
        rows = games.filter(game__seats__user__is_deleted=False, game__seats__rank__isnull=False)
        seat = ("game__seats__number", "game__seats__user", "game__seats__rank")
        ordered = rows.values_list("game", "seats", "finished_at", *seat).order_by("game")
        for (_game, numbers, moment), seats in groupby(ordered.iterator(), itemgetter(0, 1, 2)):
            self.add({user: rank for *_, n, user, rank in seats if str(n) in numbers}, moment)

    def are_stored(self) -> bool:
        return not any(map(any, self._differences()))

    def mend(self) -> None:
        """Stores only what differs, since a big circle has tens of thousands of rows."""
        (old_wins, wins), (old_meetings, meetings) = self._differences()
        Wins.objects.filter(pk__in=old_wins).delete()
        Meeting.objects.filter(pk__in=old_meetings).delete()
        _Totals(self.circle, wins, meetings).save()

    def _differences(self) -> list[tuple[list[int], list[Any]]]:
        """For wins, and for meetings: the ids of wrong rows, and the rows that are missing."""
        wins = ("period", "user_id", "games", "wins")
        meetings = ("first_id", "second_id", "games", "first_ahead", "second_ahead")
        return [
            _difference(self.circle.wins.all(), self.wins.values(), wins),
            _difference(self.circle.meetings.all(), self.meetings.values(), meetings),
        ]

    def save(self) -> None:
        store(Wins, self.wins.values(), "circle", "period", "user")
        store(Meeting, self.meetings.values(), "circle", "first", "second")


def count_game(game: Game) -> None:
    people = {seat.user_id: seat for seat in game.persons if seat.user_id}
    if len(people) < 2 or game.finished_at is None:
        return
    by_circle = defaultdict(list)
    members = Member.objects.filter(user__in=people, state=Member.State.IN)
    for member in members.select_related("circle"):
        by_circle[member.circle].append(people[member.user_id])
    for circle, seats in by_circle.items():
        if len(seats) > 1 and game.has_result:
            _count(circle, game, seats, game.finished_at, is_all_members=len(seats) == len(people))
        # A game day's pages look again by themselves, and there may be 200 of them.
        if len(seats) > 1 and not DayTable.objects.filter(game=game).exists():
            announce(circle.id)


def _count(
    circle: Circle, game: Game, seats: list[Seat], moment: datetime, *, is_all_members: bool
) -> None:
    numbers = "".join(sorted(str(seat.number) for seat in seats))
    circle.games.create(game=game, seats=numbers, is_all_members=is_all_members, finished_at=moment)
    ranks = {seat.user_id: seat.rank for seat in seats if seat.user_id and seat.rank}
    wins = circle.wins.filter(user__in=ranks, period__in=periods_of(circle, moment).values())
    totals = _Totals(circle, wins, circle.meetings.filter(first__in=ranks, second__in=ranks))
    totals.add(ranks, moment)
    totals.save()
    crowns.expect(circle, moment)


def recount(circle: Circle) -> None:
    """Adds up with no lock. Only a circle whose totals are wrong, or have just changed, takes it."""
    while basis := _basis(circle.pk):
        totals = _Totals(basis[0])
        last = circle.games.aggregate(last=Max("pk"))["last"] or 0
        totals.add_all(circle.games.filter(pk__lte=last))
        if totals.are_stored():
            return
        with briefly():
            lock_endings()
            if _basis(circle.pk) == basis:
                totals.add_all(circle.games.filter(pk__gt=last))
                return totals.mend()


def recount_all() -> None:
    for circle in list(Circle.objects.all()):
        recount(circle)


def recount_for(user_id: int) -> None:
    counted = CountedGame.objects.filter(game__seats__user=user_id).values("circle")
    totalled = Wins.objects.filter(user=user_id).values("circle")
    for circle in list(Circle.objects.filter(Q(pk__in=counted) | Q(pk__in=totalled))):
        recount(circle)
        announce(circle.id)


def _basis(circle_id: str) -> tuple[Circle, str, int | None] | None:
    """Sums made on another basis are stale: the weeks have moved, or a merge has moved seats."""
    circle = Circle.objects.filter(pk=circle_id).first()
    last_merge = Recount.objects.aggregate(last=Max("pk"))["last"]
    return (circle, circle.time_zone, last_merge) if circle else None


def _difference(
    stored: QuerySet[Any], right: Iterable[Any], columns: tuple[str, ...]
) -> tuple[list[int], list[Any]]:
    found = {row[1:]: row[0] for row in stored.values_list("pk", *columns)}
    missing = [row for row in right if found.pop(attrgetter(*columns)(row), None) is None]
    return list(found.values()), missing
