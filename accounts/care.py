"""What a child in a keeper's care cannot do: change their own account, or look for other company."""

from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils.translation import gettext as _

from sleepingqueens.errors import error_page
from sleepingqueens.middleware import Handler

from .models import User

_NOT_FOR_THEM = (
    "/accounts/",
    "/people/",
    "/settings/delete/",
    "/circles/new/",
    "/games/together/",
    "/lobby/",
)
# These let someone else in at the same tablet. Any other such page is closed, a new one too.
_STILL_OPEN = ("/accounts/login/", "/accounts/logout/", "/accounts/language/")


def keep_in_care(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if isinstance(request.user, User) and request.user.is_child and _is_closed(request.path):
            return error_page(request, 403, _("Ask your keeper to do that."))
        return get_response(request)

    return middleware


def _is_closed(path: str) -> bool:
    if not path.startswith(_NOT_FOR_THEM) or path.startswith(_STILL_OPEN):
        return False
    return getattr(is_valid_path(path), "url_name", "") != "device_link"
