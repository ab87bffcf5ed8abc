"""Players with no password: a guest, whom a browser remembers, and the people on its device."""

import secrets
from collections.abc import Container
from functools import partial

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.utils import timezone, translation

from . import browser, hooks, languages, nicknames, repeats
from .avatars import AVATARS
from .models import PlayerKind, User
from .names import GUEST_PREFIX

LIFE = browser.LIFE
FORMER = "former_guest"  # session key: the guest who was here before this sign-in


def make_guest(
    *, nickname: str = "", avatar: str = "", tap: str = "", like: User | None = None
) -> User:
    """`tap` is the key of the tap. A second one has no session yet, and gets the same guest."""
    fields = _fields(PlayerKind.GUEST, nickname, AVATARS.keys() - {avatar})
    fields["last_seen_on"] = timezone.now().date()
    if like:
        fields |= {
            name: getattr(like, name) for name in ("nickname", "generated_nickname", "avatar")
        }
    make = partial(User.objects.create, username=_unused_name(), **fields)
    made = repeats.once(tap, lambda: as_result(make().pk), repeats.SIGN_IN_LIFE)
    guest = User.objects.get(pk=made.removeprefix(as_result("")))
    return guest if guest.is_guest and guest.is_active else make()


def as_result(guest_id: int | str | None) -> str:
    """The guest, as stored for a form that is sent twice."""
    return f"guest {guest_id}"


def make_local(owner: User, *, nickname: str, other_faces: Container[str]) -> User:
    fields = _fields(PlayerKind.LOCAL, nickname, other_faces)
    return User.objects.create(username=_unused_name(), device_of=owner, **fields)


def make_child(*, nickname: str, avatar: str) -> User:
    fields = _fields(PlayerKind.CHILD, nickname, AVATARS.keys() - {avatar})
    return User.objects.create(username=_unused_name(), **fields)


def end_sessions(guest: User) -> None:
    """Each session holds a digest of the password, though no password would match it."""
    guest.set_unusable_password()
    guest.save()
    hooks.signed_out(guest)


def let_in(request: HttpRequest, guest: User) -> None:
    """The form token stays, so that a second tap, or Back and another button, still works."""
    token = request.META.get("CSRF_COOKIE")
    browser.make_way(request, guest)
    auth.login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
    if token:
        request.META["CSRF_COOKIE"] = token
    keep_remembering(request, guest)
    if guest.is_guest:
        keep_picked_language(request, guest)
    hooks.signed_in(request)


def keep_picked_language(request: HttpRequest, user: User) -> None:
    """What a visitor picked in the menu becomes the player's, for mail and for other devices."""
    picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if languages.is_known(picked) and not user.language:
        user.language = picked
        user.save()


def keep_remembering(request: HttpRequest, guest: User) -> None:
    """Each day's first visit renews the year, in the browser and for the account."""
    today = timezone.now().date()
    if guest.is_guest and request.session.get("seen_on") != today.isoformat():
        User.objects.filter(pk=guest.pk, kind=PlayerKind.GUEST).update(last_seen_on=today)
        request.session["seen_on"] = today.isoformat()
        request.session.set_expiry(int(LIFE.total_seconds()))


def former_guest(request: HttpRequest) -> User | None:
    if FORMER not in request.session:
        return None
    guests = User.objects.filter(kind=PlayerKind.GUEST, is_active=True)
    return guests.filter(pk=request.session[FORMER]).first()


def _unused_name() -> str:
    return GUEST_PREFIX + secrets.token_hex(6)


def _fields(kind: PlayerKind, nickname: str, other_faces: Container[str]) -> dict[str, object]:
    avatar = secrets.choice([face for face in AVATARS if face not in other_faces] or list(AVATARS))
    return {
        "kind": kind,
        "password": make_password(None),
        "avatar": avatar,
        "nickname": nickname,
        "generated_nickname": nicknames.generated(avatar),
        "browser_language": translation.get_language() or "en",
        "browser_time_zone": timezone.get_current_timezone_name(),
    }
