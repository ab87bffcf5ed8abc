"""Finds whatever is due. With nothing due, it is a handful of index look-ups."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from itertools import chain
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import letters, tickets
from accounts.models import Letter
from games import features, jobs, limits
from games.models import Game, News, Nudge, Poke, Recount, Review, Seat, Status, Upload, Vacation
from sleepingqueens.runtime.database.prepared import Prepared

from . import damage, deletion, downtime, leaving, mending, repeats, tables, thinking, vacations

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


def _any_due(model: Any) -> Prepared:
    soonest_first = model.objects.order_by("due_at").values_list("pk")
    return Prepared(lambda now: soonest_first.filter(due_at__lte=now)[:1])


_due_games, _due_letters, _due_nudges, _due_reviews = map(_any_due, (Game, Letter, Nudge, Review))
_due_recounts = _any_due(Recount)


def sweep() -> None:
    now = timezone.now()
    if _due_games(now):
        _sweep_games(now)
    for (user_id,) in _ended_vacations(now):
        _alone(partial(vacations.end, user_id, only_if_due=True))
    for game_id, number in _lost_hints(now):
        _alone(partial(thinking.chase_hint, game_id, number))
    for work in chain.from_iterable(features.run(features.WHEN_WORK_IS_DUE)):
        _alone(work)
    now = timezone.now()  # that work may have made more
    if _due_letters(now):
        jobs.letters()
    if _due_nudges(now):
        jobs.nudges()
    if _due_reviews(now):
        jobs.reviews()
    if _due_recounts(now):
        jobs.recounts()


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
    Nudge.objects.filter(due_at=None, created_at__lt=now - limits.NUDGE_LIFE).delete()
    News.objects.filter(at__lt=now - limits.NEWS_LIFE).delete()
    Poke.objects.filter(at__lt=now - limits.DAY).delete()
    Recount.objects.filter(due_at=None, at__lt=now - limits.DAY).delete()
    Upload.objects.filter(created_at__lt=now - limits.UPLOAD_LIFE).delete()
    letters.tidy()
    tickets.tidy()
    # A day after its table closed, a code may be given out again.
    coded = Game.objects.exclude(code="").exclude(status=Status.WAITING)
    lately = Q(started_at__gt=now - limits.DAY) | Q(cancelled_at__gt=now - limits.DAY)
    coded.exclude(lately).update(code="")
    for guest in deletion.idle_guests()[:BATCH]:
        _alone(partial(deletion.delete_if_idle, guest))
    repeats.tidy()
    Session.objects.filter(expire_date__lt=now).delete()
    for work in mending.due():
        _alone(work)


def _time_out(game_id: str) -> None:
    with damage.set_aside_if_damaged(game_id):
        leaving.time_out(game_id)


def _alone(work: Callable[[], None]) -> None:
    """One broken game must not hold up the deadlines of all the rest."""
    try:
        work()
    except Exception:
        log.exception("Due work failed, and will be tried again")
