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

log = logging.getLogger(__name__)
_NOT_WORTH_SAYING = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        # A Mac may send a Korean name as separate letters.
        if name := credentials.get("username"):
            credentials["username"] = User.normalize_username(name)
        return super().authenticate(request, **credentials)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        return str(super().clean_username(User.normalize_username(username), shallow))

    # allauth takes the next three from the Host header, whose port anyone can vary.

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        return str(credentials.get("username", "")).lower()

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
