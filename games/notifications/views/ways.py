"""Choosing how to be reminded: the question at a table, and the page for a chat app."""

import secrets
from contextlib import suppress
from urllib.parse import urlencode

from allauth.account.models import EmailAddress
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import rate_limits, repeats
from accounts.expected import own_page
from accounts.forms import AddressForm
from games.notifications import chat_addresses, selectors
from games.notifications.services import chats, subscriptions
from games.play.refusals import Invalid, OverLimit, Refused
from games.play.views.readers import SignedIn

_TOPIC = "ntfy_topic"  # a session's key, so that the page offers the same one until it is used


@login_required
def choose(request: SignedIn) -> HttpResponse:
    then, ways = _then(request), selectors.ways_on_this_site()
    is_by_mail = "email" in request.POST and "mail" in ways
    form = AddressForm(request.user, request.POST if is_by_mail else None)
    if is_by_mail and not rate_limits.take(request, "manage_email"):
        return render(request, "429.html", status=429)
    if form.is_valid():
        repeats.once(repeats.key_of(request, "email"), lambda: _add_address(request, form))
    elif "never" in request.POST:
        subscriptions.answer(request.user)
    else:
        context = {"ways": ways, "then": then, "address_form": form}
        return render(
            request, "notifications/ways.html", context, status=422 if form.errors else 200
        )
    return redirect(then)


def _add_address(request: SignedIn, form: AddressForm) -> str:
    subscriptions.answer(request.user, by_mail=True)
    known = EmailAddress.objects.filter(user=request.user, email=form.cleaned_data["email"]).first()
    if known is None:
        form.save(request)
    elif not known.verified:
        known.send_confirmation(request)
    return "added"


@login_required
def chat(request: SignedIn) -> HttpResponse:
    then, refusal = _then(request), None
    if request.method == "POST":
        try:
            repeats.once(repeats.key_of(request, "address"), lambda: _change_chat(request))
            return redirect(f"{reverse('chat')}?{urlencode({'next': then})}")
        except Refused as refused:
            refusal = refused
    context = {
        "then": then,
        "is_testing": selectors.is_testing_chat(request.user),
        "refusal": str(refusal or ""),
        "typed": request.POST.get("address", "")[: chat_addresses.LONGEST],
    }
    with suppress(Invalid):  # there is none, or its host is no longer listed
        context["chat"] = chat_addresses.read(request.user.chat_address)
    if not request.user.chat_address:
        context["topic"] = request.session.setdefault(_TOPIC, _new_topic())
    return render(
        request, "notifications/chat.html", context, status=refusal.status if refusal else 200
    )


def _change_chat(request: SignedIn) -> str:
    if "remove" in request.POST:
        chats.remove(request.user)
        request.session.pop(_TOPIC, None)
        return "removed"
    if not rate_limits.has_room(request, "test_chat"):
        raise OverLimit("too_many_tests", _("That is a lot of tests. Try again in ten minutes."))
    chats.save_and_test(user=request.user, typed=request.POST.get("address"))
    rate_limits.take(request, "test_chat")
    return "tested"


def _new_topic() -> str:
    """Anyone who knows a topic can read it. This one can be typed on a phone, and not guessed."""
    return "queens-" + "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz") for _n in range(10))


def _then(request: SignedIn) -> str:
    return own_page(request.POST.get("next") or request.GET.get("next") or reverse("settings"))
