from contextlib import suppress
from typing import cast

from django.contrib.auth.middleware import get_user
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from sleepingqueens.runtime.web.middleware import Handler

from . import guests, languages
from .models import User
from .sessions import SessionStore
from .zones import zone_names


def follow_reader(get_response: Handler) -> Handler:
    """Use the browser's language and time zone, unless the account has chosen its own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        language = request.LANGUAGE_CODE
        zone = request.COOKIES.get("zone", "")
        zone = zone if zone in zone_names() else ""
        user = request.user = get_user(request)  # a lazy stand-in makes each use slower
        if isinstance(user, User):
            with suppress(OperationalError):  # on a full disk, these can wait for the next page
                _remember_browser(user, request, zone)
                guests.keep_remembering(request, user)
            if user.is_member:
                cast(SessionStore, request.session).renew()
            zone = user.time_zone or user.browser_time_zone
            language = user.language or language
        languages.speak(request, language)
        with timezone.override(zone or "UTC"):
            return get_response(request)

    return middleware


def _remember_browser(user: User, request: HttpRequest, zone: str) -> None:
    language = request.LANGUAGE_CODE if "Accept-Language" in request.headers else ""
    said = language or user.browser_language, zone or user.browser_time_zone
    if said != (user.browser_language, user.browser_time_zone):
        user.browser_language, user.browser_time_zone = said
        user.save(update_fields=["browser_language", "browser_time_zone"])
