"""A game in progress."""

from contextlib import suppress

from django.contrib import messages
from django.db import OperationalError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import doors
from accounts.expected import sign_in_url
from games.play.models import Game, Status
from games.play.presenters.times import time_until
from games.play.refusals import NotYours, Refused
from games.play.selectors import lists
from games.play.services import (
    attention,
    devices,
    hints,
    leaving,
    more_time,
    planning,
    tables,
    turns,
)

from . import pushes
from .game_page import game_page
from .readers import Request, SignedIn, reader
from .shared import game_action, game_for, plain_action, whole_number


@require_safe
def game(request: Request, game_id: str) -> HttpResponse:
    found = game_for(request, game_id)
    if request.htmx and request.GET.get("version") == str(found.version):
        return HttpResponse(status=204)
    if _opened_by_hand(request) and (seat := found.home_seat(request.user.pk)):
        with suppress(OperationalError):  # on a full disk, the table can still be read
            found = _arrive(found, request)
            attention.mark_seen(found, seat, ply=found.ply, over=True)
    if found.status == Status.WAITING:
        doors.remember_door(request)
    return game_page(request, found)


@require_POST
def move(request: Request, game_id: str) -> HttpResponse:
    ply, notation = request.POST.get("ply", ""), request.POST.get("move", "")
    try:
        played = turns.play(game_id=game_id, user_id=request.user.pk, ply=ply, notation=notation)
    except Game.DoesNotExist:
        raise Http404 from None
    except Refused as refusal:
        return _refuse_move(request, game_for(request, game_id), refusal)
    if played.answered:
        pushes.keep(played)
    return _after_a_move(request, played)


@require_POST
def plan(request: Request, game_id: str) -> HttpResponse:
    # The page's buttons have another name, since programs know their turn by a field called `move`.
    ply, notation = (
        request.POST.get("ply", ""),
        request.POST.get("move", request.POST.get("plan", "")),
    )
    game_for(request, game_id)
    try:
        game = planning.plan(game_id=game_id, user_id=request.user.pk, ply=ply, notation=notation)
    except Refused as refusal:
        return _refuse_move(request, game_for(request, game_id), refusal)
    return _after_a_move(request, game, may_go_on=bool(notation))


@require_POST
def seen(request: Request, game_id: str) -> HttpResponse:
    found = game_for(request, game_id)
    seat = found.home_seat(request.user.pk)
    if seat is None:
        return HttpResponse(status=403)
    _arrive(found, request)
    ply = whole_number(request.POST.get("ply"), default=-1, most=found.ply)
    attention.mark_seen(found, seat, ply=ply, over=request.POST.get("phase") == "over")
    return HttpResponse(status=204)


@game_action
def orders(request: SignedIn, game_id: str) -> None:
    defence, auto_wake = request.POST.get("defence", ""), "auto_wake" in request.POST
    turns.set_orders(game_id=game_id, user_id=request.user.pk, defence=defence, auto_wake=auto_wake)


@game_action
def ready(request: SignedIn, game_id: str) -> Game:
    ply = request.POST.get("ply", "")
    if (seat := request.POST.get("to_plan")) is not None:
        return planning.lift_curtain(
            game_id=game_id, user_id=request.user.pk, ply=ply, seat_number=seat
        )
    return devices.lift_curtain(game_id=game_id, user_id=request.user.pk, ply=ply)


@game_action
def hands(request: SignedIn, game_id: str) -> Game:
    are_open = bool(request.POST.get("open_hands"))
    return devices.set_open_hands(game_id=game_id, user_id=request.user.pk, are_open=are_open)


@game_action
def poke(request: SignedIn, game_id: str) -> None:
    attention.poke(game_id=game_id, user=request.user)
    messages.success(request, _("Done! They will hear of it if they get reminders."))


@game_action
def resign(request: SignedIn, game_id: str) -> None:
    leaving.resign(game_id=game_id, user_id=request.user.pk, name=request.POST.get("player", ""))


@game_action
def come_back(request: SignedIn, game_id: str) -> None:
    leaving.come_back(game_id=game_id, user=request.user)


@game_action
def give_time(request: SignedIn, game_id: str) -> None:
    game = more_time.give(game_id=game_id, user_id=request.user.pk, ply=request.POST.get("ply", ""))
    if game.due_at and not game.is_live:
        messages.success(
            # Translators: A length of time, such as 2 days.
            request,
            _("The clock now has %(time)s.") % {"time": time_until(game.due_at)},
        )


claim = plain_action(leaving.claim_win)
replace = plain_action(leaving.replace_silent)
hint = plain_action(hints.ask_for_hint)


def _after_a_move(request: Request, game: Game, *, may_go_on: bool = True) -> HttpResponse:
    """The table, or for a player who chose it, the next game that waits."""
    user = reader(request)
    onward = may_go_on and user and user.goes_on and lists.game_to_go_on_to(user, after=game)
    if not request.htmx:
        return redirect("game", onward or game.id)
    response = game_page(request, game)
    if onward:
        response["X-Onward"] = reverse("game", args=[onward])
    return response


def _refuse_move(request: Request, game: Game, refusal: Refused) -> HttpResponse:
    if request.user.is_authenticated:
        return game_page(request, game, refusal)
    response = game_page(
        request, game, NotYours("signed_out", _("You are signed out. Sign in to carry on."))
    )
    if request.htmx:
        response["HX-Redirect"] = sign_in_url(reverse("game", args=[game.id]))
    return response


def _arrive(game: Game, request: Request) -> Game:
    if game.status == Status.WAITING and request.user.pk:
        with suppress(Refused):  # removed just now
            return tables.arrive(game_id=game.id, user_id=request.user.pk)
    return game


def _opened_by_hand(request: Request) -> bool:
    """Not an update, a prefetch or a tab that the browser brought back by itself."""
    headers = request.headers
    automatic = "Sec-Fetch-Mode" in headers and "Sec-Fetch-User" not in headers
    return request.method == "GET" and not (request.htmx or automatic or "Sec-Purpose" in headers)
