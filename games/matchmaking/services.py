"""Asking for a game, and what becomes of it. The queue's lock comes before games'."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.notifications.kinds.games import Awaited
from games.notifications.services import nudging
from games.play import jobs, limits
from games.play.models import Game, Seat, Status
from games.play.refusals import Refused
from games.play.selectors.access import Right, may
from games.play.selectors.players import has_room_for_a_game
from games.play.services import tables
from games.play.services.locks import lock, lock_user, publish, share_roster
from games.play.services.options import Options
from sleepingqueens.runtime.database.prepared import Prepared

from . import selectors
from .models import OVER, Queue, Seek
from .selectors import PACE

TIME_TO_ANSWER = timedelta(minutes=1)
TIME_TO_NOTICE = timedelta(hours=1)  # that a game has begun; after that it is in the inbox alone
MATCHED_AT_ONCE = 20
LIFE = {True: limits.LIVE_LOBBY_LIFE, False: limits.LOBBY_LIFE}


@transaction.atomic
def ask(*, user: User, is_live: bool) -> Game | None:
    """The table to go to, if somebody was waiting. Asking again keeps the place in the queue."""
    user = lock_user(user)
    _lock_queue()
    seek = selectors.seek_of(user)
    if seek and seek.game and seek.game.status == Status.WAITING:
        return seek.game
    if user.away_until:
        raise Refused(
            "on_vacation", _("You are on vacation. Tap “I am back” on your home page first.")
        )
    tables.require_room_for_a_game(user)
    is_looking = seek and seek.game is None and not seek.is_over
    if not (seek and is_looking and seek.is_live == is_live):
        seek = Seek(user=user, is_live=is_live)
    seek.due_at = timezone.now() + LIFE[is_live]
    seek.save()
    _tell(seek)
    return _match(user.pk, has_just_asked=True)


@transaction.atomic
def stop(user: User) -> None:
    _lock_queue()
    seek = Seek.objects.filter(user=user).first()
    if seek:
        _tell(seek)
        seek.delete()
    if seek and seek.game_id:
        _call_off(seek.game_id, user.pk, only_if_due=False)


def merge(guest: User, user: User) -> None:
    """The guest's wish becomes the account's, unless that has one."""
    stop(guest if selectors.seek_of(user) else user)
    jobs.announce_page(selectors.topic_of(user.pk))


def due() -> Iterator[Callable[[], object]]:
    """A wish may find a table that was opened later, or someone who has just become free."""
    for (user_id,) in dict.fromkeys(_over(timezone.now()) + _unseated()):
        yield partial(_run_out, user_id)
    if _may_match():
        for seek in selectors.looking()[:MATCHED_AT_ONCE]:
            if _partner_for(seek) or any(selectors.tables_for(seek)):
                yield partial(_match, seek.user_id, has_just_asked=False)


@Prepared
def _may_match() -> QuerySet[Seek, Any]:
    waiting = Seek.objects.filter(game=None).exclude(setback__in=OVER)
    others = waiting.filter(is_live=OuterRef("is_live")).exclude(pk=OuterRef("pk"))
    return waiting.filter(Exists(others) | Exists(selectors.plain_tables())).values_list("pk")[:1]


@Prepared
def _over(now: datetime) -> QuerySet[Seek, Any]:
    return Seek.objects.filter(due_at__lte=now).order_by("due_at").values_list("user")[:100]


@Prepared
def _unseated() -> QuerySet[Seek, Any]:
    seated = Seat.objects.filter(game=OuterRef("game"), user=OuterRef("user"))
    return Seek.objects.filter(~Exists(seated), game__isnull=False).values_list("user")[:100]


@transaction.atomic
def _run_out(user_id: int) -> None:
    _lock_queue()
    seek = Seek.objects.filter(user=user_id).first()
    if seek and seek.game_id:
        _call_off(seek.game_id, user_id, only_if_due=True)
    if seek := Seek.objects.filter(user=user_id, due_at__lte=timezone.now()).first():
        _tell(seek)
        if seek.game_id or seek.is_over:
            seek.delete()
        else:
            _end(Seek.objects.filter(user=user_id), Seek.Setback.RAN_OUT)


def _end(seeks: QuerySet[Seek], why: Seek.Setback) -> None:
    seeks.update(game=None, setback=why, due_at=timezone.now() + limits.NEWS_LIFE)


def _lock_queue() -> None:
    share_roster()
    Queue.objects.select_for_update().get_or_create(pk=1)


@transaction.atomic
def _match(user_id: int, *, has_just_asked: bool) -> Game | None:
    _lock_queue()
    seek = selectors.looking().filter(user=user_id).first()
    if seek is None or not has_room_for_a_game(seek.user):
        return None
    if other := _partner_for(seek):
        return _pair(seek, other, has_just_asked=has_just_asked)
    for table in selectors.tables_for(seek):
        with suppress(Refused):
            return _join(seek, table, has_just_asked=has_just_asked)
    return None


def _partner_for(seek: Seek) -> Seek | None:
    same = (other for other in selectors.partners(seek.user) if other.is_live == seek.is_live)
    return next((other for other in same if has_room_for_a_game(other.user)), None)


def _pair(seek: Seek, other: Seek, *, has_just_asked: bool) -> Game:
    players = [other.user, seek.user]
    # A child's partner is no stranger.
    is_public = all(may(player, Right.MEET_STRANGERS) for player in players)
    is_rated = all(may(player, Right.BE_RATED) for player in players)
    options = Options(2, pace=PACE[seek.is_live], is_public=is_public, wants_rating=is_rated)
    here = seek.user if has_just_asked else None
    game = _call(players, options, here) if seek.is_live else tables.start_game(players, options)
    for one in (other, seek):
        _found(one, game)
    return game


def _join(seek: Seek, table: Game, *, has_just_asked: bool) -> Game:
    game = tables.join(game_id=table.id, user=seek.user, is_here=has_just_asked)
    if has_just_asked:
        seek.delete()
    else:
        _found(seek, game)
    return game


def _found(seek: Seek, game: Game) -> None:
    seek.game = game
    seek.due_at = timezone.now() + (TIME_TO_ANSWER if seek.is_live else TIME_TO_NOTICE)
    seek.save()
    _tell(seek)


def _call(players: list[User], options: Options, here: User | None) -> Game:
    """A full live table with no host. It starts when the last of them comes to it."""
    expiry = timezone.now() + TIME_TO_ANSWER + timedelta(seconds=30)  # should its seeks be gone
    game = Game.objects.create(among_strangers=options.is_public, due_at=expiry, **vars(options))
    game.seated = []
    for player in players:
        tables.add_seat(game, user=player, is_here=player == here)
    called = [player for player in players if player != here]
    nudging.tell(Awaited, called, game)
    publish(game)
    return game


def _call_off(game_id: str, user_id: int, *, only_if_due: bool) -> None:
    """Whoever still wants to play goes back to their place in the queue."""
    game, seeks = lock(game_id), Seek.objects.filter(game=game_id)
    if game.started_at:
        seeks.exclude(user__in=[seat.user_id for seat in game.people]).delete()
        return
    has_run_out = seeks.filter(due_at__lte=timezone.now()).exists()
    if only_if_due and not has_run_out and len(game.seated) == game.size:
        return
    willing = [seat.user_id for seat in game.seated if seat.here_at or not has_run_out]
    was_closed = game.host_id and game.status == Status.CANCELLED
    again = (seeks if was_closed else seeks.filter(user__in=willing)).first()
    for seek in seeks:
        _tell(seek)
    silent = [seat.user_id for seat in game.seated if seat.user_id not in willing]
    _end(seeks.filter(user__in=silent), Seek.Setback.MISSED)
    seeks.delete()
    if game.status == Status.WAITING and not game.host_id:
        tables.close(game)
    elif game.status == Status.WAITING and (seat := game.seat_of(user_id)):
        tables.unseat(game, seat)  # the host's table goes back to the lobby
    if again:
        again.game, again.due_at = None, timezone.now() + LIFE[True]
        again.setback = Seek.Setback.STOOD_UP
        again.save()
        if other := _partner_for(again):
            _pair(again, other, has_just_asked=False)


def _tell(seek: Seek) -> None:
    jobs.announce_page(selectors.topic_of(seek.user_id))
