"""Adding, confirming and removing an e-mail address."""

from datetime import timedelta
from typing import Any

from allauth.account import app_settings
from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from . import letters, repeats, services
from .forms import OwnerForm


class AddressesView(allauth.EmailView):  # type: ignore[misc]
    def post(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if "action_send" in request.POST:
            if repeats.result_of(key := repeats.key_of(request)):
                return redirect("account_email")
            repeats.remember(key)
        response = super().post(request, *args, **kwargs)
        if "action_remove" in request.POST:
            services.choose_an_address(request.user)
        return response

    def get_context_data(self, **kwargs: Any) -> Any:
        undelivered = letters.undelivered(self.request.user)
        return super().get_context_data(**kwargs) | {"undelivered": undelivered}


def confirm(request: HttpRequest, key: str) -> HttpResponse:
    """Signs nobody in or out, and says the same however often it is opened.

    The link shows only that someone reads that mailbox, and after a slip that is a stranger. So it
    also takes the account's own browser, or its password.
    """
    is_asked, template = request.method == "POST", "account/email_confirm.html"
    address = _address_of(key)
    if address is None:
        return render(request, template, status=404 if is_asked else 200)
    is_owner = address.user == request.user
    # A nickname could carry a message to any address, so only its owner is shown it.
    name = address.user.name if is_owner else address.user.public_name
    form = None if is_owner or address.verified else OwnerForm(request, address.user)
    if is_asked and (form is None or form.is_valid()):
        services.confirm(address)
        said = _("%(address)s is confirmed, and gets the mail for %(name)s.")
        messages.success(request, said % {"address": address.email, "name": name})
        return redirect("home")
    context = {"address": address, "name": name, "form": form}
    return render(request, template, context, status=403 if is_asked else 200)


def _address_of(key: str) -> EmailAddress | None:
    """allauth's own look-up forgets a link once it was used."""
    life = timedelta(days=app_settings.EMAIL_CONFIRMATION_EXPIRE_DAYS)
    try:
        address_id = signing.loads(key, max_age=life, salt=app_settings.SALT)
    except signing.BadSignature:
        return None
    return EmailAddress.objects.filter(pk=address_id).select_related("user").first()
