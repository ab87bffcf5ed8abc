"""What browsers and robots ask for by themselves: the web app's files."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.play.views.readers import Request

# These only draw an invitation in a chat, and index nothing.
_PREVIEWERS = ("facebookexternalhit", "kakaotalk-scrap", "Twitterbot", "TelegramBot", "Discordbot")


@require_safe
def manifest(request: Request) -> HttpResponse:
    icons = [
        {
            "src": static(f"games/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": _("Sleeping Queens"),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#2b2154",
        "theme_color": "#2b2154",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def service_worker(request: Request) -> HttpResponse:
    return HttpResponse(render_to_string("site/sw.js"), content_type="text/javascript")


@require_safe
def offline(request: Request) -> HttpResponse:
    """The service worker keeps this page, so it is rendered with nothing of the reader in it."""
    message = _("You are offline. Your games are safe, and this page will come back by itself.")
    return HttpResponse(
        render_to_string("error.html", {"message": message, "bare": True, "offline": True})
    )


@require_safe
def robots(request: Request) -> HttpResponse:
    secret = [
        f"Disallow: /{path}/" for path in ("records", "players", "accounts", "unsubscribe", "seat")
    ]
    lines = ["User-agent: *", "Disallow: /games/", "Disallow: /join/", *secret, ""]
    lines += [*(f"User-agent: {robot}" for robot in _PREVIEWERS), *secret]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")


@require_safe
def favicon(request: Request) -> HttpResponse:
    return redirect(static("games/icon-192.png"))
