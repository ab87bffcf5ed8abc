"""Links that sign in: for one's own other device, or for a player whom one looks after."""

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts import rate_limits
from accounts.models import PlayerKind, User
from accounts.repeats import browser_of
from accounts.ticket_views import sign_in
from games.people.services import custody
from games.play.refusals import Refused
from games.play.selectors import access
from games.play.views.readers import Request, SignedIn, reader
from games.play.views.shared import showing_refusals

from . import arrivals


@login_required
def other_device(request: SignedIn) -> HttpResponse:
    if request.method != "POST":
        return render(request, "account/device.html", {"player": request.user})
    return show_link(request, request.user, get_next_redirect_url(request) or "")


@showing_refusals
def show_link(request: SignedIn, player: User, then: str = "") -> HttpResponse:
    if not rate_limits.take(request, "sign_in_link"):
        return render(request, "429.html", status=429)
    then = "" if then.startswith("/accounts/") else then
    key = custody.issue_link(user=request.user, player=player, then=then)
    link = settings.BASE_URL + reverse("device_link", args=[key])
    context = {"player": player, "link": link, "own_url": reverse("other_device")}
    return render(request, "account/device.html", context)


def open_link(request: Request, key: str) -> HttpResponse:
    """Only a POST spends it, so no scanner or preview does."""
    user, browser, status = reader(request), browser_of(request), 200
    if request.method == "POST":
        try:
            as_parent = "as_child" not in request.POST
            ticket = custody.spend_link(key, browser, reader=user, as_parent=as_parent)
            if ticket and ticket.user:
                return _arrive(request, ticket.user, ticket.then)
        except Refused as refusal:
            status = refusal.status
    ticket = custody.find_link(key, browser)
    if not (ticket and (player := ticket.user)):
        return render(request, "account/device_link.html", status=404)
    if ticket.is_spent and player.kind == PlayerKind.LOCAL:
        return _arrive(request, player, "")
    is_hand_over = player.kind == PlayerKind.CHILD
    context = {
        "player": player,
        "is_hand_over": is_hand_over,
        "may_adopt": is_hand_over and user and access.may_adopt(user, player),
        "not_here": custody.why_not_here(user, player),
    }
    return render(request, "account/device_link.html", context, status=status)


def _arrive(request: Request, player: User, then: str) -> HttpResponse:
    if player.kind == PlayerKind.LOCAL:
        arrivals.say_adopted(request, player)
        return redirect("people")
    response = sign_in(request, player, then)
    if player.was_in_care and then == reverse("account_signup"):
        arrivals.note_hand_over(request)
    return response
