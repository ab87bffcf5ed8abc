"""Who is in which circle, and what a code opens."""

from collections.abc import Collection, Iterable
from enum import StrEnum, auto
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import PlayerKind, User
from accounts.names import key_of
from games.play.models import Game, Invitation, Note, Seat, Status
from games.play.selectors import access
from games.play.selectors.access import Right
from games.play.selectors.lists import Listed, listed
from sleepingqueens.runtime.database.prepared import Prepared

from . import limits
from .models import Circle, GameDay, Member

IN, WAITING = Member.State.IN, Member.State.WAITING
SHOWN_GAMES = 6


def member_of(circle_id: str, user: User | None) -> Member | None:
    return next(iter(_member(circle_id, user.pk if user else 0)), None)


@Prepared
def _member(circle_id: str, user_id: int) -> QuerySet[Member]:
    found = Member.objects.filter(circle=circle_id, user=user_id, state=IN)
    return found.select_related("circle", "user")


def members(circle: Circle) -> list[Member]:
    found = circle.members.filter(state=IN, user__is_active=True).select_related("user")
    return sorted(found, key=_by_name)


def in_brief(circle: Circle) -> tuple[list[Member], list[Member]]:
    """The members, and those at the door, with only what a list of a hundred needs."""
    shown = ("username", "nickname", "generated_nickname", "avatar", "kind", "device_of")
    found = Member.objects.filter(circle=circle, state__in=(IN, WAITING), user__is_active=True)
    found = found.select_related("user").only("state", *(f"user__{name}" for name in shown))
    everyone = sorted(found, key=_by_name)
    return [m for m in everyone if m.state == IN], [m for m in everyone if m.state == WAITING]


@Prepared
def answered_for(user_id: int) -> QuerySet[User]:
    """Those whom a member can bring in: the people on their device, and their bots."""
    theirs = Q(device_of=user_id) | Q(maker=user_id)
    return User.objects.filter(theirs, is_active=True).order_by("pk")


def _by_name(member: Member) -> tuple[str, int]:
    return key_of(member.user.name), member.pk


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


def notes_allowed_in_circles_with(people: Collection[int]) -> list[bool]:
    return [allows for _circle, allows in _circles_with(*people)] if people else []


@Prepared
def _circles_with(first: int, *others: int) -> QuerySet[Member, Any]:
    inside = Member.objects.filter(state=IN)
    has_each = (Exists(inside.filter(circle=OuterRef("circle"), user=one)) for one in others)
    return inside.filter(*has_each, user=first).values_list("circle", "circle__allows_notes")


def notes_near_children(circle: Circle) -> QuerySet[Note]:
    kids = circle.members.filter(user__kind=PlayerKind.CHILD).values("user")
    return Note.objects.filter(game__in=Seat.objects.filter(user__in=kids).values("game"))


class Offer(StrEnum):
    MAKE = auto()
    JOIN = auto()


def friends_at(game: Game, user: User) -> list[User]:
    """Those who played on another device, with a sign-in of their own."""
    others = [seat.user for seat in game.seated if seat.user and seat.device_id != user.pk]
    return [one for one in others if one.is_active and access.may(one, Right.CHOOSE_CIRCLES)]


def offer_after(game: Game, user: User) -> Offer | None:
    """What the result of a game between friends offers this player, if they share no circle."""
    if game.status != Status.FINISHED or game.among_strangers or not game.seat_of(user.pk):
        return None
    friends = friends_at(game, user)
    if not (friends and access.may(user, Right.CHOOSE_CIRCLES) and access.may_reach(user, friends)):
        return None
    for circle in _made_after(game.id):
        is_new_to_it = not circle.members.filter(user=user).exists()
        return Offer.JOIN if is_new_to_it and circle.is_open and not circle.has_ended else None
    has_one = notes_allowed_in_circles_with({user.pk, *(friend.pk for friend in friends)})
    return None if has_one else Offer.MAKE


@Prepared
def _made_after(game_id: str) -> QuerySet[Circle]:
    return Circle.objects.filter(after_game=game_id)


def offered_to(user: User) -> list[Circle]:
    """The circles that friends have lately made after a game with the player."""
    lately = user.seats.filter(finished_at__gt=timezone.now() - limits.OFFER_LIFE).values("game")
    circles = Circle.objects.filter(after_game__in=lately).select_related("after_game")
    return [one for one in circles if one.after_game and offer_after(one.after_game, user)]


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
    return listed([game_id for game_id, _started in _in_progress(circle.pk)], reader.pk, reader)


@Prepared
def _in_progress(circle_id: str) -> QuerySet[Seat, Any]:
    """Where all who still play are members, apart from games alone and a game day's tables."""
    ids = Member.objects.filter(circle=circle_id, state=IN).values("user")
    seats = Seat.objects.filter(user__in=ids, finished_at=None, game__status=Status.PLAYING)
    people = Seat.objects.filter(game=OuterRef("game"), user__isnull=False)
    games = seats.filter(
        ~Exists(people.filter(left_ply=None).exclude(user__in=ids)),
        Exists(people.exclude(pk=OuterRef("pk"))),
        game__day_table=None,
    ).distinct()
    newest = games.order_by("-game__started_at").values_list("game", "game__started_at")
    return newest[: 2 * SHOWN_GAMES]


def invitations(reader: User) -> list[Listed]:
    return listed([game_id for (game_id,) in _invited_to(reader.pk)], reader.pk, reader)


@Prepared
def _invited_to(user_id: int) -> QuerySet[Invitation, Any]:
    waiting = Invitation.objects.filter(invitee=user_id, state=Invitation.State.OPEN)
    return waiting.order_by("-sent_at").values_list("game")[:SHOWN_GAMES]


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
