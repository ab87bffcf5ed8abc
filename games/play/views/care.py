"""Keeps a child in care, and a child's side of a device, to the routes that are listed for them."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts import sides
from games.play.selectors import access
from sleepingqueens.runtime.web.errors import error_page

from .readers import reader


class KeepInCare(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, args: object, place: dict[str, Any]
    ) -> HttpResponse | None:
        assert request.resolver_match
        user, route = reader(request), request.resolver_match.view_name
        if user is None or not sides.is_on_a_side(request):
            if access.may_use_route(user, route):
                return None
            return error_page(request, 403, _("Ask your keeper to do that."))
        if not user.is_local:  # its player has left this device
            return None if route in access.BETWEEN_SIDES else redirect("who")
        if access.is_on_their_side(user, route, place):
            return None
        if request.method != "GET" or "HX-Request" in request.headers:
            return error_page(request, 403, _("Ask a grown-up to do that."))
        return redirect(f"{reverse('grown_up')}?{urlencode({'next': request.get_full_path()})}")
