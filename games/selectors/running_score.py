"""How often each of a finished game's players has won, in their games together so far."""

from collections import Counter

from django.db.models import Exists, OuterRef

from games.models import Game, Seat


def running_score(game: Game) -> Counter[int | None]:
    """Wins by user. Alone against the same bots, theirs are under None."""
    people = [seat.user_id for seat in game.seated if seat.user_id]
    seats = Seat.objects.filter(game=OuterRef("game"))
    own = Seat.objects.filter(user=people[0], finished_at__lte=game.finished_at)
    together = own.filter(
        *(Exists(seats.filter(user=other)) for other in people[1:]),
        ~Exists(seats.exclude(user=None).exclude(user__in=people)),
    )
    if game.is_solo:
        levels = {seat.bot for seat in game.seated if not seat.user_id}
        other_bots = seats.filter(user=None).exclude(bot__in=levels)
        together = together.filter(~Exists(other_bots), game__size=game.size)
    winners = Seat.objects.filter(game__in=together.values("game"), rank=1)
    return Counter(user for _game, user in winners.values_list("game", "user").distinct())
