from collections import Counter
from collections.abc import Collection, Iterator

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.selectors import avoided_by
from games.play.models import PACES, Game, Seat, Status
from games.play.selectors import access
from games.play.selectors.policy import with_a_seat_for
from games.play.selectors.tables import absent_people

from .models import OVER, Seek

LOOKED_AT = 200
PACE = {True: PACES["live"], False: PACES["3d"]}


def topic_of(user_id: int) -> str:
    return f"seek-{user_id}"


def may_listen(asked: Collection[tuple[int, str]]) -> set[tuple[int, str]]:
    return {(user, topic_of(user)) for user, _topic in asked}


def seek_of(user: User) -> Seek | None:
    """Until it runs out, or the player has seen the game that it found."""
    seek = Seek.objects.select_related("game").filter(user=user).first()
    if seek is None or seek.game is None:
        return seek if seek and seek.due_at > timezone.now() else None
    seat = seek.game.seat_of(user.pk)
    if seek.game.status == Status.PLAYING:
        return seek if seat and seat.seen_ply < 0 and not seat.has_left else None
    return seek if seat and seek.game.status == Status.WAITING else None


def looking() -> QuerySet[Seek]:
    """Those who could play now, the longest wait first."""
    waiting = Seek.objects.filter(game=None, due_at__gt=timezone.now(), user__is_active=True)
    is_busy = Q(Exists(_in_a_live_game(OuterRef("user"))), is_live=True)
    free = waiting.filter(~is_busy, user__away_until=None).exclude(setback__in=OVER)
    return free.select_related("user").order_by("asked_at")


def partners(user: User | None) -> list[Seek]:
    """Those of them whom the player may meet."""
    avoided = {user.pk, *avoided_by(user)} if user else set()
    found = list(looking().exclude(user__in=avoided)[:LOOKED_AT])
    others = [seek.user for seek in found]
    apart = access.out_of_reach(user, others) if user else access.unseen(None, others)
    return [seek for seek in found if seek.user_id not in apart]


def is_in_a_live_game(user: User) -> bool:
    return _in_a_live_game(user.pk).exists()


def plain_tables() -> QuerySet[Game]:
    """In the lobby, with the terms that a wish stands for."""
    tables = Game.objects.filter(status=Status.WAITING, is_public=True, host__isnull=False)
    return tables.filter(size=2, from_memory=False, pace__in=PACE.values())


def tables_for(seek: Seek) -> Iterator[Game]:
    """Someone who opened just such a table has asked for the same."""
    if not access.may(seek.user, access.Right.MEET_STRANGERS):
        return
    tables = plain_tables().filter(pace=PACE[seek.is_live], due_at__gt=timezone.now())
    tables = with_a_seat_for(seek.user, tables.filter(host__away_until=None)).exclude(
        host=seek.user
    )
    for game in tables.order_by("created_at")[:LOOKED_AT]:
        is_busy = seek.is_live and game.host and is_in_a_live_game(game.host)
        is_free = game.choice.kind == "classic" and len(game.seated) == 1
        if is_free and not (is_busy or absent_people(game)):
            yield game


def _in_a_live_game(user: int | OuterRef) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user=user, finished_at=None, bot="")
    return seats.filter(game__status=Status.PLAYING, game__pace=PACE[True])


def others_waiting(user: User | None) -> dict[str, int]:
    return dict(Counter("live" if seek.is_live else "days" for seek in partners(user)))
