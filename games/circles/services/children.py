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
from accounts.nicknames import clean_any_nickname
from games.circles import limits, selectors
from games.circles.models import Circle, Member
from games.people.services import custody, deletion
from games.play.codes import unused_code
from games.play.refusals import Invalid, NotYours, Refused
from games.play.selectors.access import Right, may, may_change
from games.play.services.locks import lock_user

from . import joining
from .locks import announce, find_member, lock_as_keeper, tell_keepers

PICTURES = (
    *("cat", "dog", "ladybug", "moon", "starfish", "cake"),
    *("rainbow", "sunflower", "heart", "dragon", "knight", "jester"),
)
PICKS = 3


class Listed(NamedTuple):
    name: str
    is_new: bool
    problem: str = ""
    has_a_twin: bool = False


class Try(Enum):
    RIGHT = auto()
    WRONG = auto()
    LOCKED = auto()


def sort_out(circle: Circle, names: Sequence[str]) -> list[Listed]:
    """One for each name. Those of children who are in the circle already add nobody."""
    found = []
    known = {key_of(member.user.name) for member in selectors.children(circle)}
    for typed in names:
        try:
            name = clean_any_nickname(typed)
            found.append(Listed(name, is_new=bool(name) and key_of(name) not in known))
        except ValidationError as error:
            found.append(Listed(typed, is_new=False, problem=error.messages[0]))
    given = Counter(key_of(one.name) for one in found if one.is_new)
    given.update(key_of(member.user.name) for member in selectors.members(circle))
    return [one._replace(has_a_twin=one.is_new and given[key_of(one.name)] > 1) for one in found]


@transaction.atomic
def add(*, circle_id: str, user: User, names: Sequence[str]) -> list[Member]:
    circle = lock_as_keeper(circle_id, user)
    require_account(user)
    found = sort_out(circle, names)
    if wrong := next((one for one in found if one.problem), None):
        raise Invalid("bad_name", f"“{wrong.name[:60]}”: {wrong.problem}")
    new = [one.name for one in found if one.is_new]
    joining.require_room(circle, len(new))
    faces = Counter(member.user.avatar for member in selectors.members(circle))
    added = []
    for name in new:
        face = min(AVATARS, key=lambda face: (faces[face], secrets.randbits(16)))
        faces[face] += 1
        child = guests.make_child(nickname=name, avatar=face)
        added.append(circle.members.create(user=child, **_new_card()))
    announce(circle.id)
    return added


def require_account(user: User) -> None:
    if not may(user, Right.CARE_FOR_CHILDREN):
        raise NotYours(
            "needs_account",
            _("Sign up first, so that the children’s accounts are never left without you."),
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
            return  # the form was sent twice
        child = in_care(circle, member_id)
    if not deletion.delete_account(child.user, only_if=partial(may_change, user)):
        raise _has_own_account()  # handed over just now


def in_care(circle: Circle, member_id: int) -> Member:
    member = find_member(circle, member_id)
    if not member.is_in_care:
        raise _has_own_account()
    return member


def _has_own_account() -> NotYours:
    return NotYours(
        "not_in_your_care",
        _("That member has an account of their own, which only they can change."),
    )


@transaction.atomic
def set_sign_in(*, circle_id: str, user: User, is_open: bool) -> None:
    circle = lock_as_keeper(circle_id, user)
    circle.sign_in_code = unused_code() if is_open else ""
    circle.sign_in_until = timezone.now() + limits.SIGN_IN_OPEN if is_open else None
    circle.save()
    if is_open:
        circle.members.update(wrong_tries=0)
    tell_keepers(circle.id)


@transaction.atomic
def unlock(*, circle_id: str, user: User, member_id: int) -> None:
    child = in_care(lock_as_keeper(circle_id, user), member_id)
    Member.objects.filter(pk=child.pk).update(wrong_tries=0)
    tell_keepers(circle_id)


@transaction.atomic
def try_pictures(child: Member, picked: Sequence[str]) -> Try:
    """Under the row's lock, so that guesses sent all at once are counted one by one."""
    locked = Member.objects.select_for_update().filter(pk=child.pk).first()
    if locked is None:
        raise Refused("not_in_circle", _("That person is no longer in the circle."))
    if locked.is_locked_out:
        return Try.LOCKED
    if secrets.compare_digest(" ".join(picked).encode(), locked.pictures.encode()):
        return Try.RIGHT
    locked.wrong_tries += 1
    locked.save(update_fields=["wrong_tries"])
    tell_keepers(child.circle_id)
    return Try.LOCKED if locked.is_locked_out else Try.WRONG


def note_arrival(child: Member) -> None:
    Member.objects.filter(pk=child.pk).update(wrong_tries=0, signed_in_at=timezone.now())
    tell_keepers(child.circle_id)


def _new_card() -> dict[str, str]:
    pictures = SystemRandom().sample(PICTURES, PICKS)
    return {"card": secrets.token_hex(16), "pictures": " ".join(pictures)}
