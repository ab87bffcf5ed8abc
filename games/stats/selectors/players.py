"""One player's totals."""

from accounts.models import User
from accounts.selectors import avoided_by
from games.play.selectors.access import CHILD, Right, kinds_that_may, unseen
from games.stats.models import Rating, Rivalry, Standing


def unseen_rivals(reader: User) -> set[int]:
    rivalries = reader.rivalries.filter(opponent__kind=CHILD).select_related("opponent")
    return unseen(reader, [rivalry.opponent for rivalry in rivalries])


CHART_GAMES = 100


def recent_opponents(user: User, *, most: int = 8) -> list[User]:
    rivalries = user.rivalries.filter(
        opponent__is_active=True, opponent__kind__in=kinds_that_may(Right.PLAY)
    ).exclude(opponent__in=avoided_by(user))
    latest = rivalries.select_related("opponent").order_by("-last_played_at")[:most]
    return [rivalry.opponent for rivalry in latest]


def standing_of(user: User) -> Standing:
    return Standing.objects.filter(user=user).first() or Standing(user=user)


def latest_ratings(user: User) -> list[Rating]:
    return list(user.ratings.order_by("-at")[:CHART_GAMES])[::-1]


def head_to_head(player: User, reader: User | None) -> list[Rivalry]:
    """Whom someone plays with is their own business: others see only their own line."""
    rivalries = player.rivalries.filter(opponent__is_deleted=False).select_related("opponent")
    if reader == player:
        rivalries = rivalries.exclude(opponent__in=unseen_rivals(player))
    else:
        rivalries = rivalries.filter(opponent=reader.pk if reader else 0)
    return list(rivalries.order_by("-games", "pk")[:10])
