"""A player's totals after unrated games moved to or from them. No lock is held for the replaying."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.play import jobs, limits
from games.play.models import Seat
from games.play.selectors.logs import replay_all
from games.play.services.locks import lock_endings
from games.stats import hooks
from games.stats.models import Month, Recount, Rivalry, SiteStats, Standing
from sleepingqueens.runtime.database.batches import briefly

from .ledger import Ledger

log = logging.getLogger(__name__)
TASK = "games.bots.recounts"
GAMES_IN_A_REQUEST = 200  # a longer history is left to a worker
CLAIM = timedelta(minutes=5)
_RATED = ("mu", "sigma", "rating", "rated_games", "rated_opponents", "last_rated_at")


def ask(*users: User) -> None:
    """Marks the player's totals for a recount. Call it in the transaction that moved games."""
    lock_endings()
    Recount.objects.bulk_create(Recount(user=user, due_at=timezone.now()) for user in users)


def hurry(*users: User) -> None:
    """Recounts a short history at once, so that the next page has the right totals."""
    if Seat.objects.filter(user__in=users).count() <= GAMES_IN_A_REQUEST:
        run_due(Q(user__in=users))
    else:
        jobs.send_task(TASK)


def run_again(since: int) -> None:
    """Those after this id, whose results a rebuild may have overwritten."""
    Recount.objects.filter(pk__gt=since).update(due_at=timezone.now())
    run_due()


def run_due(which: Q | None = None) -> None:
    for row in list(Recount.objects.filter(which or Q(), due_at__lte=timezone.now())):
        until = timezone.now() + CLAIM
        if Recount.objects.filter(pk=row.pk, due_at=row.due_at).update(due_at=until):
            try:
                _recount(row.user_id)
                hooks.recounting(row.user_id)
                Recount.objects.filter(pk=row.pk, due_at=until).update(due_at=None)
            except Exception:
                log.exception("A recount failed, and will be tried again")


def tidy() -> None:
    Recount.objects.filter(due_at=None, at__lt=timezone.now() - limits.DAY).delete()


def _recount(user_id: int) -> None:
    while True:
        book, replayed = Ledger(SiteStats()), _seats_in_history(user_id)
        _enter(book, replayed)
        with briefly():
            lock_endings()
            seats = _seats_in_history(user_id)
            if seats[: len(replayed)] == replayed:  # or else another merge came in between
                _enter(book, seats[len(replayed) :])
                return _store(book, user_id)


def _seats_in_history(user_id: int) -> list[tuple[str, int]]:
    """Each person's at each of the player's finished games, in the order of their ends."""
    games = Seat.objects.filter(user=user_id, finished_at__isnull=False).values("game")
    seats = Seat.objects.filter(game__in=games, user__isnull=False)
    return list(seats.order_by("finished_at", "game", "number").values_list("game", "user"))


def _enter(book: Ledger, seats: Sequence[tuple[str, int]]) -> None:
    for found in replay_all(dict.fromkeys(game_id for game_id, _user in seats)):
        book.add(found.game, found.events, found)


def _store(book: Ledger, user_id: int) -> None:
    """One player's games cannot give ratings, so those stay as they are."""
    stored = Standing.objects.filter(user=user_id)
    rated = stored.values(*_RATED).first() or {}
    stored.delete()
    if standing := book.standings.get(user_id):
        vars(standing).update(rated)
        standing.save()
    Month.objects.filter(user=user_id).delete()
    Month.objects.bulk_create(row for row in book.months.values() if row.user_id == user_id)
    Rivalry.objects.filter(Q(user=user_id) | Q(opponent=user_id)).delete()
    Rivalry.objects.bulk_create(row for pair, row in book.rivalries.items() if user_id in pair)
