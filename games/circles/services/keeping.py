"""What a keeper may do with a circle and its members."""

from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import PlayerKind, User
from games.circles.models import Circle, Member
from games.circles.selectors import has_children
from games.selectors.access import Right, may, may_change
from games.services import deletion, holding
from games.services.codes import unused_code
from games.services.ledger import Ledger
from games.services.locks import lock_roster
from games.services.refusals import Invalid, Refused

from . import counting, joining
from .locks import announce, find_member, lock_as_keeper

State = Member.State


@transaction.atomic
def change(*, circle_id: str, user: User, **fields: str) -> None:
    circle = lock_as_keeper(circle_id, user)
    zone = circle.time_zone
    for name, value in (fields | circle.choice.changed_by(fields)._asdict()).items():
        setattr(circle, name, value)
    circle.save()
    if circle.time_zone != zone:
        counting.recount(circle)
    announce(circle.id)


@transaction.atomic
def set_door(*, circle_id: str, user: User, is_open: bool) -> None:
    circle = lock_as_keeper(circle_id, user)
    circle.is_open = is_open
    circle.save()
    announce(circle.id)


@transaction.atomic
def change_code(*, circle_id: str, user: User) -> None:
    circle = lock_as_keeper(circle_id, user)
    circle.code = unused_code()
    circle.save()
    announce(circle.id)


@transaction.atomic
def approve(*, circle_id: str, user: User, member_id: int) -> None:
    circle = lock_as_keeper(circle_id, user)
    member = find_member(circle, member_id)
    if member.state == State.WAITING:
        joining.require_room(circle)
        member.state, member.joined_at = State.IN, timezone.now()
        member.save()
        announce(circle.id, also=[member.user_id])


@transaction.atomic
def remove(*, circle_id: str, user: User, member_id: int) -> None:
    lock_roster()
    circle = lock_as_keeper(circle_id, user)
    member = find_member(circle, member_id)
    if member.is_in_care:
        raise Refused(
            _("A child in your care leaves when you hand their account over, or erase it.")
        )
    joining.require_another_keeper(member)
    joining.part(circle, member, is_removed=member.user != user)


@transaction.atomic
def set_keeper(*, circle_id: str, user: User, member_id: int, is_keeper: bool) -> None:
    lock_roster()
    circle = lock_as_keeper(circle_id, user)
    member = find_member(circle, member_id)
    if not is_keeper:
        joining.require_another_keeper(member)
    elif not may_keep(circle, member):
        raise Refused(_("A keeper needs a sign-in of their own, and with children, an account."))
    member.is_keeper = is_keeper
    member.save()
    holding.release_lapsed(member.user)
    announce(circle.id)


@transaction.atomic
def hand_over(*, circle_id: str, user: User, member_id: int) -> None:
    set_keeper(circle_id=circle_id, user=user, member_id=member_id, is_keeper=True)
    for own in user.memberships.filter(circle=circle_id).exclude(pk=member_id):
        set_keeper(circle_id=circle_id, user=user, member_id=own.pk, is_keeper=False)


def may_keep(circle: Circle, member: Member) -> bool:
    right = Right.CARE_FOR_CHILDREN if has_children(circle) else Right.CHOOSE_CIRCLES
    return member.state == State.IN and member.user.is_active and may(member.user, right)


def end(*, circle_id: str, user: User, with_children: bool) -> None:
    """Its games go on. The children go first, so that a crash leaves none without a keeper."""
    while True:
        with transaction.atomic():
            lock_roster()
            circle = lock_as_keeper(circle_id, user)
            child = User.objects.filter(kind=PlayerKind.CHILD, memberships__circle=circle).first()
            if child is None:
                return delete(circle)
            if not with_children:
                raise Invalid(_("Hand the children’s accounts over first, or agree to erase them."))
        deletion.delete_account(child, only_if=partial(may_change, user))


def delete(circle: Circle) -> None:
    Ledger.locked()  # so that no game is being counted for it
    announce(circle.id, also=circle.members.values_list("user", flat=True))
    circle.delete()
