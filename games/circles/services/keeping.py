"""What a keeper may do with a circle and its members."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.circles.models import Circle, Member
from games.circles.selectors import has_children, notes_near_children
from games.play import jobs
from games.play.codes import unused_code
from games.play.refusals import Refused
from games.play.selectors.access import Right, may
from games.play.services import holding
from games.play.services.locks import lock, lock_roster, publish

from . import counting, crowns, joining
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
        crowns.look_again(circle)
    announce(circle.id)


@transaction.atomic
def set_door(*, circle_id: str, user: User, is_open: bool) -> None:
    circle = lock_as_keeper(circle_id, user)
    circle.is_open = is_open
    circle.save()
    announce(circle.id)


@transaction.atomic
def set_notes(*, circle_id: str, user: User, are_on: bool) -> None:
    circle = lock_as_keeper(circle_id, user)
    circle.allows_notes = are_on
    circle.save()


@transaction.atomic
def remove_note(*, circle_id: str, user: User, note_id: int) -> None:
    circle = lock_as_keeper(circle_id, user)
    if note := notes_near_children(circle).filter(pk=note_id).first():
        game = lock(note.game_id)
        note.delete()
        publish(game)


@transaction.atomic
def change_code(*, circle_id: str, user: User) -> None:
    circle = lock_as_keeper(circle_id, user)
    circle.code, circle.after_game = unused_code(), None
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
            "child_in_care",
            _(
                "A child in your care leaves the circle only when you hand their account over, or erase it."
            ),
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
        raise Refused(
            "cannot_keep",
            _("A keeper needs a sign-in of their own, and with children, an account."),
        )
    member.is_keeper = is_keeper
    member.save()
    holding.release_lapsed(member.user)
    jobs.recheck_sockets(member.user_id)
    announce(circle.id)


@transaction.atomic
def hand_over(*, circle_id: str, user: User, member_id: int) -> None:
    set_keeper(circle_id=circle_id, user=user, member_id=member_id, is_keeper=True)
    for own in user.memberships.filter(circle=circle_id).exclude(pk=member_id):
        set_keeper(circle_id=circle_id, user=user, member_id=own.pk, is_keeper=False)


def may_keep(circle: Circle, member: Member) -> bool:
    right = Right.CARE_FOR_CHILDREN if has_children(circle) else Right.CHOOSE_CIRCLES
    return member.state == State.IN and member.user.is_active and may(member.user, right)
