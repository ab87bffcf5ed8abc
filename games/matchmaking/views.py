from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import doors
from games.play.refusals import Refused
from games.play.views.joining import as_a_player
from games.play.views.readers import Request, reader
from games.play.views.shared import in_place
from sleepingqueens.runtime.web.errors import error_page

from . import selectors, services
from .presenters import Call, call_of

_FLAG = "seeking"  # so that only a browser that asked pays a query on each page


def call_in(request: HttpRequest) -> Call | None:
    user = reader(request)
    is_asked_for = request.path in (reverse("home"), reverse("find"))  # perhaps on another device
    if not (user and (is_asked_for or request.session.get(_FLAG))):
        return None
    seek = selectors.seek_of(user)
    if bool(seek) != request.session.get(_FLAG, False):
        request.session[_FLAG] = bool(seek)
    return call_of(seek) if seek else None


@require_http_methods(["GET", "HEAD", "POST"])
@doors.closed_to_strangers
def find(request: Request) -> HttpResponse:
    if request.method == "POST":
        return _ask(request)
    user = reader(request)
    seek = user and selectors.seek_of(user)
    is_busy = user and seek and seek.is_live and selectors.is_in_a_live_game(user)
    return render(request, "matchmaking/find.html", {"is_in_a_live_game": is_busy})


@require_POST
def stop(request: Request) -> HttpResponse:
    if user := reader(request):
        services.stop(user)
    return HttpResponse(status=204) if request.htmx else redirect("home")


@require_safe
def call(request: Request) -> HttpResponse:
    """The strip that follows a waiting player from page to page."""
    context = {"call": call_in(request), "at": request.GET.get("at")}
    return render(request, "matchmaking/call.html", context)


def _ask(request: Request) -> HttpResponse:
    pace = request.POST.get("pace")
    if pace not in ("live", "days"):
        return error_page(request, 422, _("Choose a live game, or one over days."))
    try:
        game = as_a_player(request, lambda user: services.ask(user=user, is_live=pace == "live"))
    except Refused as refusal:
        return in_place(request, reverse("find"), refusal)
    request.session[_FLAG] = True
    return redirect("game", game.id) if game else redirect("find")
