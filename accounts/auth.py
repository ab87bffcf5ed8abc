"""How django-allauth is fitted to this site."""

from typing import Any
from urllib.parse import urlencode, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from sleepingqueens.runtime import mail_folder

from . import browser, doors, guests, hooks, letters, repeats, services
from .models import User
from .names import key_of, validate_name
from .nicknames import require_kind_name
from .selectors import formerly_called, require_free_name, verified_address
from .sessions import active_user

LONGEST_ADDRESS = 254
_CONFIRMATION = "account/email/email_confirmation"
_NOT_WORTH_SAYING = {
    f"account/messages/{name}.txt"
    for name in ("logged_in", "logged_out", "email_confirmation_sent")
}


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        # allauth leaves case to the database, and a Mac may send a Korean name as separate letters.
        password = credentials.get("password") or ""
        name = credentials.get("username") or ""
        user = User.objects.named(name).first() or formerly_called(name)
        if user is None:
            User().set_password(password)  # takes as long as a wrong password does
        return self._check_password(user, password)

    def get_user(self, user_id: int) -> User | None:
        return active_user(user_id)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)
        validate_name(username)
        require_kind_name(username)
        if not shallow:
            require_free_name(username)
        return username

    # allauth takes the next three from the Host header, whose port anyone can vary.

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """With the password's hash in it, so that a new password lifts a lock-out."""
        name = str(credentials.get("username", ""))
        password = User.objects.named(name).values_list("password", flat=True).first()
        return f"{key_of(name)} {password}"

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _on_our_host(super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_our_host(super().get_reset_password_from_key_url(key))

    def is_safe_url(self, url: str) -> bool:
        """`redirect` would take anything but an address for the name of a view."""
        is_an_address = url.startswith(("/", "http://", "https://")) and "\0" not in url
        return is_an_address and bool(super().is_safe_url(url))

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return doors.may_sign_up(request)

    def login(self, request: HttpRequest, user: User) -> None:
        before = request.user
        was_a_guest = isinstance(before, User) and before.is_guest and before != user
        browser.make_way(request, user)
        super().login(request, user)
        if was_a_guest:
            request.session[guests.FORMER] = before.pk
        hooks.signed_in(request)

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> Any:
        response = super().post_login(request, user, **options)
        if guests.FORMER in request.session:
            then = urlencode({"next": response["Location"]})
            response["Location"] = f"{reverse('bring_along')}?{then}"
        return response

    def logout(self, request: HttpRequest) -> None:
        # The next child at this browser must not be taken for the guest's second tap.
        user = request.user
        repeats.forget(guests.as_result(user.pk))
        if isinstance(user, User) and user.is_guest and not verified_address(user):
            hooks.guest_gone(user)
        super().logout(request)

    def clean_email(self, email: str) -> str:
        if len(email) > LONGEST_ADDRESS:
            raise ValidationError(_("An e-mail address has at most 254 characters."))
        return email

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        return True

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        services.confirm(email_address)
        return True

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        address = emailconfirmation.email_address
        link = self.get_email_confirmation_url(request, emailconfirmation)
        context = {"user": address.user, "activate_url": link}
        is_posted = self.send_mail(_CONFIRMATION, address.email, context)
        if mail_folder.is_in_use():
            said = _(
                "This site does not send e-mail. "
                "Ask whoever runs it for the link that confirms %(address)s."
            )
            messages.info(request, said % {"address": address.email})
        elif is_posted:
            said = _("A link is on its way to %(address)s. Open it to confirm the address.")
            messages.info(request, said % {"address": address.email})
        else:
            said = _("We have sent many mails to %(address)s. Look there, or ask again in an hour.")
            messages.error(request, said % {"address": address.email})

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> bool:
        user = context.get("user")
        # Someone who is only just signing up has told us nothing but their browser's language.
        language = user and (user.language or (user.last_login and user.browser_language))
        with translation.override(language or translation.get_language()):
            mail = self.render_mail(template_prefix, email, {"email": email, **context})
        is_confirmed = template_prefix != _CONFIRMATION
        return letters.post(mail, kind=template_prefix, user=user, is_confirmed=is_confirmed)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kw: Any
    ) -> None:
        if message_template not in _NOT_WORTH_SAYING:
            super().add_message(request, level, message_template, *args, **kw)


def _on_our_host(url: str) -> str:
    return settings.BASE_URL + urlsplit(url).path
