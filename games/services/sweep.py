"""Finds whatever is due. With nothing due, it is a handful of index look-ups."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from itertools import chain

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts import letters, tickets
from accounts.models import User
from games import features, jobs, limits
from games.models import Game, News, Nudge, Poke, Review, Seat, Status, Upload, Vacation

from . import damage, deletion, delivery, downtime, leaving, repeats, tables, thinking, vacations

log = logging.getLogger(__name__)
BATCH = 300
BOT_GRACE = timedelta(seconds=1)  # a bot's own message has this long before it counts as lost


def sweep() -> None:
    now = timezone.now()
    games = Game.objects.filter(due_at__lte=now).order_by("due_at")
    late_bots = games.filter(bot_to_move=True, due_at__lte=now - BOT_GRACE)
    for game_id, ply in late_bots.values_list("id", "ply")[:BATCH]:
        jobs.bot_turn(game_id, ply)
    clocks = games.filter(bot_to_move=False, due_at__lte=downtime.known_up_until())
    for game_id, status in clocks.values_list("id", "status")[:BATCH]:
        _alone(partial(tables.expire if status == Status.WAITING else _time_out, game_id))
    ending = Vacation.objects.filter(is_over=False, ends_at__lte=now)
    for user_id in ending.values_list("user", flat=True)[:BATCH]:
        _alone(partial(vacations.end, user_id, only_if_due=True))
    hints = Seat.objects.filter(hint_due_at__lte=now)
    for game_id, number in hints.values_list("game", "number")[:BATCH]:
        _alone(partial(thinking.chase_hint, game_id, number))
    for work in chain.from_iterable(features.run(features.WHEN_WORK_IS_DUE)):
        _alone(work)
    if letters.due().exists():
        jobs.letters()
    if delivery.due().exists():
        jobs.nudges()
    if Review.objects.filter(due_at__lte=now).exists():
        jobs.reviews()


def tidy() -> None:
    now = timezone.now()
    Nudge.objects.filter(due_at=None, created_at__lt=now - limits.NUDGE_LIFE).delete()
    News.objects.filter(at__lt=now - limits.NEWS_LIFE).delete()
    Poke.objects.filter(at__lt=now - limits.DAY).delete()
    Upload.objects.filter(created_at__lt=now - limits.UPLOAD_LIFE).delete()
    letters.tidy()
    tickets.tidy()
    # A day after its table closed, a code may be given out again.
    coded = Game.objects.exclude(code="").exclude(status=Status.WAITING)
    coded.exclude(started_at__gt=now - limits.DAY).update(code="")
    for guest in deletion.idle_guests()[:BATCH]:
        _alone(partial(deletion.delete_account, guest))
    repeats.tidy()
    Session.objects.filter(expire_date__lt=now).delete()
    # Suspended by release 1.0.0 or by a bare update, neither of which left the games.
    playing = Seat.objects.filter(user=OuterRef("pk"), finished_at=None, bot="")
    for user in User.objects.filter(Exists(playing), is_active=False):
        _alone(partial(deletion.leave_everything, user))


def _time_out(game_id: str) -> None:
    with damage.set_aside_if_damaged(game_id):
        leaving.time_out(game_id)


def _alone(work: Callable[[], None]) -> None:
    """One broken game must not hold up the deadlines of all the rest."""
    try:
        work()
    except Exception:
        log.exception("Due work failed, and will be tried again")
