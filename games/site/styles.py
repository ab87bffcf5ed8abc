"""Styles and scripts as they are sent: the sheets joined, and neither with comments or indents."""

import re
from functools import cache, lru_cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from sleepingqueens.runtime.web.middleware import Handler

_STATIC = Path(__file__).parents[1] / "static/games"
_SCRIPTS = [path.relative_to(_STATIC).as_posix() for path in _STATIC.rglob("*.js")]
_COMMENTS_AND_INDENTS = re.compile(r"/\*.*?\*/|^ +", re.DOTALL | re.MULTILINE)
# Only whole lines, so that no string is touched. The line numbers stay.
_SCRIPT_COMMENTS_AND_INDENTS = re.compile(r"^ *(//.*|/\*\*.*\*/)?", re.MULTILINE)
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
    "manual.css": ("styles/manual/*.css",),
    "noscript.css": ("styles/noscript/*.css",),
}


@lru_cache(maxsize=0 if settings.DEBUG else None)
def sheet(name: str) -> str:
    files = [path for pattern in _SHEETS[name] for path in sorted(_STATIC.glob(pattern))]
    joined = "".join(path.read_text(encoding="utf-8") for path in files)
    return joined if settings.DEBUG else _COMMENTS_AND_INDENTS.sub("", joined)


@lru_cache(maxsize=0 if settings.DEBUG else None)
def script(name: str) -> str:
    source = (_STATIC / name).read_text(encoding="utf-8")
    return source if settings.DEBUG else _SCRIPT_COMMENTS_AND_INDENTS.sub("", source)


@cache
def tokens() -> dict[str, str]:
    """The dark theme's values, for mail, which can load no style sheet."""
    night = (_STATIC / "styles/tokens.css").read_text(encoding="utf-8").partition("}")[0]
    return {n.replace("-", "_"): v for n, v in re.findall(r"--([\w-]+): ([^;\n]+);", night)}


def serve_lean(get_response: Handler) -> Handler:
    """Before the session's middleware, so that a file costs no query and varies by no cookie."""
    names = {f"{settings.STATIC_URL}games/{name}": name for name in [*_SHEETS, *_SCRIPTS]}
    kept = {"Cache-Control": f"max-age={settings.WHITENOISE_MAX_AGE}, public"}

    def middleware(request: HttpRequest) -> HttpResponse:
        if name := names.get(request.path):
            text, kind = (sheet(name), "css") if name in _SHEETS else (script(name), "javascript")
            return HttpResponse(text, content_type=f"text/{kind}; charset=utf-8", headers=kept)
        return get_response(request)

    return middleware
