"""Keeps a child in care to the routes that are listed for them."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.play.selectors import access
from sleepingqueens.runtime.web.errors import error_page

from .readers import reader


class KeepInCare(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        assert request.resolver_match
        if access.may_use_route(reader(request), request.resolver_match.view_name):
            return None
        return error_page(request, 403, _("Ask your keeper to do that."))
