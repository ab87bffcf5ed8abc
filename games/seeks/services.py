"""Asking for a game, and what becomes of it. The queue's lock comes after a user's, before games'."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games import jobs, limits
from games.models import PACES, Game, Kind, Seat, Status
from games.selectors import lists
from games.selectors.access import Right, may
from games.selectors.players import has_room_for_a_game
from games.selectors.tables import absent_people
from games.services import nudging, starting, tables
from games.services.locks import lock, lock_user, publish, share_roster
from games.services.options import Options
from games.services.refusals import Refused
from sleepingqueens.prepared import Prepared

from . import selectors
from .models import Queue, Seek

TIME_TO_ANSWER = timedelta(minutes=1)
TIME_TO_NOTICE = timedelta(hours=1)  # that a game has begun; after that it is in the inbox alone
TIME_TO_HEAR_OF_A_MISS = timedelta(minutes=10)
PACE = {True: PACES["live"], False: PACES["3d"]}
LIFE = {True: limits.LIVE_LOBBY_LIFE, False: limits.LOBBY_LIFE}


@transaction.atomic
def ask(*, user: User, is_live: bool) -> Game | None:
    """The table to go to, if somebody was waiting. Asking again keeps the place in the queue."""
    user = lock_user(user)
    _lock_queue()
    seek = selectors.seek_of(user)
    if seek and seek.game and seek.game.status == Status.WAITING:
        return seek.game
    tables.require_room_for_a_game(user)
    is_looking = seek and seek.game is None and seek.setback != Seek.Setback.MISSED
    if not (seek and is_looking and seek.is_live == is_live):
        seek = Seek(user=user, is_live=is_live)
    seek.due_at = timezone.now() + LIFE[is_live]
    seek.save()
    _tell(seek)
    return _pair(seek, has_just_asked=True) or _join_in_the_lobby(seek)


@transaction.atomic
def stop(user: User) -> None:
    _lock_queue()
    seek = Seek.objects.filter(user=user).first()
    if seek:
        _tell(seek)
        seek.delete()
    if seek and seek.game_id:
        _call_off(seek.game_id, only_if_due=False)


def merge(guest: User, user: User) -> None:
    """The guest's wish becomes the account's, unless that has one."""
    stop(guest if selectors.seek_of(user) else user)
    jobs.announce_page(selectors.topic_of(user.pk))


def due() -> list[Callable[[], None]]:
    return [partial(_run_out, user_id) for (user_id,) in _over(timezone.now())]


@Prepared
def _over(now: datetime) -> QuerySet[Seek, Any]:
    seated = Seat.objects.filter(game=OuterRef("game"), user=OuterRef("user"))
    has_left = Q(~Exists(seated), game__isnull=False)
    return Seek.objects.filter(Q(due_at__lte=now) | has_left).values_list("user")[:100]


@transaction.atomic
def _run_out(user_id: int) -> None:
    _lock_queue()
    seek = Seek.objects.filter(user=user_id).first()
    if seek and seek.game_id:
        _call_off(seek.game_id, only_if_due=True)
    if seek and Seek.objects.filter(user=user_id, due_at__lte=timezone.now()).delete()[0]:
        _tell(seek)


def _lock_queue() -> None:
    share_roster()
    Queue.objects.select_for_update().get_or_create(pk=1)


def _pair(seek: Seek, *, has_just_asked: bool) -> Game | None:
    same = (other for other in selectors.partners(seek.user) if other.is_live == seek.is_live)
    other = next((other for other in same if has_room_for_a_game(other.user)), None)
    if other is None:
        return None
    players = [other.user, seek.user]
    # A child's partner is no stranger.
    is_public = all(may(player, Right.MEET_STRANGERS) for player in players)
    is_rated = all(may(player, Right.BE_RATED) for player in players)
    options = Options(2, pace=PACE[seek.is_live], is_public=is_public, wants_rating=is_rated)
    here = seek.user if has_just_asked else None
    game = _call(players, options, here) if seek.is_live else starting.start_game(players, options)
    for one in (other, seek):
        one.game = game
        one.due_at = timezone.now() + (TIME_TO_ANSWER if seek.is_live else TIME_TO_NOTICE)
        one.save()
        _tell(one)
    return game


def _call(players: list[User], options: Options, here: User | None) -> Game:
    """A full live table with no host. It starts when the last of them comes to it."""
    expiry = timezone.now() + TIME_TO_ANSWER + timedelta(seconds=30)  # should its seeks be gone
    game = Game.objects.create(among_strangers=options.is_public, due_at=expiry, **vars(options))
    game.seated = []
    for player in players:
        tables.add_seat(game, user=player)
    called = [player for player in players if player != here]
    game.seats.filter(user__in=called).update(here_at=None)
    nudging.tell(game, Kind.AWAITED, called)
    publish(game)
    return game


def _call_off(game_id: str, *, only_if_due: bool) -> None:
    """Whoever still wants to play goes back to their place in the queue."""
    game, seeks = lock(game_id), Seek.objects.filter(game=game_id)
    if game.started_at:
        seeks.exclude(user__in=[seat.user_id for seat in game.people]).delete()
        return
    has_run_out = seeks.filter(due_at__lte=timezone.now()).exists()
    if only_if_due and not has_run_out and len(game.seated) == game.size:
        return
    willing = [seat.user_id for seat in game.seated if seat.here_at or not has_run_out]
    again = seeks.filter(user__in=willing).first()
    for seek in seeks:
        _tell(seek)
    silent = [seat.user_id for seat in game.seated if seat.user_id not in willing]
    until = timezone.now() + TIME_TO_HEAR_OF_A_MISS
    seeks.filter(user__in=silent).update(game=None, setback=Seek.Setback.MISSED, due_at=until)
    seeks.delete()
    if game.status == Status.WAITING:
        tables.close(game)
    if again:
        again.game, again.due_at = None, timezone.now() + LIFE[True]
        again.setback = Seek.Setback.STOOD_UP
        again.save()
        _pair(again, has_just_asked=False)


def _join_in_the_lobby(seek: Seek) -> Game | None:
    """Someone who opened just such a table has asked for the same."""
    if not may(seek.user, Right.MEET_STRANGERS):
        return None
    for listed in reversed(lists.lobby(seek.user)):
        table = listed.summary
        is_plain = table.choice.kind == "classic" and not table.from_memory and table.size == 2
        if is_plain and listed.seat is None and table.pace == PACE[seek.is_live]:
            if absent_people(Game.with_id(table.id)):
                continue
            with suppress(Refused):
                game = tables.join(game_id=table.id, user=seek.user)
                seek.delete()
                return game
    return None


def _tell(seek: Seek) -> None:
    jobs.announce_page(selectors.topic_of(seek.user_id))
