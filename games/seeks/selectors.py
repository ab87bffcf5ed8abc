from collections import Counter
from collections.abc import Collection, Iterator

from django.utils import timezone

from accounts.models import User
from accounts.selectors import avoided_by
from games.models import Status
from games.selectors import access

from .models import Seek

LOOKED_AT = 200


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


def partners(user: User | None) -> Iterator[Seek]:
    """Those waiting whom the player may meet, the longest wait first."""
    waiting = Seek.objects.filter(game=None, due_at__gt=timezone.now(), user__is_active=True)
    waiting = waiting.exclude(setback=Seek.Setback.MISSED)
    if user:
        waiting = waiting.exclude(user__in={user.pk, *avoided_by(user)})
    for seek in waiting.select_related("user").order_by("asked_at")[:LOOKED_AT]:
        if not access.out_of_reach(user, [seek.user]) if user else access.may_see(None, seek.user):
            yield seek


def others_waiting(user: User | None) -> dict[str, int]:
    return dict(Counter("live" if seek.is_live else "days" for seek in partners(user)))
