"""“Who’s playing?” on a shared device, and the way back to its grown-up's side."""

import secrets
import unicodedata
from functools import partial

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from accounts import sides
from accounts.doors import closed_to_strangers
from accounts.expected import own_page
from accounts.models import User
from games.play.forms import JoinForm
from games.play.refusals import Invalid, NotYours, Refused
from games.play.selectors import lists
from games.play.services import devices
from games.play.views.joining import as_a_player, nickname_error
from games.play.views.readers import Request, SignedIn, reader

_ASKED = "grown_up_digits"  # a session's key
_DIGITS = {
    "2": pgettext_lazy("digit", "two"),
    "3": pgettext_lazy("digit", "three"),
    "4": pgettext_lazy("digit", "four"),
    "5": pgettext_lazy("digit", "five"),
    "6": pgettext_lazy("digit", "six"),
    "7": pgettext_lazy("digit", "seven"),
    "8": pgettext_lazy("digit", "eight"),
    "9": pgettext_lazy("digit", "nine"),
}


@closed_to_strangers
def who(request: Request) -> HttpResponse:
    """A visitor who adds a child becomes a guest."""
    user, refusal = reader(request), None
    owner = user and sides.owner_of(user)
    people = list(owner.people_here.filter(is_active=True).order_by("pk")) if owner else []
    if request.method == "POST" and "player" in request.POST:
        if player := next((one for one in people if one.username == request.POST["player"]), None):
            sides.enter(request, player)
        return redirect("home" if player else "who")
    if request.method == "POST":
        try:
            as_a_player(request, partial(_add, request))
            return redirect("who")
        except Refused as refused:
            refusal = refused
    context = {
        "owner": owner,
        "people": [(one, lists.inbox(one).count) for one in people],
        "is_on_a_side": sides.is_on_a_side(request),
        "bare": sides.is_on_a_side(request) and user == owner,
        "refusal": str(refusal or ""),
    }
    return render(request, "people/who.html", context, status=refusal.status if refusal else 200)


def _add(request: Request, owner: User) -> None:
    if sides.is_on_a_side(request):
        raise NotYours("ask_a_grown_up", _("Ask a grown-up to do that."))
    form = JoinForm(request.POST)
    if not form.is_valid():
        raise Invalid("bad_name", nickname_error(form))
    devices.add_person(owner=owner, **form.cleaned_data)


@login_required
def grown_up(request: SignedIn) -> HttpResponse:
    """It takes reading, which keeps out a small child. It is no password."""
    then = own_page(request.POST.get("next") or request.GET.get("next") or "/")
    typed = unicodedata.normalize("NFKC", request.POST.get("digits", ""))
    asked = request.session.get(_ASKED)
    if not sides.is_on_a_side(request) or "".join(filter(str.isdigit, typed)) == asked:
        sides.leave(request)
        request.session.pop(_ASKED, None)
        return redirect(then)
    if asked is None or request.method == "POST":
        asked = request.session[_ASKED] = "".join(secrets.SystemRandom().sample(list(_DIGITS), 3))
    owner = sides.owner_of(request.user)
    context = {
        "owner": owner,
        "words": [_DIGITS[digit] for digit in asked],
        "then": then,
        "bare": request.user == owner,
    }
    return render(
        request, "people/grown_up.html", context, status=422 if request.method == "POST" else 200
    )
