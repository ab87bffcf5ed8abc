"""How django-allauth is fitted to this site."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from .models import User
from .names import key_of, validate_name
from .selectors import require_free_name

log = logging.getLogger(__name__)
_NOT_WORTH_SAYING = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        # allauth leaves case to the database, and a Mac may send a Korean name as separate letters.
        password = credentials.get("password") or ""
        user = User.objects.named(credentials.get("username") or "").first()
        if user is None:
            User().set_password(password)  # takes as long as a wrong password does
        return self._check_password(user, password)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)
        validate_name(username)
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

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        user = context.get("user")
        # Someone who is only just signing up has told us nothing but their browser's language.
        language = user and (user.language or (user.last_login and user.browser_language))
        try:
            with translation.override(language or translation.get_language()):
                super().send_mail(template_prefix, email, context)
        except OSError as error:
            log.error("An account mail could not be sent: %s", type(error).__name__)
            self.request.mail_failed = True
            messages.error(self.request, _("We could not send the e-mail. Please ask again later."))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kw: Any
    ) -> None:
        if message_template not in _NOT_WORTH_SAYING and not hasattr(request, "mail_failed"):
            super().add_message(request, level, message_template, *args, **kw)


def _on_our_host(url: str) -> str:
    return settings.BASE_URL + urlsplit(url).path
