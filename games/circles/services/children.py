"""Children in a keeper's care: their accounts, their cards, and how they sign in."""

import secrets
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from random import SystemRandom
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import guests
from accounts.avatars import AVATARS
from accounts.models import User
from accounts.names import key_of
from accounts.nicknames import clean_nickname
from games.circles import limits, selectors
from games.circles.models import Circle, Member
from games.selectors.access import Right, may, may_change
from games.services import custody, deletion
from games.services.codes import unused_code
from games.services.locks import lock_user
from games.services.refusals import Invalid, NotYours, Refused

from . import joining
from .locks import announce, find_member, lock_as_keeper

PICTURES = (
    *("cat", "dog", "ladybug", "moon", "starfish", "cake"),
    *("rainbow", "sunflower", "heart", "dragon", "knight", "jester"),
)
PICKS = 3


class Sorted(NamedTuple):
    new: list[str]
    repeated: list[str]
    known: list[str]  # in the circle already
    refused: list[tuple[str, str]]  # each with the reason


class Try(Enum):
    RIGHT = auto()
    WRONG = auto()
    LOCKED = auto()


def sort_out(circle: Circle, names: Sequence[str]) -> Sorted:
    found, seen = Sorted([], [], [], []), set()
    known = {key_of(member.user.name) for member in selectors.children(circle)}
    for typed in names:
        try:
            name = clean_nickname(typed)
        except ValidationError as error:
            found.refused.append((typed[:60], error.messages[0]))
            continue
        key = key_of(name)
        if name:
            (found.known if key in known else found.repeated if key in seen else found.new).append(
                name
            )
        seen.add(key)
    return found


@transaction.atomic
def add(*, circle_id: str, user: User, names: Sequence[str]) -> list[Member]:
    circle = lock_as_keeper(circle_id, user)
    require_account(user)
    found = sort_out(circle, names)
    if found.refused:
        raise Invalid("“{}”: {}".format(*found.refused[0]))
    joining.require_room(circle, len(found.new))
    faces = Counter(member.user.avatar for member in selectors.members(circle))
    added = []
    for name in found.new:
        face = min(AVATARS, key=lambda face: (faces[face], secrets.randbits(16)))
        faces[face] += 1
        child = guests.make_child(nickname=name, avatar=face)
        added.append(circle.members.create(user=child, **_new_card()))
    announce(circle.id)
    return added


def require_account(user: User) -> None:
    if not may(user, Right.CARE_FOR_CHILDREN):
        raise NotYours(
            _("Sign up first, so that the children’s accounts are never left without you.")
        )


@transaction.atomic
def reprint(*, circle_id: str, user: User, member_id: int) -> None:
    """The old card, its pictures, its sessions and any link to hand it over all end."""
    child = in_care(lock_as_keeper(circle_id, user), member_id)
    Member.objects.filter(pk=child.pk).update(wrong_tries=0, signed_in_at=None, **_new_card())
    guests.end_sessions(child.user)


@transaction.atomic
def hand_over(*, circle_id: str, user: User, member_id: int, then: str) -> str:
    """Returns the key of a link. Whoever spends it has the account, and the keeper no longer."""
    lock_user(user)
    child = in_care(lock_as_keeper(circle_id, user), member_id)
    return custody.issue_link(user=user, player=child.user, then=then, life=limits.HAND_OVER_LIFE)


def erase(*, circle_id: str, user: User, member_id: int) -> None:
    with transaction.atomic():
        circle = lock_as_keeper(circle_id, user)
        if not circle.members.filter(pk=member_id).exists():
            return  # a second tap
        child = in_care(circle, member_id)
    if not deletion.delete_account(child.user, only_if=partial(may_change, user)):
        raise _has_own_account()  # handed over just now


def in_care(circle: Circle, member_id: int) -> Member:
    member = find_member(circle, member_id)
    if not member.is_in_care:
        raise _has_own_account()
    return member


def _has_own_account() -> NotYours:
    return NotYours(_("That member has an account of their own, which only they can change."))


@transaction.atomic
def set_sign_in(*, circle_id: str, user: User, is_open: bool) -> None:
    circle = lock_as_keeper(circle_id, user)
    circle.sign_in_code = unused_code() if is_open else ""
    circle.sign_in_until = timezone.now() + limits.SIGN_IN_OPEN if is_open else None
    circle.save()
    if is_open:
        circle.members.update(wrong_tries=0)
    announce(circle.id)


@transaction.atomic
def unlock(*, circle_id: str, user: User, member_id: int) -> None:
    child = in_care(lock_as_keeper(circle_id, user), member_id)
    Member.objects.filter(pk=child.pk).update(wrong_tries=0)
    announce(circle_id)


@transaction.atomic
def try_pictures(child: Member, picked: Sequence[str]) -> Try:
    """Under the row's lock, so that guesses sent all at once are counted one by one."""
    locked = Member.objects.select_for_update().filter(pk=child.pk).first()
    if locked is None:
        raise Refused(_("That person is no longer in the circle."))
    if locked.is_locked_out:
        return Try.LOCKED
    if secrets.compare_digest(" ".join(picked).encode(), locked.pictures.encode()):
        return Try.RIGHT
    locked.wrong_tries += 1
    locked.save(update_fields=["wrong_tries"])
    announce(child.circle_id)
    return Try.LOCKED if locked.is_locked_out else Try.WRONG


def note_arrival(child: Member) -> None:
    Member.objects.filter(pk=child.pk).update(wrong_tries=0, signed_in_at=timezone.now())
    announce(child.circle_id)


def _new_card() -> dict[str, str]:
    pictures = SystemRandom().sample(PICTURES, PICKS)
    return {"card": secrets.token_hex(16), "pictures": " ".join(pictures)}
