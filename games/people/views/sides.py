"""“Who’s playing?” on a shared device, and the way back to its grown-up's side."""

import secrets
import unicodedata

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy as word

from accounts import repeats, sides
from accounts.expected import own_page
from games.play.forms import JoinForm
from games.play.refusals import Invalid, NotYours, Refused
from games.play.selectors import lists
from games.play.services import devices
from games.play.views.joining import nickname_error
from games.play.views.readers import SignedIn

_ASKED = "grown_up_digits"  # a session's key
_DIGITS = {
    "2": word("digit", "two"),
    "3": word("digit", "three"),
    "4": word("digit", "four"),
    "5": word("digit", "five"),
    "6": word("digit", "six"),
    "7": word("digit", "seven"),
    "8": word("digit", "eight"),
    "9": word("digit", "nine"),
}


@login_required
def who(request: SignedIn) -> HttpResponse:
    owner, refusal = sides.owner_of(request.user), None
    people = list(owner.people_here.filter(is_active=True).order_by("pk"))
    if request.method == "POST" and "player" in request.POST:
        if player := next((one for one in people if one.username == request.POST["player"]), None):
            sides.enter(request, player)
        return redirect("home" if player else "who")
    if request.method == "POST":
        try:
            repeats.once(repeats.key_of(request), lambda: _add(request))
            return redirect("who")
        except Refused as refused:
            refusal = refused
    context = {
        "owner": owner,
        "people": [(one, lists.inbox(one).count) for one in people],
        "is_on_a_side": sides.is_on_a_side(request),
        "bare": sides.is_on_a_side(request) and request.user == owner,
        "refusal": str(refusal or ""),
    }
    return render(request, "people/who.html", context, status=refusal.status if refusal else 200)


def _add(request: SignedIn) -> str:
    if sides.is_on_a_side(request):
        raise NotYours("ask_a_grown_up", _("Ask a grown-up to do that."))
    form = JoinForm(request.POST)
    if not form.is_valid():
        raise Invalid("bad_name", nickname_error(form))
    return str(devices.add_person(owner=request.user, **form.cleaned_data).pk)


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
