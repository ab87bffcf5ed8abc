"""Leads on from an address that a chat app mangled, or that only a form should post to."""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _

from .middleware import Handler

_PUNCTUATION = ".,;:!?)]}>\"'*~…”’」』）。、！？ "
# The end of one of our addresses, and then something that cannot belong to it.
_WITH_A_TAIL = re.compile(r"(.*/(?:[A-Za-z0-9]+(?:\.(?:jsonl?|csv))?)?)[^A-Za-z0-9/][^/]*")
_PARTICLES = ("", "에", "에서", "로", "으로", "을", "를", "이", "가", "은", "는", "입니다")
_LONGEST = 500


def mend_links(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method not in ("GET", "HEAD") or len(request.path) > _LONGEST:
            return response
        if response.status_code == 404 and (meant := _without_its_tail(request.path)):
            query = request.GET.urlencode()
            return HttpResponseRedirect(f"{meant}?{query}" if query else meant)
        if response.status_code == 405:
            return _back_to_the_form(request, response["Allow"])
        return response

    return middleware


def _without_its_tail(path: str) -> str | None:
    """A link in a sentence takes along the `)` or the Korean particle that follows it."""
    meant = path.rstrip("/").rstrip(_PUNCTUATION)
    if not is_valid_path(path) and (match := _WITH_A_TAIL.fullmatch(path)):
        meant = match[1] if not is_valid_path(f"{meant}/") else meant
    elif meant == path.rstrip("/"):
        return None
    if not meant.strip("/"):  # or any mistyped address would redirect home
        return "/" if path.strip("/").rstrip(_PUNCTUATION) in _PARTICLES else None
    return next((escape_leading_slashes(p) for p in (meant, f"{meant}/") if is_valid_path(p)), None)


def _back_to_the_form(request: HttpRequest, allowed: str) -> HttpResponse:
    """A refusal is shown at its form's address, and a reload or a sign-in then opens that."""
    page = request.path
    while not is_valid_path(page := page.rstrip("/").rpartition("/")[0] + "/"):
        pass
    if "text/html" in request.headers.get("Accept", ""):
        return HttpResponseRedirect(page)
    context = {"message": _("This address only takes a form."), "back": page}
    response = render(request, "refused.html", context, status=405)
    response["Allow"] = allowed
    return response
