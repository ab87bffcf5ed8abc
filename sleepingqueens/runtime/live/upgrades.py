"""A page that stayed open through an upgrade reloads, since new tables need new styles and scripts."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from sleepingqueens.runtime.web.middleware import Handler


def is_outdated(static_url: str | None) -> bool:
    return static_url != settings.STATIC_URL


def reload_outdated_pages(get_response: Handler) -> Handler:
    """Tells a page with old scripts to reload. The body is kept, for other programs."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_update = request.method == "GET" and request.headers.get("HX-Target") == "stage"
        if is_update and is_outdated(request.headers.get("X-Static")):
            response["HX-Refresh"] = "true"
        return response

    return middleware
