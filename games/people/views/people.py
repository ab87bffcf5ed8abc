"""The people on a player's device, their names and faces, and who may be seated there."""

from collections.abc import Callable
from functools import partial

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import OwnLooksForm
from accounts.models import User
from games.people.services import consents
from games.play.refusals import Refused
from games.play.selectors import access, players
from games.play.selectors.players import people_here
from games.play.services import devices
from games.play.views.readers import SignedIn

from .arrivals import show_link


@require_safe
@login_required
def people(request: SignedIn) -> HttpResponse:
    user = request.user
    context = {
        "people": people_here(user),
        "offers": [offer for offer in players.offers(user) if not offer.is_seatable],
        "asked": players.consents_for(user, is_given=False),
        "given": players.consents_for(user, is_given=True),
    }
    return render(request, "people/people.html", context)


@login_required
def looks(request: SignedIn, name: str) -> HttpResponse:
    person, then = _looked_after(request, name), get_next_redirect_url(request)
    posted = request.POST if request.method == "POST" else None
    form = OwnLooksForm(posted, instance=User.objects.get(pk=person.pk))
    if form.is_valid():
        devices.save_looks(form.instance)
        return redirect(then or "people")
    context = {"form": form, "person": person, "then": then or ""}
    return render(request, "people/looks.html", context, status=422 if form.errors else 200)


@require_POST
@login_required
def give_sign_in(request: SignedIn, name: str) -> HttpResponse:
    return show_link(request, _looked_after(request, name))


@require_POST
@login_required
def forget(request: SignedIn, name: str) -> HttpResponse:
    """By the device's owner, or for the person's side, where `owner` may name just one device."""
    user, person = request.user, _named(name)
    owner = _named(request.POST["owner"]) if "owner" in request.POST else user
    if person is None or owner is None:
        return redirect(get_next_redirect_url(request) or "people")
    if person.device_of_id == user.pk == owner.pk:
        return _then_back(request, partial(consents.forget_local, owner=user, person=person))
    device = None if owner == person else owner
    return _then_back(request, partial(consents.end, user=user, person=person, owner=device))


@require_POST
@login_required
def ask(request: SignedIn, name: str) -> HttpResponse:
    person = _named(name)
    if person is None or not access.companions(request.user, [person.pk]):
        raise Http404
    return _then_back(request, partial(consents.ask, owner=request.user, person=person))


@require_POST
@login_required
def allow(request: SignedIn, name: str) -> HttpResponse:
    person, owner = _named(name), _named(request.POST.get("owner", ""))
    if not (person and owner and access.may_change(request.user, person)):
        raise Http404
    return _then_back(
        request, partial(consents.allow, user=request.user, person=person, owner=owner)
    )


def _then_back(request: SignedIn, act: Callable[[], None]) -> HttpResponse:
    try:
        act()
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(get_next_redirect_url(request) or "people")


def _looked_after(request: SignedIn, name: str) -> User:
    person = User.objects.filter(username=name, is_active=True).first()
    if person is None or not access.looks_after(request.user, person):
        raise Http404
    return person


def _named(name: str) -> User | None:
    return (
        User.objects.filter(username=name, is_active=True).first() if name.isprintable() else None
    )
