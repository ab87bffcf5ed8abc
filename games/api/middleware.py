"""Hands the API its requests before any cookie is read, so a session never counts there."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from sleepingqueens.runtime.web.middleware import Handler


def take_api_requests(get_response: Handler) -> Handler:
    docs = f"{settings.API_PREFIX}docs"

    def middleware(request: HttpRequest) -> HttpResponse:
        path, prefix = request.path_info, settings.API_PREFIX
        if not path.startswith(prefix) or path == prefix or path.startswith(docs):
            return get_response(request)
        # Ninja and pydantic take memory that a site with no bots should not pay.
        from .views.routes import answer

        with translation.override("en"):
            return answer(request)

    return middleware
