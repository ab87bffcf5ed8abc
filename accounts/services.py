"""Writes to accounts."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import timezone

from . import hooks, letters
from .guests import end_sessions
from .models import PlayerKind, User
from .names import DELETED_PREFIX

_CHOICES = (
    *("language", "time_zone", "defence", "auto_wake", "confirm_moves", "show_helper", "mute_talk"),
    *("push_nudges", "quiet_from", "quiet_until", "chose_reminders", "goes_on", "quilt"),
)


def nameless(user_id: int) -> User:
    """What is left of a deleted account."""
    return User(
        pk=user_id,
        username=f"{DELETED_PREFIX}{user_id}",
        avatar="king-0",
        is_active=False,
        is_deleted=True,
        is_hidden=True,
        mail_nudges=False,
    )


@transaction.atomic
def erase(user: User) -> None:
    """Replace the account with a nameless one that nobody can sign in to. The caller sees to the
    other rows that point at it."""
    letters.remove_saved_mail(user)
    addresses = EmailAddress.objects.filter(user=user)
    for model, ids in ((User, [user.pk]), (EmailAddress, addresses.values_list("pk", flat=True))):
        kind = ContentType.objects.get_for_model(model)
        LogEntry.objects.filter(content_type=kind, object_id__in=[str(i) for i in ids]).delete()
    addresses.delete()
    nobody = nameless(user.pk)
    if user.is_bot:  # so that its games never come to count as a person's
        nobody.kind, nobody.avatar = user.kind, user.avatar
    nobody.set_unusable_password()  # which also ends every session
    nobody.save()
    hooks.signed_out(nobody)


@transaction.atomic
def become_member(guest: User, *, username: str, password: str, address: str) -> User | None:
    """The same row, so all that they have stays theirs. None if they stopped being a guest meanwhile."""
    user = User.objects.select_for_update(no_key=True).get(pk=guest.pk)
    if not user.is_guest:
        return None
    user.username, user.date_joined = username, timezone.now()
    user.kind, user.generated_nickname, user.last_seen_on = PlayerKind.MEMBER, "", None
    user.was_in_care = False
    user.set_password(password)
    user.save()
    if address:
        added, _is_new = EmailAddress.objects.get_or_create(user=user, email=address)
        if not EmailAddress.objects.filter(user=user, verified=True).exists():
            _use(user, added)
    return user


def become_guest(player: User) -> None:
    """For someone who was looked after by another. Their card's sessions end."""
    player.was_in_care |= player.kind == PlayerKind.CHILD
    player.kind, player.device_of = PlayerKind.GUEST, None
    player.last_seen_on = timezone.now().date()
    end_sessions(player)


def become_local(player: User, owner: User) -> None:
    """Moves the player to another's device, and ends their own ways to sign in."""
    player.was_in_care |= player.kind == PlayerKind.CHILD
    player.kind, player.device_of = PlayerKind.LOCAL, owner
    player.last_seen_on, player.email, player.push_nudges = None, "", False
    player.chat_address, player.chose_reminders = "", False
    EmailAddress.objects.filter(user=player).delete()
    end_sessions(player)


def absorb(guest: User, user: User, *, has_played: bool) -> None:
    """What the guest chose fills in where the account chose nothing. A confirmed address opens an
    account, so one that has its own gets the guest's only to confirm again."""
    has_address = EmailAddress.objects.filter(user=user, verified=True).exists()
    for name in _CHOICES if has_address else (*_CHOICES, "mail_nudges", "digest_at"):
        if getattr(user, name) == getattr(User(), name):
            setattr(user, name, getattr(guest, name))
    if not has_played:
        user.avatar = guest.avatar  # the others know this face, and not the one that sign-up drew
    if not user.chat_address:
        user.chat_address, user.chat_problem = guest.chat_address, guest.chat_problem
    user.save()
    for address in EmailAddress.objects.filter(user=guest).order_by("primary"):
        if address.verified and not has_address:
            EmailAddress.objects.filter(user=user, email=address.email).delete()
        if EmailAddress.objects.filter(user=user, email=address.email).exists():
            continue
        address.user, address.primary = user, False
        address.verified &= not has_address
        address.save()
        if address.verified or not user.email:
            _use(user, address)


def confirm(address: EmailAddress) -> None:
    """The address that was confirmed last is the one in use."""
    with transaction.atomic():
        user = User.objects.select_for_update(no_key=True).get(pk=address.user_id)
        if not EmailAddress.objects.filter(pk=address.pk, verified=False).update(verified=True):
            return
        _use(user, address)
    hooks.reach_changed(user)


@transaction.atomic
def choose_an_address(user: User) -> None:
    """After one was removed: a confirmed address before one that is not."""
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    addresses = EmailAddress.objects.filter(user=user)
    if best := addresses.order_by("-verified", "-primary", "-pk").first():
        _use(user, best)


def _use(user: User, address: EmailAddress) -> None:
    EmailAddress.objects.filter(user=user).update(primary=False)
    EmailAddress.objects.filter(pk=address.pk).update(primary=True)
    user.email = address.email
    user.save()
