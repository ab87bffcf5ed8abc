"""A player's finished games, filtered and in pages."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import PlayerKind, User
from accounts.names import key_of
from games.play.characters import level_called
from games.play.models import Seat
from games.play.selectors.access import unseen
from games.play.selectors.acquaintance import names_for
from games.play.selectors.lists import PAGE, Listed, listed

# `RuleChoice.kind`, for the database.
_PUBLISHED = Q(game__equations="sums", game__win_by="either")
_OF_A_KIND = {
    "classic": _PUBLISHED & Q(game__rules="guide", game__edition="classic"),
    "box": _PUBLISHED & Q(game__rules="publisher"),
    "little": Q(game__preset="little"),
}
_OF_A_KIND["house"] = ~(_OF_A_KIND["classic"] | _OF_A_KIND["box"] | _OF_A_KIND["little"])


@dataclass
class Filters:
    opponent: str = ""
    result: str = ""
    size: int | None = None
    since: date | None = None
    until: date | None = None
    before: datetime | None = None  # where the page starts
    rules: str = ""  # a preset


def page_of_games(
    player: User, reader: User | None, filters: Filters, *, size: int = PAGE
) -> tuple[list[Listed], datetime | None]:
    """A page of finished games, newest first, and where the next page starts."""
    seats = _filtered(player.seats.filter(finished_at__isnull=False), filters)
    if filters.opponent:
        others = Seat.objects.filter(game=OuterRef("game")).exclude(pk=OuterRef("pk"))
        seats = seats.filter(Exists(others.filter(_opponent(filters.opponent, player, reader))))
    if reader != player:
        together = Seat.objects.filter(game=OuterRef("game"), user=reader.pk if reader else 0)
        seats = seats.filter(Q(game__is_public=True) | Exists(together))
    ids = list(seats.order_by("-finished_at").values_list("game", flat=True)[: size + 1])
    games = listed(ids[:size], player.pk, reader)
    return games, games[-1].summary.finished_at if len(ids) > size else None


def _opponent(name: str, player: User, reader: User | None) -> Q:
    """A person, or else a bot by its level or by any name that it is shown under."""
    people = User.objects.named(name).filter(is_deleted=False)
    if reader != player:  # whom a hidden player meets is not for others to search
        people = people.filter(
            Q(is_hidden=False, is_active=True, kind__in=(PlayerKind.MEMBER, PlayerKind.BOT))
            | Q(pk=reader.pk if reader else 0)
        )
    else:  # by the name that they see
        rivals = [row.opponent for row in player.rivalries.select_related("opponent")]
        called = [pk for pk, n in names_for(player, rivals).items() if key_of(n) == key_of(name)]
        people = people | User.objects.filter(pk__in=called, is_deleted=False)
        people = people.exclude(pk__in=unseen(player, people))
    met = Seat.objects.filter(user__in=people, game__seats__user=player).exclude(user=player)
    if (level := level_called(name)) and not met.exists():
        return Q(user=None, bot=level)
    return Q(user__in=people)


def _filtered(seats: QuerySet[Seat], filters: Filters) -> QuerySet[Seat]:
    if filters.result:
        seats = seats.filter(rank=1) if filters.result == "won" else seats.filter(rank__gt=1)
    if filters.size:
        seats = seats.filter(game__size=filters.size)
    if filters.rules:
        seats = seats.filter(_OF_A_KIND[filters.rules])
    if filters.since:
        seats = seats.filter(finished_at__gte=_midnight(filters.since))
    if filters.until:
        seats = seats.filter(finished_at__lt=_midnight(filters.until) + timedelta(days=1))
    if filters.before:
        seats = seats.filter(finished_at__lt=filters.before)
    return seats


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone())
