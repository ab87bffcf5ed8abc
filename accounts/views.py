"""allauth's pages, fitted to a family that shares a device, and to a second tap."""

from datetime import timedelta
from typing import Any

from allauth.account import app_settings
from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import get_next_redirect_url, perform_login
from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from sleepingqueens.runtime.web import errors

from . import doors, languages, letters, repeats, services
from .forms import NameTaken, OwnerForm
from .models import User


class NotForMembers:
    """Sends members away. Guests are signed in too, but may sign up or in."""

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and request.user.is_member:
            return redirect(get_next_redirect_url(request) or "home")
        return super().dispatch(request, *args, **kwargs)  # type: ignore[misc]


class SignupView(NotForMembers, allauth.SignupView):  # type: ignore[misc]
    def closed(self) -> HttpResponse:
        return errors.error_page(self.request, 403, doors.why_closed())

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except NameTaken:
            return self.form_invalid(form)

    def form_invalid(self, form: Any) -> Any:
        request, sent = self.request, self.request.POST
        is_second_tap = "username" in sent and repeats.result_of(
            repeats.key_of(request, "username")
        )
        if is_second_tap and (user := _authenticated(request)):
            return perform_login(request, user, redirect_url=self.get_success_url())
        return super().form_invalid(form)


def _authenticated(request: HttpRequest) -> Any:
    name, password = request.POST.get("username", ""), request.POST.get("password1", "")
    try:
        return get_adapter().authenticate(request, username=name, password=password)
    except ValidationError:  # locked out
        return None


class LoginView(NotForMembers, allauth.LoginView):  # type: ignore[misc]
    def get_initial(self) -> dict[str, str]:
        return {"login": self.request.GET.get("name", "")}


class ResetView(allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        # The way on must outlast the trip to the mailbox.
        self.request.session["after_reset"] = get_next_redirect_url(self.request) or ""
        if super().form_valid(form).status_code != 429:
            return redirect("account_reset_password_done")
        form.add_error(None, _("That is many mails. Use the last one, or ask again in 15 minutes."))
        return self.render_to_response(self.get_context_data(form=form), status=429)


class PasswordSetView(allauth.PasswordSetView):  # type: ignore[misc]
    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and request.user.is_guest:
            return redirect("account_signup")  # a password needs a name to go with it
        return super().dispatch(request, *args, **kwargs)


class PasswordChangeView(allauth.PasswordChangeView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """The first tap renewed the session, and a second one may have missed the new cookie."""
        may_be_second_tap = not request.user.is_authenticated and repeats.key_of(request)
        if may_be_second_tap and (user := _authenticated(request)):
            messages.success(request, _("Your password is changed."))
            return perform_login(request, user, redirect_url=reverse("settings"))
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> Any:
        repeats.remember(repeats.key_of(self.request))
        return super().form_valid(form)

    def form_invalid(self, form: Any) -> Any:
        if repeats.result_of(repeats.key_of(self.request)):
            return redirect(self.get_success_url())
        return super().form_invalid(form)

    def get_default_success_url(self) -> str:
        return reverse("settings")


class ResetByLinkView(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, uidb36: str, key: str, **kwargs: Any) -> Any:
        if repeats.result_of(repeats.key_of(request)):
            return redirect(self.success_url)
        return super().dispatch(request, uidb36, key, **kwargs)

    def logout(self) -> None:
        """A parent who resets a child's password stays signed in."""

    def form_valid(self, form: Any) -> Any:
        repeats.remember(repeats.key_of(self.request))
        self.request.session["reset_for"] = self.reset_user.username
        return super().form_valid(form)

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs) | {"player": self.reset_user}


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the token, so a second tap on that form arrives with an old one."""
    name = request.POST.get("login") or request.POST.get("username")
    is_a_door = request.path == reverse("account_login") or request.path.startswith(
        reverse("account_signup")
    )
    if is_a_door and name and User.objects.named(name).filter(pk=request.user.pk or 0).exists():
        return redirect(get_next_redirect_url(request) or "home")
    needs_no_password = (reverse("account_request_login_code"), reverse("other_device"))
    if (
        request.user.is_authenticated
        and "csrfmiddlewaretoken" in request.POST
        and request.path.startswith(needs_no_password)
        and request.path not in needs_no_password
    ):
        return redirect(get_next_redirect_url(request) or "home")
    said = _("That form was too old, or cookies are off. Go back, reload and try again.")
    return errors.error_page(request, 403, said)


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    response, language = set_language(request), request.POST.get("language", "")
    if isinstance(request.user, User) and languages.is_known(language):
        # At a shared table, the choice is that of whoever holds the device.
        speaker = request.user.people_here.filter(username=request.POST.get("speaker", ""))
        if not speaker.update(language=language):
            User.objects.filter(pk=request.user.pk).update(language=language)
        # The choice is the account's. A cookie would outlast it, and pass for the browser's.
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    return response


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


def confirm_address(request: HttpRequest, key: str) -> HttpResponse:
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
