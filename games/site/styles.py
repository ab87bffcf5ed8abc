"""The style sheets. Each component has a file, and a browser gets them joined, in one request."""

import re
from functools import cache, lru_cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from sleepingqueens.runtime.web.middleware import Handler

_STATIC = Path(__file__).parents[1] / "static/games"
_COMMENTS_AND_INDENTS = re.compile(r"/\*.*?\*/|^ +", re.DOTALL | re.MULTILINE)
# In the order of the cascade. Files in one folder do not depend on each other's order.
_SHEETS = {
    "site.css": (
        "fonts/faces.css",
        "styles/*.css",
        "styles/components/*.css",
        "styles/pages/*.css",
    ),
    "table.css": ("styles/table/*.css", "styles/table/layouts/*.css"),
    "circles.css": ("styles/circles/*.css",),
    "solo.css": ("styles/solo/*.css",),
    "owner.css": ("styles/owner/*.css",),
    "call.css": ("styles/call/*.css",),
    "noscript.css": ("styles/noscript/*.css",),
}


@lru_cache(maxsize=0 if settings.DEBUG else None)
def sheet(name: str) -> str:
    files = [path for pattern in _SHEETS[name] for path in sorted(_STATIC.glob(pattern))]
    joined = "".join(path.read_text(encoding="utf-8") for path in files)
    return joined if settings.DEBUG else _COMMENTS_AND_INDENTS.sub("", joined)


@cache
def tokens() -> dict[str, str]:
    """The dark theme's values, for mail, which can load no style sheet."""
    night = (_STATIC / "styles/tokens.css").read_text(encoding="utf-8").partition("}")[0]
    return {n.replace("-", "_"): v for n, v in re.findall(r"--([\w-]+): ([^;\n]+);", night)}


def serve_sheets(get_response: Handler) -> Handler:
    """Before the session's middleware, so that a sheet costs no query and varies by no cookie."""
    names = {f"{settings.STATIC_URL}games/{name}": name for name in _SHEETS}
    kept = {"Cache-Control": f"max-age={settings.WHITENOISE_MAX_AGE}, public"}

    def middleware(request: HttpRequest) -> HttpResponse:
        if name := names.get(request.path):
            return HttpResponse(sheet(name), content_type="text/css; charset=utf-8", headers=kept)
        return get_response(request)

    return middleware
