"""The limits in `ACCOUNT_RATE_LIMITS`, for our own actions. allauth does not document this use."""

import copy

from allauth.core import ratelimit
from django.http import HttpRequest


def take(request: HttpRequest, action: str, key: str | None = None) -> bool:
    """Counts one use. False if that is one too many."""
    return bool(ratelimit.consume(_as_a_post(request), action=action, key=key))


def has_room(request: HttpRequest, action: str) -> bool:
    """Counts nothing."""
    return bool(ratelimit.consume(_as_a_post(request), action=action, dry_run=True))


def _as_a_post(request: HttpRequest) -> HttpRequest:
    counted = copy.copy(request)
    counted.method = "POST"  # allauth counts no GET
    return counted
