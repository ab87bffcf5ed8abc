"""Who gets in where `SQ_SIGNUP` is `invited`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from sleepingqueens.runtime.web import welcome
from sleepingqueens.runtime.web.errors import error_page

from . import hooks

View = Callable[..., HttpResponse]


def is_closed_to(request: HttpRequest) -> bool:
    return settings.SIGNUP != "open" and not request.user.is_authenticated


def is_welcome(request: HttpRequest) -> bool:
    """Whether this browser may become a guest or a member wherever it likes."""
    return not is_closed_to(request) or welcome.is_valid(request.session.get("welcome", ""))


def may_sign_up(request: HttpRequest) -> bool:
    """On a closed site, only with an invitation to a table or a circle."""
    if is_welcome(request):
        return True
    paths = (request.POST.get("next") or request.GET.get("next"), request.session.get("door"))
    return any(any(hooks.lets_newcomers_in(path)) for path in paths if path)


def remember_door(request: HttpRequest) -> None:
    if is_closed_to(request):
        request.session["door"] = request.get_full_path()


def closed_to_strangers(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if is_closed_to(request):
            return redirect_to_login(request.get_full_path())
        return view(request, *args, **kwargs)

    return guarded


def why_closed() -> str:
    return _("This site is by invitation. Ask someone who plays here for a table’s link or code.")


@require_safe
def come_in(request: HttpRequest, key: str) -> HttpResponse:
    """It makes no account and signs nobody in, so a preview does no harm."""
    if is_closed_to(request):
        if not welcome.is_valid(key):
            return error_page(request, 404, _("This link no longer works.") + " " + why_closed())
        request.session["welcome"] = key
    return redirect("home")
