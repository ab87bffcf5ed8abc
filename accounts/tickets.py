"""Signing in with no password: a link from a device that is signed in, or a code in a mail."""

import re
import secrets
import unicodedata
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from . import repeats
from .models import Ticket, User

LINK_LIFE = timedelta(minutes=10)
CODE_LIFE = timedelta(minutes=15)
CODE_DIGITS = 8
OWNERS_LINK_LIFE = timedelta(days=1)
_OWNER = "owner"


def issue_link(
    user: User, then: str = "", life: timedelta = LINK_LIFE, issuer: User | None = None
) -> str:
    """Returns the link's key."""
    key = secrets.token_hex(16)
    ticket = {"user": user, "issuer": issuer, "seal": _seal(user), "then": then[:500]}
    Ticket.objects.create(digest=_digest(key), expires_at=timezone.now() + life, **ticket)
    return key


def find_link(key: str, browser: str) -> Ticket | None:
    ticket = _usable(key, browser).select_related("user", "issuer").first()
    user = ticket and ticket.user
    return ticket if ticket and user and user.is_active and ticket.seal == _seal(user) else None


def spend(secret: str, browser: str) -> bool:
    """One UPDATE marks it used, so of two browsers only one succeeds."""

    def mark() -> str:
        spent = {"is_spent": True, "expires_at": timezone.now() + repeats.SIGN_IN_LIFE}
        return "spent" if _usable(secret, "").update(**spent) else ""

    return bool(repeats.once(_tap(secret, browser), mark, repeats.SIGN_IN_LIFE))


def keep_only(ticket: Ticket, user: User) -> None:
    """After it changed the player's kind. The rest end, and this one serves a second tap."""
    user.tickets.exclude(pk=ticket.pk).delete()
    user.tickets.update(seal=_seal(user))


def issue_code(address: str) -> str:
    code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
    Ticket.objects.create(
        digest=_digest(f"{address} {code}"), expires_at=timezone.now() + CODE_LIFE
    )
    return f"{code[:4]} {code[4:]}"


def spend_code(address: str, typed: str, browser: str) -> bool:
    digits = re.sub(r"\D", "", unicodedata.normalize("NFKC", typed))
    return spend(f"{address} {digits}", browser)


def issue_owners_link() -> str:
    """Returns the key of a link that makes an owner. Any earlier one stops working."""
    key = secrets.token_hex(16)
    Ticket.objects.filter(user=None, then=_OWNER).delete()
    ticket = {"then": _OWNER, "expires_at": timezone.now() + OWNERS_LINK_LIFE}
    Ticket.objects.create(digest=_digest(f"{_OWNER} {key}"), **ticket)
    return key


def is_owners_link(key: str) -> bool:
    return _usable(f"{_OWNER} {key}", "").filter(then=_OWNER).exists()


def spend_owners_link(key: str) -> bool:
    return is_owners_link(key) and spend(f"{_OWNER} {key}", "")


def tidy() -> None:
    Ticket.objects.filter(expires_at__lt=timezone.now()).delete()


def _usable(secret: str, browser: str) -> QuerySet[Ticket]:
    """Unspent, or spent a moment ago by this browser."""
    found = Ticket.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now())
    return found if repeats.result_of(_tap(secret, browser)) else found.filter(is_spent=False)


def _tap(secret: str, browser: str) -> str:
    return browser and _digest(f"{secret} {browser}")


def _digest(secret: str) -> str:
    return salted_hmac("ticket", secret, algorithm="sha256").hexdigest()


def _seal(user: User) -> str:
    return _digest(user.get_session_auth_hash())
