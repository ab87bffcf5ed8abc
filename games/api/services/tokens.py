"""Giving out tokens, and ending them."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.api import limits
from games.api.models import Token
from games.api.selectors import digest_of
from games.play import jobs
from games.play.refusals import NotYours, Refused
from games.play.selectors.access import Right
from games.play.services.locks import lock_user


@transaction.atomic
def issue(*, user: User, name: str) -> str:
    """For one of the member's bots, or with no name for the member. It ends the one before."""
    holder, secret = lock_holder(user, name), f"sq_{secrets.token_hex(24)}"
    fresh = {"digest": digest_of(secret), "made_at": timezone.now(), "connected_until": None}
    Token.objects.update_or_create(user=holder, defaults=fresh)
    jobs.announce_inboxes([holder.pk])  # which ends a wait that began with the old one
    return secret


@transaction.atomic
def revoke(*, user: User, name: str) -> None:
    _end(Q(user=lock_holder(user, name)))


@transaction.atomic
def offer(*, user: User, name: str, is_offered: bool) -> None:
    holder = lock_holder(user, name)
    if not (holder.is_bot and Token.objects.filter(user=holder).update(is_offered=is_offered)):
        raise Refused("no_token", _("Make a token for this bot first."))


def end_with_the_account(user: User) -> None:
    """They stay ended when a suspension is lifted."""
    if not user.is_active:
        _end(Q(user=user) | Q(user__maker=user))


def note_connection(token: Token, *, wait: float) -> None:
    """It writes only now and then, since a busy bot asks many times a second."""
    ends_at = timezone.now() + timedelta(seconds=wait)
    if not token.connected_until or token.connected_until < ends_at + limits.STILL_CONNECTED / 6:
        same = Token.objects.filter(pk=token.pk, digest=token.digest)
        same.update(connected_until=ends_at + limits.STILL_CONNECTED)


def lock_holder(user: User, name: str) -> User:
    user = lock_user(user, Right.USE_THE_API)
    holder = user.bots.filter(username=name).first() if name else user
    if holder is None:
        raise NotYours("not_your_bot", _("That is not one of your bots."))
    return holder


def _end(whose: Q) -> None:
    tokens = Token.objects.filter(whose)
    jobs.announce_inboxes(list(tokens.values_list("user", flat=True)))
    tokens.delete()
