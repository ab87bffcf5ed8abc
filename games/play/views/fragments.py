"""Parts of a page, for htmx. Scripts read the headers, and never the text."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def fragment(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    *,
    status: int,
    version: int | None = None,
) -> HttpResponse:
    """It is shown whatever its status, since a refusal comes with the part that says why."""
    response = render(request, template, context, status=status)
    response["X-Fragment"] = "yes"
    if version is not None:
        response["X-Version"] = version
    return response
