"""Writes to accounts."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q

from .hooks import tell_the_site
from .models import Block, User
from .names import DELETED_PREFIX


@transaction.atomic
def erase(user: User) -> None:
    """Replace the account with a nameless one that nobody can sign in to."""
    addresses = EmailAddress.objects.filter(user=user)
    for model, ids in ((User, [user.pk]), (EmailAddress, addresses.values_list("pk", flat=True))):
        kind = ContentType.objects.get_for_model(model)
        LogEntry.objects.filter(content_type=kind, object_id__in=[str(i) for i in ids]).delete()
    addresses.delete()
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
