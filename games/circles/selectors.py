"""Who is in which circle, and what a code opens."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import PlayerKind, User
from accounts.names import key_of
from games.play.models import Invitation, Seat, Status
from games.play.selectors.lists import Listed, listed
from sleepingqueens.runtime.database.prepared import Prepared

from .models import Circle, GameDay, Member

IN, WAITING = Member.State.IN, Member.State.WAITING
SHOWN_GAMES = 6


def member_of(circle_id: str, user: User | None) -> Member | None:
    found = Member.objects.filter(circle=circle_id, user=user.pk if user else 0, state=IN)
    return found.select_related("circle", "user").first()


def members(circle: Circle, state: str = IN) -> list[Member]:
    found = circle.members.filter(state=state, user__is_active=True).select_related("user")
    return sorted(found, key=lambda member: (key_of(member.user.name), member.pk))


def children(circle: Circle) -> list[Member]:
    return [member for member in members(circle) if member.is_in_care]


def has_children(circle: Circle) -> bool:
    return circle.members.filter(user__kind=PlayerKind.CHILD).exists()


def circles_of(user: User) -> QuerySet[Member]:
    """The player's circles, with any running game day and the number waiting to join."""
    days = GameDay.objects.filter(circle=OuterRef("circle")).exclude(state=GameDay.State.OVER)
    waiting = Count("circle__members", filter=Q(circle__members__state=WAITING))
    own = user.memberships.filter(state__in=(IN, WAITING)).select_related("circle")
    return own.annotate(has_day=Exists(days), waiting=waiting).order_by("joined_at")


def is_in_a_circle(user: object) -> bool:
    return isinstance(user, User) and bool(_a_membership(user.pk))


@Prepared
def _a_membership(user_id: int) -> QuerySet[Member, Any]:
    return Member.objects.filter(user=user_id, state=IN).values_list("pk")[:1]


def companions(user: User, among: Iterable[int]) -> set[int]:
    theirs = user.memberships.filter(state=IN).values("circle")
    found = Member.objects.filter(circle__in=theirs, user__in=list(among), state=IN)
    return set(found.values_list("user", flat=True))


def wards(user: User, among: Iterable[int]) -> set[int]:
    kept = user.memberships.filter(is_keeper=True).values("circle")
    found = Member.objects.filter(
        circle__in=kept, user__in=list(among), user__kind=PlayerKind.CHILD
    )
    return set(found.values_list("user", flat=True))


def people_around(user: User) -> list[tuple[User, str]]:
    theirs = user.memberships.filter(state=IN).values("circle")
    others = Member.objects.filter(circle__in=theirs, state=IN, user__is_active=True)
    found = [
        (m.user, m.circle.name) for m in others.exclude(user=user).select_related("user", "circle")
    ]
    return sorted(found, key=lambda pair: (pair[1], key_of(pair[0].name)))


def topic_of(circle_id: str, *, for_keepers: bool = False) -> str:
    """A circle page's socket topic. Keepers have their own, so they wait behind no class."""
    return f"circle-{circle_id}" + "-keepers" * for_keepers


def may_listen(asked: Collection[tuple[int, str]]) -> set[tuple[int, str]]:
    users = {user for user, topic in asked if topic.startswith(topic_of(""))}
    found = Member.objects.filter(user__in=users, state=IN)
    return {
        (user, topic_of(circle_id, for_keepers=for_keepers))
        for user, circle_id, is_keeper in found.values_list("user", "circle", "is_keeper")
        for for_keepers in (False, is_keeper)
    }


def circle_with_code(code: str) -> Circle | None:
    return Circle.objects.filter(code=code).first()


def circle_signing_in(code: str) -> Circle | None:
    return Circle.objects.filter(sign_in_code=code, sign_in_until__gt=timezone.now()).first()


def holds_code(code: str) -> bool:
    return bool(circle_with_code(code) or circle_signing_in(code))


def games_in_progress(circle: Circle, reader: User) -> list[Listed]:
    """Where all who still play are members, apart from games alone and a game day's tables."""
    ids = circle.members.filter(state=IN).values("user")
    seats = Seat.objects.filter(user__in=ids, finished_at=None, game__status=Status.PLAYING)
    people = Seat.objects.filter(game=OuterRef("game"), user__isnull=False)
    games = seats.filter(
        ~Exists(people.filter(left_ply=None).exclude(user__in=ids)),
        Exists(people.exclude(pk=OuterRef("pk"))),
        game__day_table=None,
    ).distinct()
    newest = games.order_by("-game__started_at").values_list("game", flat=True)
    return listed(list(newest[: 2 * SHOWN_GAMES]), reader.pk, reader)


def invitations(reader: User) -> list[Listed]:
    waiting = reader.invitations.filter(state=Invitation.State.OPEN).order_by("-sent_at")
    return listed(list(waiting.values_list("game", flat=True)[:SHOWN_GAMES]), reader.pk, reader)


def recent_games(circle: Circle, reader: User) -> list[Listed]:
    newest = circle.games.filter(is_all_members=True).order_by("-finished_at")
    return listed(list(newest.values_list("game", flat=True)[:SHOWN_GAMES]), reader.pk, reader)


def counted_in(game_id: str, user: User) -> Circle | None:
    """One of the player's circles whose standings have this game."""
    return next(iter(_counted_in(game_id, user.pk)), None)


@Prepared
def _counted_in(game_id: str, user_id: int) -> QuerySet[Circle]:
    circles = Circle.objects.filter(games__game=game_id, members__user=user_id, members__state=IN)
    return circles.order_by("pk")
