"""Links that sign in, what becomes of a browser's guest when someone else does, and the ways back."""

import time

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import browser, guests, rate_limits
from accounts.models import PlayerKind, User
from accounts.repeats import browser_of
from accounts.selectors import verified_address
from accounts.ticket_views import sign_in
from games.people.ownership import offer_of
from games.people.services import custody, merging
from games.play.refusals import Refused
from games.play.selectors import access
from games.play.views.readers import Request, SignedIn, reader
from games.play.views.shared import showing_refusals

_HANDED_OVER = "handed_over_at"  # in the session of a child, whose parent has just opened the link
PARENT_SIGNS_IN_WITHIN = 24 * 3600


@login_required
@showing_refusals
def bring_along(request: SignedIn) -> HttpResponse:
    """Offers the merge. If it is declined, the browser still remembers the guest."""
    guest, user = _asked_about(request), request.user
    if guest and (access.may_merge(guest, user) or access.may_adopt(user, guest)):
        if request.method != "POST":
            return _offer(request, guest)
        if "leave" not in request.POST:
            _bring(request, guest)
    if former := guests.former_guest(request):
        browser.remember(request, former)
    request.session.pop(guests.FORMER, None)
    return redirect(get_next_redirect_url(request) or "home")


@require_POST
def carry_on(request: Request) -> HttpResponse:
    for guest in browser.known_guests(request):
        if guest.username == request.POST.get("guest"):
            guests.let_in(request, guest)
    then = get_next_redirect_url(request) or ""
    return redirect(then if then.startswith("/games/") else "home")


@require_safe
def lost(request: Request) -> HttpResponse:
    return render(request, "account/lost.html", {"then": get_next_redirect_url(request) or "/"})


def adopt_those_just_handed_over(request: HttpRequest) -> None:
    """A parent opened the link first, and has now signed in to the account that they had."""
    user = reader(request)
    for child, session in browser.known_guests(request).items():
        is_fresh = session.get(_HANDED_OVER, 0) > time.time() - PARENT_SIGNS_IN_WITHIN
        if user and is_fresh and access.may_adopt(user, child):
            try:
                custody.adopt(child=child, parent=user)
                _say_adopted(request, child)
            except Refused as refusal:
                messages.error(request, str(refusal))


def _say_adopted(request: HttpRequest, child: User) -> None:
    said = _("“%(name)s” now plays on your device, with all their games and circles.")
    messages.success(request, said % {"name": child.name})


def _asked_about(request: SignedIn) -> User | None:
    former = guests.former_guest(request)
    name = request.POST.get("guest") or request.GET.get("guest")
    if not name or (former and former.username == name):
        return former
    return next((guest for guest in browser.known_guests(request) if guest.username == name), None)


def _offer(request: SignedIn, guest: User) -> HttpResponse:
    context = {
        "guest": guest,
        "is_another": access.may_adopt(request.user, guest),
        "things": offer_of(guest),
        "address": verified_address(guest),
        "sat_together": guest.seats.filter(game__seats__user=request.user).exists(),
    }
    return render(request, "people/bring_along.html", context)


def _bring(request: SignedIn, guest: User) -> None:
    session = browser.known_guests(request).get(guest)
    if access.may_adopt(request.user, guest):
        custody.adopt(child=guest, parent=request.user)
        return _say_adopted(request, guest)
    merging.bring_along(guest=guest, user=request.user)
    for name, value in session.items() if session else ():  # such as a search that goes on
        if not name.startswith("_"):
            request.session.setdefault(name, value)
    return messages.success(request, _("It is all yours now."))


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
    user, this_browser, status = reader(request), browser_of(request), 200
    if request.method == "POST":
        try:
            as_parent = "as_child" not in request.POST
            ticket = custody.spend_link(key, this_browser, reader=user, as_parent=as_parent)
            if ticket and ticket.user:
                return _arrive(request, ticket.user, ticket.then)
        except Refused as refusal:
            status = refusal.status
    ticket = custody.find_link(key, this_browser)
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
        _say_adopted(request, player)
        return redirect("people")
    response = sign_in(request, player, then)
    if player.was_in_care and then == reverse("account_signup"):
        request.session[_HANDED_OVER] = time.time()
    return response
