"""Writes to accounts."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from . import letters
from .hooks import tell_the_site
from .models import Block, User
from .names import DELETED_PREFIX


@transaction.atomic
def erase(user: User) -> None:
    """Replace the account with a nameless one that nobody can sign in to."""
    letters.remove_saved_mail(user)
    addresses = EmailAddress.objects.filter(user=user)
    for model, ids in ((User, [user.pk]), (EmailAddress, addresses.values_list("pk", flat=True))):
        kind = ContentType.objects.get_for_model(model)
        LogEntry.objects.filter(content_type=kind, object_id__in=[str(i) for i in ids]).delete()
    addresses.delete()
    user.letters.all().delete()
    user.tickets.all().delete()
    user.people_here.update(device_of=None)
    Block.objects.filter(Q(user=user) | Q(blocked=user)).delete()
    user.groups.clear()
    user.user_permissions.clear()
    nobody = User(
        pk=user.pk,
        username=f"{DELETED_PREFIX}{user.pk}",
        avatar="king-0",
        is_active=False,
        is_deleted=True,
        is_hidden=True,
        mail_nudges=False,
    )
    nobody.set_unusable_password()  # which also ends every session
    nobody.save()
    tell_the_site("signed_out", nobody)


@transaction.atomic
def become_member(guest: User, *, username: str, password: str, address: str, key: str) -> User:
    """The same row, so every game stays theirs. An address that they confirmed stays too."""
    user = User.objects.select_for_update(no_key=True).get(pk=guest.pk)
    user.username, user.signup_key, user.date_joined = username, key, timezone.now()
    user.is_guest, user.generated_nickname, user.last_seen_on = False, "", None
    user.set_password(password)
    user.save()
    if address:
        added, _is_new = EmailAddress.objects.get_or_create(user=user, email=address)
        if not EmailAddress.objects.filter(user=user, verified=True).exists():
            _use(user, added)
    return user


def confirm(address: EmailAddress) -> None:
    """The address that was confirmed last is the one in use."""
    with transaction.atomic():
        user = User.objects.select_for_update(no_key=True).get(pk=address.user_id)
        if not EmailAddress.objects.filter(pk=address.pk, verified=False).update(verified=True):
            return
        _use(user, address)
    tell_the_site("address_confirmed", user)


@transaction.atomic
def choose_an_address(user: User) -> None:
    """After one was removed: a confirmed address before one that is not."""
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if (
        best := EmailAddress.objects.filter(user=user)
        .order_by("-verified", "-primary", "-pk")
        .first()
    ):
        _use(user, best)


def _use(user: User, address: EmailAddress) -> None:
    EmailAddress.objects.filter(user=user).update(primary=False)
    EmailAddress.objects.filter(pk=address.pk).update(primary=True)
    user.email = address.email
    user.save()
