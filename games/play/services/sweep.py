"""Finds whatever is due. With nothing due, it is a handful of index look-ups."""

import logging
from datetime import datetime, timedelta
from functools import partial
from itertools import chain
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import repeats, tickets
from games.play import hooks, jobs, limits
from games.play.models import Game, News, Poke, Seat, Status, Vacation
from games.play.services import hints
from sleepingqueens.runtime.database.prepared import Prepared, any_due

from . import damage, downtime, leaving, tables, vacations

log = logging.getLogger(__name__)
BATCH = 300
BOT_GRACE = timedelta(seconds=1)  # a bot's own message has this long before it counts as lost


@Prepared
def _ended_vacations(now: datetime) -> QuerySet[Vacation, Any]:
    ended = Vacation.objects.filter(is_over=False, ends_at__lte=now)
    return ended.order_by("ends_at").values_list("user")[:BATCH]


@Prepared
def _lost_hints(now: datetime) -> QuerySet[Seat, Any]:
    lost = Seat.objects.filter(hint_due_at__lte=now)
    return lost.order_by("hint_due_at").values_list("game", "number")[:BATCH]


_due_games = any_due(Game)


def sweep() -> None:
    now = timezone.now()
    if _due_games(now):
        _sweep_games(now)
    for (user_id,) in _ended_vacations(now):
        _alone(partial(vacations.end, user_id, only_if_due=True))
    for game_id, number in _lost_hints(now):
        _alone(partial(hints.chase_hint, game_id, number))
    for work in chain.from_iterable(hooks.due_work()):
        _alone(work)
    hooks.swept()


def _sweep_games(now: datetime) -> None:
    games = Game.objects.filter(due_at__lte=now).order_by("due_at")
    late_bots = games.filter(bot_to_move=True, due_at__lte=now - BOT_GRACE)
    for game_id, ply in late_bots.values_list("id", "ply")[:BATCH]:
        jobs.bot_turn(game_id, ply)
    clocks = games.filter(bot_to_move=False, due_at__lte=downtime.known_up_until())
    for game_id, status in clocks.values_list("id", "status")[:BATCH]:
        _alone(partial(tables.expire if status == Status.WAITING else _time_out, game_id))


def tidy() -> None:
    now = timezone.now()
    News.objects.filter(at__lt=now - limits.NEWS_LIFE).delete()
    Poke.objects.filter(at__lt=now - limits.DAY).delete()
    tickets.tidy()
    # A day after its table closed, a code may be given out again.
    coded = Game.objects.exclude(code="").exclude(status=Status.WAITING)
    lately = Q(started_at__gt=now - limits.DAY) | Q(cancelled_at__gt=now - limits.DAY)
    coded.exclude(lately).update(code="")
    repeats.tidy()
    Session.objects.filter(expire_date__lt=now).delete()
    for work in chain.from_iterable(hooks.tidying()):
        _alone(work)


def _time_out(game_id: str) -> None:
    with damage.set_aside_if_damaged(game_id):
        leaving.time_out(game_id)


def _alone(work: hooks.Work) -> None:
    """One broken game must not hold up the deadlines of all the rest."""
    try:
        work()
    except Exception:
        log.exception("Due work failed, and will be tried again")
