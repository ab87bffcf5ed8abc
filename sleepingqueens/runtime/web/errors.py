"""Error pages."""

import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _


def error_page(request: HttpRequest, status: int, message: str) -> HttpResponse:
    return render(request, "error.html", {"message": message}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _bare(400, _("We could not understand that request. Check the address and try again."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, _("This page is not open to you."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    context = {"message": _("There is nothing at this address."), "may_be_private": True}
    return render(request, "error.html", context, status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the error, be it a view's or a middleware's."""
    if isinstance(sys.exception(), OperationalError):
        # A lock that stays held, a full disk or a restart will pass, so ask for another try.
        page = _bare(
            503, _("The site is busy just now. Your games are safe; try again in a moment.")
        )
        page["Retry-After"] = "5"
        return page
    return _bare(500, _("Something went wrong on our side. Your games are safe; try again soon."))


def _bare(status: int, message: str) -> HttpResponse:
    """Touches neither the request nor the database, since either may be what failed."""
    page = render_to_string("error.html", {"message": message, "bare": True})
    return HttpResponse(page, status=status)
