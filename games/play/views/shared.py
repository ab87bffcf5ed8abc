"""What the views of a game share."""

import re
from collections.abc import Callable
from copy import copy
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, resolve, reverse
from django.views.decorators.http import require_POST

from accounts import repeats
from accounts.models import User
from accounts.nicknames import clean_nickname
from games.play.models import Game, Seat
from games.play.refusals import Invalid, Refused
from games.play.selectors import access
from games.play.services.damage import is_to_blame
from sleepingqueens.runtime.web.errors import error_page

from .game_page import game_page
from .readers import Request, SignedIn, reader

View = Callable[..., HttpResponse]


def find_game(game_id: str) -> Game:
    try:
        return Game.with_id(game_id)
    except Game.DoesNotExist:
        raise Http404 from None


def game_for(request: HttpRequest, game_id: str) -> Game:
    """To someone who may not see it, there is no such game."""
    game = find_game(game_id)
    if not access.may_see_game(reader(request), game):
        raise Http404
    return access.as_seen_by(reader(request), game)


def once(
    request: Request, action: Callable[[], Game | None], user: User | None = None
) -> Game | None:
    """Runs the action once. If the form is sent again, it gets the same game."""
    first: list[Game | None] = []

    def act() -> str:
        first.append(game := action())
        return game.id if game else ""

    key = repeats.key_of(request)
    game_id = repeats.once(key and f"{(user or request.user).pk}:{key}", act)
    return first[0] if first else Game.objects.filter(pk=game_id).first()


def game_action(act: Callable[[SignedIn, str], Game | None]) -> View:
    """A POST about one game. It ends at that table, or at the one that `act` returns."""

    @require_POST
    @wraps(act)
    def view(request: Any, game_id: str) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(reverse("game", args=[game_id]))
        game_for(request, game_id)
        try:
            game = once(request, partial(act, request, game_id))
        except Refused as refusal:
            return game_page(request, game_for(request, game_id), refusal)
        if request.htmx:
            return game_page(request, game or game_for(request, game_id))
        return redirect("game", game.id if game else game_id)

    return view


def plain_action(service: Callable[..., Game | None]) -> View:
    """A `game_action` whose service needs nothing from the form."""
    return game_action(lambda request, game_id: service(game_id=game_id, user_id=request.user.pk))


def showing_refusals(view: View) -> View:
    """For a view with no form to go back to: a refusal gets a page of its own."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refused as refusal:
            return error_page(request, refusal.status, str(refusal))

    return guarded


def in_place(request: Request, path: str, refusal: Refused) -> HttpResponse:
    """The page that holds the form, with why it was refused."""
    page, found = copy(request), resolve(path)
    page.method, page.path, page.path_info, page.resolver_match = "GET", path, path, found
    messages.error(request, str(refusal))
    response: HttpResponse = found.func(page, *found.args, **found.kwargs)
    if response.status_code == 200:
        response.status_code = refusal.status
    return response


def name_of_someone_here(request: HttpRequest) -> str:
    """From a face that was tapped, or a nickname that was typed."""
    try:
        return clean_nickname(request.POST.get("person") or request.POST.get("here", ""))
    except ValidationError as error:
        raise Invalid("bad_name", error.messages[0]) from None


def whole_number(text: str | None, *, default: int, most: int) -> int:
    """A number from an address, brought into range."""
    digits = re.match(r"[0-9]{1,9}", (text or "").strip())  # a link may end in a stray `)`
    return min(int(digits[0]), most) if digits else default


def explaining_damage(patterns: list[URLPattern]) -> list[URLPattern]:
    """One page stands in for any of these, if their game's stored rows are damaged."""
    for pattern in patterns:
        pattern.callback = _explaining_damage(pattern.callback)
    return patterns


def _explaining_damage(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, game_id: str, **more: object) -> HttpResponse:
        try:
            return view(request, game_id, **more)
        except Exception as error:
            if isinstance(error, Http404) or not is_to_blame(game_id, error):
                raise
        own = Seat.objects.filter(game=game_id, user=request.user.pk or 0, finished_at=None, bot="")
        context = {"game_id": game_id, "can_leave": own.exists()}
        return render(request, "play/damaged.html", context, status=409)

    return guarded
