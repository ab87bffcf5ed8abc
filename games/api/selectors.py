"""Whose a token is, and which games it opens."""

from datetime import datetime
from hashlib import sha256
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.play.models import Game, Seat, Status
from games.play.selectors import access
from sleepingqueens.runtime.database.prepared import Prepared

from . import limits
from .models import Token

_IS_IN_FORCE = Q(Q(user__maker=None) | Q(user__maker__is_active=True), user__is_active=True)
MOST_OFFERED = 100


def digest_of(secret: str) -> str:
    """A token is random and long, so a fast hash is enough."""
    return sha256(secret.encode()).hexdigest()


def token_for(secret: str) -> Token | None:
    return next(iter(_token(digest_of(secret))), None)


@Prepared
def _token(digest: str) -> QuerySet[Token]:
    return Token.objects.filter(_IS_IN_FORCE, digest=digest).select_related("user")


def offered_bots() -> list[User]:
    offered = Token.objects.filter(
        _IS_IN_FORCE, is_offered=True, connected_until__gt=timezone.now()
    )
    strongest = offered.order_by(F("user__standing__ladder").desc(nulls_last=True), "pk")
    return [token.user for token in strongest.select_related("user")[:MOST_OFFERED]]


def own_game(user: User, game_id: str) -> Game | None:
    """One in which they have a seat, as they may see it."""
    try:
        game = Game.with_id(game_id)
    except Game.DoesNotExist:
        return None
    is_theirs = game.seat_of(user.pk) and access.may_see_game(user, game)
    return access.as_seen_by(user, game) if is_theirs else None


@Prepared
def games_awaiting(user_id: int) -> QuerySet[Game]:
    """The nearest deadline first."""
    seats = Seat.objects.filter(user=user_id, finished_at=None, bot="", game__to_move=F("number"))
    return Game.objects.filter(pk__in=seats.values("game")).order_by("due_at")[: limits.PAGE]


def running_games(user: User) -> QuerySet[Seat, Any]:
    seats = user.seats.filter(finished_at=None, bot="", game__status=Status.PLAYING)
    return seats.order_by("-game__started_at")


def finished_games(user: User, before: datetime | None) -> QuerySet[Seat, Any]:
    seats = user.seats.filter(finished_at__isnull=False).order_by("-finished_at")
    return seats.filter(finished_at__lt=before) if before else seats
