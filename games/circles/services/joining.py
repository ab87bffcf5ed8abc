"""Making a circle, and the ways in and out of it."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import GUEST_PREFIX, key_of
from games.circles import limits
from games.circles.models import Circle, Member
from games.circles.selectors import has_children, member_of, members
from games.people.services import parting
from games.play.codes import unused_code
from games.play.refusals import NotYours, OverLimit, Refused
from games.play.selectors.access import Right, kinds_that_may
from games.play.services import devices
from games.play.services.locks import lock_open_games, lock_roster, lock_user, require

from . import days
from .locks import announce, lock

State = Member.State


@transaction.atomic
def create(*, user: User, name: str, picture: str) -> Circle:
    user = lock_user(user, Right.CHOOSE_CIRCLES)
    _require_room_for_a_circle(user)
    zone, code = timezone.get_current_timezone_name(), unused_code()
    circle = Circle.objects.create(name=name, picture=picture, time_zone=zone, code=code)
    circle.members.create(user=user, is_keeper=True)
    return circle


@transaction.atomic
def join(*, circle_id: str, code: str, user: User) -> None:
    user = lock_user(user, Right.CHOOSE_CIRCLES)
    circle = lock(circle_id)
    if circle.members.filter(user=user).exclude(state=State.REMOVED).exists():
        return
    if circle.code != code or not circle.is_open:
        raise Refused("door_closed", _("This circle’s door is closed. Ask one of its keepers."))
    _admit(circle, user, is_approved=False)


@transaction.atomic
def bring(*, circle_id: str, user: User, name: str) -> None:
    """Someone who plays only on this member's device, so that their games count too."""
    user = lock_user(user, Right.CHOOSE_CIRCLES)
    circle, own = lock(circle_id), member_of(circle_id, user)
    if own is None:
        raise NotYours("not_a_member", _("You are no longer in that circle."))
    person = _local_called(name, user, circle)
    if not (circle.is_open or own.is_keeper):
        raise Refused("door_closed", _("This circle’s door is closed. Ask one of its keepers."))
    if not circle.members.filter(user=person).exclude(state=State.REMOVED).exists():
        _admit(circle, person, is_approved=own.is_keeper)


@transaction.atomic
def bring_bot(*, circle_id: str, user: User, name: str) -> None:
    """One of the member's bot accounts. A keeper always decides."""
    user = lock_user(user, Right.USE_THE_API)
    circle, own = lock(circle_id), member_of(circle_id, user)
    bot = user.bots.filter(username=name, is_active=True).first()
    if own is None or bot is None:
        raise NotYours("not_your_bot", _("That is not one of your bots."))
    if not (circle.is_open or own.is_keeper):
        raise Refused("door_closed", _("This circle’s door is closed. Ask one of its keepers."))
    if not circle.members.filter(user=bot).exclude(state=State.REMOVED).exists():
        _admit(circle, bot, is_approved=own.is_keeper)


@transaction.atomic
def leave(*, circle_id: str, user: User) -> None:
    """Leaves the circle, or withdraws a request to join it."""
    lock_roster()
    circle = lock(circle_id)
    own = circle.members.filter(user=user).exclude(state=State.REMOVED).first()
    if own is None:
        return
    require(own.user, Right.CHOOSE_CIRCLES)
    require_another_keeper(own)
    part(circle, own, is_removed=False)


def part(circle: Circle, member: Member, *, is_removed: bool) -> None:
    """Takes the member out, with their bots and those on their device. Needs the roster's lock.

    If the member was only waiting to be let in, someone on their device who is in already stays.
    """
    local = circle.members.filter(
        Q(user__device_of=member.user) | Q(user__maker=member.user),
        state__in=(member.state, State.WAITING),
    )
    leavers = [member, *local.select_related("user")]
    lock_open_games(leaving.user for leaving in leavers)
    for leaving in leavers:
        if is_removed:
            leaving.state, leaving.is_keeper = State.REMOVED, False
            leaving.save()
        else:
            leaving.delete()
    for leaving in leavers:
        parting.cut_off(leaving.user)
        days.let_go(circle, leaving.user)
    announce(circle.id, also=[member.user_id])


def require_another_keeper(member: Member) -> None:
    others = member.circle.members.filter(is_keeper=True, user__is_active=True).exclude(
        pk=member.pk
    )
    if has_children(member.circle):
        others = others.filter(user__kind__in=kinds_that_may(Right.CARE_FOR_CHILDREN))
    if member.is_keeper and not others.exists():
        raise Refused(
            "only_keeper", _("You are the only keeper. Hand the circle over first, or end it.")
        )


def require_room(circle: Circle, more: int = 1, state: str = State.IN) -> None:
    if circle.members.filter(state=state).count() + more > limits.MEMBERS:
        said = _("A circle has room for %(limit)s members.")
        raise OverLimit("circle_full", said % {"limit": limits.MEMBERS})


def _local_called(name: str, owner: User, circle: Circle) -> User:
    def is_meant(person: User) -> bool:
        return name == person.username or key_of(name) == key_of(person.name)

    if person := next(filter(is_meant, owner.people_here.order_by("pk")), None):
        return person
    if any(is_meant(member.user) for member in members(circle)):
        said = _(
            "“%(name)s” is in the circle already. If this is someone else, type another nickname."
        )
        raise Refused("name_taken", said % {"name": name})
    if name.startswith(GUEST_PREFIX):
        raise NotYours(
            "not_on_your_device", _("You can add only the people who play on your device.")
        )
    return devices.new_local(owner, name, {owner.avatar})


def _admit(circle: Circle, user: User, *, is_approved: bool) -> None:
    _require_room_for_a_circle(user)
    require_room(circle)
    is_asked = user.is_bot or has_children(circle) or circle.members.filter(user=user).exists()
    state = State.WAITING if is_asked and not is_approved else State.IN
    require_room(circle, state=state)
    circle.members.update_or_create(
        user=user, defaults={"state": state, "joined_at": timezone.now()}
    )
    keepers = circle.members.filter(is_keeper=True).values_list("user", flat=True)
    announce(circle.id, also=keepers if state == State.WAITING else ())


def _require_room_for_a_circle(user: User) -> None:
    if user.memberships.exclude(state=State.REMOVED).count() >= limits.CIRCLES_A_PERSON:
        said = _("You can be in %(limit)s circles. Leave one first.")
        raise OverLimit("too_many_circles", said % {"limit": limits.CIRCLES_A_PERSON})
