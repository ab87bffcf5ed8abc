"""Asks for sign-in when a link, or an open page, is for someone who is not signed in here."""

from urllib.parse import unquote, urlencode, urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from sleepingqueens.runtime.web.middleware import Handler

from .models import User
from .sides import is_on_a_side

PARAMETER = "for"
HEADER = "X-Reader"  # the name that the page was made for, on the requests of its scripts
FIELD = "reader"  # the same name as a hidden field, for forms without scripts


def meant_for(name: str, path: str) -> str:
    return f"{path}{'&' if '?' in path else '?'}{urlencode({PARAMETER: name})}"


def sign_in_url(then: str, name: str = "") -> str:
    query = {"next": then, "name": name} if name else {"next": then}
    return f"{reverse('account_login')}?{urlencode(query, safe='/')}"


def expect_reader(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        return _from_an_open_page(request) or _from_a_link(request) or get_response(request)

    return middleware


def _from_an_open_page(request: HttpRequest) -> HttpResponse | None:
    """Its session ended, or someone else signed in on another tab. Nothing is done in their name."""
    name = unquote(request.headers.get(HEADER) or request.POST.get(FIELD, ""))
    if not name or name == request.user.get_username():
        return None
    if HEADER not in request.headers:
        return redirect(meant_for(name, own_page(request.headers.get("Referer", ""))))
    page = own_page(request.headers.get("HX-Current-URL", ""))
    return HttpResponseClientRedirect(meant_for(name, page))


def _from_a_link(request: HttpRequest) -> HttpResponse | None:
    if PARAMETER not in request.GET or request.method != "GET" or "HX-Request" in request.headers:
        return None
    expected = (
        User.objects.named(request.GET[PARAMETER].rstrip(")],!?")).filter(is_active=True).first()
    )
    if expected is None or expected == request.user:
        return None
    query = request.GET.copy()
    del query[PARAMETER]
    page = own_page(f"{request.path}?{query.urlencode()}")
    # Only those two can be asked to sign in, and nothing may tell an outsider of a child in care.
    if not (expected.is_member or expected.is_guest):
        return None
    if is_on_a_side(request):
        return redirect(f"{reverse('grown_up')}?{urlencode({'next': request.get_full_path()})}")
    by_code = f"{reverse('account_request_login_code')}?{urlencode({'next': page}, safe='/')}"
    if not request.user.is_authenticated:
        if not expected.is_guest:
            return redirect(sign_in_url(page, expected.username))
        return redirect(by_code if expected.email else page)  # a mailed code needs an address
    context = {"name": expected.username, "shown": expected.public_name, "then": page}
    context |= {"by_code": by_code} if expected.is_guest else {}
    return render(request, "account/someone_else.html", context)


def own_page(address: str) -> str:
    try:
        page = urlsplit(address)._replace(scheme="", netloc="", fragment="").geturl()
    except ValueError:
        return "/"
    return page if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else "/"
