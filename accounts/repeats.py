"""Makes a second tap on a button do nothing more, and get the same answer as the first.

A key names one tap. It is stored with the result of its action, and a second tap finds it there.
"""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from .models import Repeat

FIELD = "repeat_token"
LIFE = timedelta(hours=1)
SIGN_IN_LIFE = timedelta(minutes=1)  # for a tap that signs in with no password


def key_of(request: HttpRequest, *fields: str) -> str:
    """Empty unless the form has `{% once %}`. Other values in `fields`, or in any, make another key."""
    if not request.POST.get(FIELD):
        return ""
    names = {FIELD, *(fields or request.POST)} - {"csrfmiddlewaretoken"}
    sent = [(name, request.POST.getlist(name)) for name in sorted(names)]
    return salted_hmac("repeat", ascii([request.path, sent]), algorithm="sha256").hexdigest()


def browser_of(request: HttpRequest, *more: object) -> str:
    """Tells one browser from another before either has a session. Empty without a cookie."""
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return secret and salted_hmac("browser", ascii([secret, more]), algorithm="sha256").hexdigest()


def once(key: str, action: Callable[[], str], life: timedelta = LIFE) -> str:
    """Returns what the action returned at the first tap. With no key, it always acts.

    The key commits with the action, so a second tap waits for the first, and a refusal is forgotten.
    """
    if not key:
        return action()
    with transaction.atomic():
        now, row = timezone.now(), Repeat.objects.filter(key=key)
        row.filter(expires_at__lte=now).delete()
        repeat, is_new = Repeat.objects.get_or_create(key=key, defaults={"expires_at": now + life})
        if is_new and (result := action()):
            row.update(result=result)
            return result
        return repeat.result


def remember(key: str) -> None:
    """For an action that is too slow to share a transaction, as hashing a password is."""
    once(key, lambda: "done")


def result_of(key: str) -> str:
    found = key and Repeat.objects.filter(key=key, expires_at__gt=timezone.now()).first()
    return found.result if found else ""


def forget(result: str) -> None:
    Repeat.objects.filter(result=result).delete()


def tidy() -> None:
    Repeat.objects.filter(expires_at__lte=timezone.now()).delete()
