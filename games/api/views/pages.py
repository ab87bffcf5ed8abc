"""A member's bots and tokens, and a person's game against a bot account."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import rate_limits, repeats
from games.api import limits
from games.api.models import Token
from games.api.services import bots as services
from games.api.services import tokens
from games.play.refusals import Invalid, OverLimit, Refused
from games.play.selectors.access import Right
from games.play.services.locks import require
from games.play.views.joining import as_a_player
from games.play.views.readers import Request, SignedIn
from games.play.views.shared import showing_refusals


@login_required
@showing_refusals
def bots(request: SignedIn) -> HttpResponse:
    require(request.user, Right.USE_THE_API)
    if request.method != "POST":
        return _page(request)
    name = request.POST.get("name", "").strip()
    try:
        if not rate_limits.take(request, "make_bot"):
            raise OverLimit("too_many_tries", _("Too many tries. Please wait a while."))
        return _with_a_token(request, name, partial(services.create, user=request.user, name=name))
    except Refused as refusal:
        return _page(request, refusal.status, problem=str(refusal), typed=name[:100])


@login_required
@require_POST
@showing_refusals
def change(request: SignedIn) -> HttpResponse:
    user, name, action = request.user, request.POST.get("name", ""), request.POST.get("do")
    require(user, Right.USE_THE_API)
    if action == "token":
        return _with_a_token(request, name, partial(tokens.issue, user=user, name=name))
    if action == "revoke":
        tokens.revoke(user=user, name=name)
    elif action in ("offer", "withdraw"):
        tokens.offer(user=user, name=name, is_offered=action == "offer")
    elif action == "delete":
        services.delete(user=user, name=name)
    else:
        raise Invalid("bad_choice", _("That is not one of the choices."))
    return redirect("bots")


@require_POST
@showing_refusals
def play(request: Request) -> HttpResponse:
    name = request.POST.get("name", "")
    game = as_a_player(request, lambda user: services.play_against(user=user, name=name))
    return redirect("game", game.id) if game else redirect("alone")


def _with_a_token(request: SignedIn, name: str, make: Callable[[], str]) -> HttpResponse:
    """A form that is sent again must not end the token that was just copied."""
    made: list[str] = []

    def act() -> str:
        made.append(make())
        return ""  # the token is not stored with the tap

    key = repeats.key_of(request)
    repeats.once(key and f"{request.user.pk}:{key}", act)
    if made:
        return _page(request, secret=made[0], secret_of=name)
    messages.info(request, _("A token is shown only once. If you missed it, make a new one."))
    return redirect("bots")


def _page(request: SignedIn, status: int = 200, **more: str) -> HttpResponse:
    user = request.user
    own = list(user.bots.order_by("pk"))
    held = Token.objects.in_bulk([one.pk for one in (user, *own)])
    context = {
        "bots": [(bot, held.get(bot.pk)) for bot in own],
        "has_room": len(own) < limits.BOTS_A_MEMBER,
        "own_token": held.get(user.pk),
        "site": request.build_absolute_uri("/").rstrip("/"),
    }
    return render(request, "api/bots.html", context | more, status=status)
