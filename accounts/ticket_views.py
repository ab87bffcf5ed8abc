"""Getting back in by a code in a mail."""

import time
from typing import Any
from urllib.parse import urlencode

from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url, perform_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from . import rate_limits, tickets
from .forms import CodeAddressForm, CodeForm
from .models import User
from .repeats import browser_of
from .selectors import family_at


def ask_for_code(request: HttpRequest) -> HttpResponse:
    """The answer is the same for an address that nobody has confirmed."""
    form = CodeAddressForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _page(request, "account/code_address.html", form)
    address = form.cleaned_data["email"].lower()
    if not rate_limits.take(request, "mail_code", key=address):
        form.add_error(None, _("That is many codes. Use the last one, or ask again in 15 minutes."))
        return _page(request, "account/code_address.html", form, status=429)
    if family_at(address):
        context = {"code": tickets.issue_code(address)}
        get_adapter().send_mail("account/email/sign_in_code", address, context)
    request.session["code_for"] = address
    return _on_to(request, "account_confirm_login_code")


def enter_code(request: HttpRequest) -> HttpResponse:
    address = request.session.get("code_for")
    if not address:
        return _on_to(request, "account_request_login_code")
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not rate_limits.take(request, "try_mail_code", key=address):
            form.add_error(None, _("That is many wrong codes. Try again in 15 minutes."))
            return _page(request, "account/code.html", form, status=429)
        if tickets.spend_code(address, form.cleaned_data["code"], browser_of(request)):
            request.session.cycle_key()
            request.session["proved"] = [address, time.time() + tickets.CODE_LIFE.total_seconds()]
            family = family_at(address)
            if len(family) == 1:
                return sign_in(request, family[0], get_next_redirect_url(request))
            return _on_to(request, "account_choose_player")
        form.add_error("code", _("That code is wrong, used, or over 15 minutes old."))
    return _page(request, "account/code.html", form)


def choose_player(request: HttpRequest) -> HttpResponse:
    address, until = request.session.get("proved", ("", 0))
    family = family_at(address) if until > time.time() else []
    if not family:
        return _on_to(request, "account_request_login_code")
    for player in family:
        if request.method == "POST" and request.POST.get("player") == player.username:
            return sign_in(request, player, get_next_redirect_url(request))
    context = {"family": family, "then": get_next_redirect_url(request) or ""}
    return render(request, "account/choose_player.html", context)


def sign_in(request: HttpRequest, player: User, then: str | None) -> HttpResponse:
    for proof in ("code_for", "proved"):
        request.session.pop(proof, None)
    response: HttpResponse = perform_login(request, player, redirect_url=then or reverse("home"))
    return response


def _page(request: HttpRequest, template: str, form: Any, status: int = 422) -> HttpResponse:
    context = {"form": form, "then": get_next_redirect_url(request) or ""}
    return render(request, template, context, status=status if form.errors else 200)


def _on_to(request: HttpRequest, page: str) -> HttpResponse:
    then = get_next_redirect_url(request)
    return redirect(reverse(page) + (f"?{urlencode({'next': then})}" if then else ""))
