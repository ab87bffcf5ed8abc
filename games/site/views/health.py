"""The health check."""

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from games.play.views.readers import Request
from games.site.health import health


@require_safe
def healthz(request: Request) -> HttpResponse:
    """503 only without the database: moves still work with no broker, so keep sending them here."""
    report = health()
    return JsonResponse(report, status=503 if report["status"] == "down" else 200)
