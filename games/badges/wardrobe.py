"""What awards unlock: a gilded queen her golden face, and each step of the path a quilt."""

from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.avatars import AVATARS, GILDED
from accounts.models import PlayerKind, User
from games.play.refusals import Invalid
from games.play.selectors.access import Right
from games.play.services import devices
from games.play.services.locks import lock_user

from .path import STEPS
from .presenters import earned_by


class Thing(NamedTuple):
    key: str
    name: StrOrPromise
    is_unlocked: bool = True


def quilts_of(user: User) -> list[Thing]:
    """What a player has chosen stays theirs, whatever becomes of the award."""
    earned = earned_by(user)
    return [Thing("", _("The blue quilt"))] + [
        Thing(key := str(step.number), step.place, step.award in earned or key == user.quilt)
        for step in STEPS
    ]


def faces_of(user: User) -> list[Thing]:
    """A child in care signs in by the face on their card, and so keeps it."""
    if user.kind == PlayerKind.CHILD:
        return []
    earned = earned_by(user)
    gilded = [
        Thing(key, name, f"gilded:{key.removeprefix('g-')}" in earned or key == user.avatar)
        for key, name in GILDED.items()
    ]
    faces = gilded + [Thing(key, name) for key, name in AVATARS.items()]
    return sorted(faces, key=lambda face: not face.is_unlocked)


def choose(*, user: User, avatar: str | None, quilt: str | None, helper: bool | None) -> None:
    """Whatever is None stays."""
    with transaction.atomic():
        user = lock_user(user, Right.MOVE)
        for chosen, things in ((avatar, faces_of(user)), (quilt, quilts_of(user))):
            if chosen is not None and chosen not in {one.key for one in things if one.is_unlocked}:
                raise Invalid("not_unlocked", _("That one is not yours yet."))
    for field, value in (("avatar", avatar), ("quilt", quilt), ("show_helper", helper)):
        if value is not None:
            setattr(user, field, value)
    devices.save_looks(user)
