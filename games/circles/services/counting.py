"""Keeps each circle's totals. They are written under the ledger's lock."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import combinations, groupby
from operator import attrgetter, itemgetter

from django.db import transaction
from django.db.models import Max, QuerySet

from games.circles.models import Circle, CountedGame, DayTable, Meeting, Member, Wins
from games.circles.standings import periods_of
from games.models import Game, Seat
from games.services.ledger import Ledger, store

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
        wins = ("period", "user_id", "games", "wins")
        meetings = ("first_id", "second_id", "games", "first_ahead", "second_ahead")
        return set(self.circle.wins.values_list(*wins)) == set(
            map(attrgetter(*wins), self.wins.values())
        ) and set(self.circle.meetings.values_list(*meetings)) == set(
            map(attrgetter(*meetings), self.meetings.values())
        )

    def save(self) -> None:
        store(Wins, self.wins.values(), "circle", "period", "user")
        store(Meeting, self.meetings.values(), "circle", "first", "second")


def count_game(game: Game) -> None:
    people = {seat.user_id: seat for seat in game.seated if seat.user_id}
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


@transaction.atomic
def recount(circle: Circle) -> None:
    Ledger.locked()
    totals = _Totals(circle)
    totals.add_all(circle.games.all())
    circle.wins.all().delete()
    circle.meetings.all().delete()
    totals.save()


def recount_all() -> None:
    """Adds up with no lock. Only a circle whose totals are wrong, or have just changed, takes it."""
    for circle in list(Circle.objects.all()):
        totals, counted = _Totals(circle), 0
        for _try in range(3):  # a game may end between the adding and the comparing
            last = circle.games.aggregate(last=Max("pk"))["last"] or 0
            totals.add_all(circle.games.filter(pk__gt=counted, pk__lte=last))
            counted = last
            if totals.are_stored():
                break
        else:
            with suppress(Circle.DoesNotExist):
                recount(Circle.objects.get(pk=circle.pk))
