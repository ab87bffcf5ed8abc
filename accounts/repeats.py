"""A form carries a key, by which a second tap on its button is known from a new wish."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

FIELD = "repeat_token"
LIFE = timedelta(hours=1)


def key_of(request: HttpRequest, *fields: str) -> str:
    """Empty without a key in the form. Other values in `fields`, or in any field, are a new wish."""
    if not request.POST.get(FIELD):
        return ""
    names = {FIELD, *(fields or request.POST)} - {"csrfmiddlewaretoken"}
    sent = [(name, request.POST.getlist(name)) for name in sorted(names)]
    return salted_hmac("repeat", ascii([request.path, sent]), algorithm="sha256").hexdigest()


def is_repeated(request: HttpRequest) -> bool:
    """For a form with no result to look up: remembers the session's latest one."""
    key = key_of(request)
    if key and request.session.get("last_form") == key:
        return True
    request.session["last_form"] = key
    return False


def browser_of(request: HttpRequest, *more: object) -> str:
    """Tells one browser from another before either has a session. Empty without a cookie."""
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return (
        salted_hmac("browser", ascii([secret, more]), algorithm="sha256").hexdigest()
        if secret
        else ""
    )
