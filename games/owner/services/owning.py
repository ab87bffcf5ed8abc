"""Becoming the owner, and what only an owner does."""

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import tickets
from accounts.models import PlayerKind, User
from sleepingqueens.runtime import hooks
from sleepingqueens.runtime.mail_failures import in_words
from sleepingqueens.runtime.outbox import SendFailed, send_mail
from sleepingqueens.runtime.web import welcome


def owners_path() -> str:
    hooks.read_site_keys()  # a command has not, and the link must open with the web's key
    return reverse("become_owner", args=[tickets.issue_owners_link()])


@transaction.atomic
def become_owner(user: User, key: str) -> bool:
    member = User.objects.filter(pk=user.pk, kind=PlayerKind.MEMBER, is_active=True)
    is_theirs = member.exists() and tickets.spend_owners_link(key)
    return bool(is_theirs and member.update(is_staff=True, is_superuser=True))


def invitation() -> str:
    return settings.BASE_URL + ("/" if settings.SIGNUP == "open" else welcome.path())


def link_for(guest: User) -> str:
    """It lasts as long as an invitation, since it may go to someone far away."""
    key = tickets.issue_link(guest, life=welcome.LIFE)
    return settings.BASE_URL + reverse("device_link", args=[key])


def send_test(address: str) -> str:
    """At once and not by a worker, so that the server's answer can be shown. Empty if it left."""
    body = _("This is a test from %(address)s. Its e-mail works.") % {"address": settings.BASE_URL}
    try:
        send_mail(EmailMessage(_("A test from Sleeping Queens"), body, to=[address]))
    except SendFailed as error:
        return in_words(error.__cause__)[:300] or str(error)
    return ""
