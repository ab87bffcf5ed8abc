"""The people on a player's device, their names and faces, and the guest whom it was before."""

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from accounts.forms import LooksForm
from accounts.models import User
from accounts.ticket_views import show_link
from games.selectors import access
from games.selectors.players import people_here
from games.services import consents, devices, merging
from games.services.refusals import Refused
from sleepingqueens.errors import error_page

from .readers import SignedIn


@require_safe
@login_required
def people(request: SignedIn) -> HttpResponse:
    return render(request, "players/people.html", {"people": people_here(request.user)})


@login_required
def looks(request: SignedIn, name: str) -> HttpResponse:
    person, then = _looked_after(request, name), get_next_redirect_url(request)
    posted = request.POST if request.method == "POST" else None
    form = LooksForm(posted, instance=User.objects.get(pk=person.pk))
    if form.is_valid():
        devices.save_looks(form.instance)
        return redirect(then or "people")
    context = {"form": form, "person": person, "then": then or ""}
    return render(request, "players/looks.html", context, status=422 if form.errors else 200)


@require_POST
@login_required
def give_sign_in(request: SignedIn, name: str) -> HttpResponse:
    return show_link(request, _looked_after(request, name))


@require_POST
@login_required
def forget(request: SignedIn, name: str) -> HttpResponse:
    """By the device's owner, or for the person's side: then `owner` may name just one device."""
    user, person = request.user, _named(name)
    owner = _named(request.POST["owner"]) if "owner" in request.POST else None
    try:
        if person and owner:
            consents.end(user=user, person=person, owner=owner)
        elif person and "owner" not in request.POST:
            if person.device_of_id == user.pk:
                consents.forget_local(owner=user, person=person)
            else:
                consents.end(user=user, person=person, owner=None if person == user else user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(get_next_redirect_url(request) or "people")


@login_required
def bring_along(request: SignedIn) -> HttpResponse:
    guest, then = guests.former_guest(request), get_next_redirect_url(request) or "home"
    games = guest.seats.count() if guest else 0
    if guest and games and request.method != "POST":
        together = guest.seats.filter(game__seats__user=request.user).exists()
        context = {"guest": guest, "games": games, "sat_together": together}
        return render(request, "players/bring_along.html", context)
    if guest and games and "leave" not in request.POST:
        try:
            merging.bring_along(guest=guest, user=request.user)
        except Refused as refusal:
            return error_page(request, refusal.status, str(refusal))
        messages.success(request, _("The games are yours now."))
    request.session.pop(guests.FORMER, None)
    return redirect(then)


def _looked_after(request: SignedIn, name: str) -> User:
    person = User.objects.filter(username=name, is_active=True).first()
    if person is None or not access.looks_after(request.user, person):
        raise Http404
    return person


def _named(name: str) -> User | None:
    return (
        User.objects.filter(username=name, is_active=True).first() if name.isprintable() else None
    )
