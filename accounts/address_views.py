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


class AddressesView(allauth.EmailView):  # type: ignore[misc]
    def post(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if "action_send" in request.POST and repeats.is_repeated(request):
            return redirect("account_email")
        response = super().post(request, *args, **kwargs)
        if "action_remove" in request.POST:
            services.choose_an_address(request.user)
        return response

    def get_context_data(self, **kwargs: Any) -> Any:
        undelivered = letters.undelivered(self.request.user)
        return super().get_context_data(**kwargs) | {"undelivered": undelivered}


def confirm(request: HttpRequest, key: str) -> HttpResponse:
    """Signs nobody in or out, and says the same however often it is opened."""
    address = _address_of(key)
    # A nickname could carry a message to any address, so only its owner is shown it.
    name = address and (
        address.user.name if address.user == request.user else address.user.public_name
    )
    if address and request.method == "POST":
        services.confirm(address)
        said = _("%(address)s is confirmed, and gets the mail for %(name)s.")
        messages.success(request, said % {"address": address.email, "name": name})
        return redirect("home")
    status = 404 if request.method == "POST" else 200
    return render(
        request, "account/email_confirm.html", {"address": address, "name": name}, status=status
    )


def _address_of(key: str) -> EmailAddress | None:
    """allauth's own look-up forgets a link once it was used."""
    life = timedelta(days=app_settings.EMAIL_CONFIRMATION_EXPIRE_DAYS)
    try:
        address_id = signing.loads(key, max_age=life, salt=app_settings.SALT)
    except signing.BadSignature:
        return None
    return EmailAddress.objects.filter(pk=address_id).select_related("user").first()
