"""How often each of a finished game's players has won, in their games together so far."""

from collections import Counter
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.play.models import Game, Seat
from sleepingqueens.runtime.database.prepared import Prepared

_SEATS = Seat.objects.filter(game=OuterRef("game"))


def running_score(game: Game) -> Counter[int | None]:
    """Wins by user. Alone against the same bots, theirs are under None."""
    people = [seat.user_id for seat in game.seated if seat.user_id]
    if game.is_solo:
        levels = {seat.bot for seat in game.seated if not seat.user_id}
        winners = _against_bots(game.finished_at, people[0], game.size, *levels)
    else:
        winners = _among_people(game.finished_at, *people)
    return Counter(user for _game, user in winners)


@Prepared
def _among_people(until: datetime, *people: int) -> QuerySet[Seat, Any]:
    return _winners(_together(until, *people))


@Prepared
def _against_bots(until: datetime, user: int, size: int, *levels: str) -> QuerySet[Seat, Any]:
    other_bots = _SEATS.filter(user=None).exclude(bot__in=levels)
    return _winners(_together(until, user).filter(~Exists(other_bots), game__size=size))


def _together(until: datetime, *people: int) -> QuerySet[Seat]:
    return Seat.objects.filter(
        *(Exists(_SEATS.filter(user=other)) for other in people[1:]),
        ~Exists(_SEATS.exclude(user=None).filter(*(~Q(user=person) for person in people))),
        user=people[0],
        finished_at__lte=until,
        game__origin="",
    )


def _winners(seats: QuerySet[Seat]) -> QuerySet[Seat, Any]:
    winners = Seat.objects.filter(game__in=seats.values("game"), rank=1)
    return winners.values_list("game", "user").distinct()
