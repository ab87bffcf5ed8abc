"""The programmer's page, with the routes and fields as the OpenAPI description has them."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from games import bots
from games.api import limits
from games.bots.outside import program
from games.engine import POINTS
from games.play import limits as play_limits
from sleepingqueens.runtime.web.programs import WAITS_A_TOPIC

_BOTS = Path(bots.__file__).parent
STARTERS = ("bot.py", "bot.js", "direct.py")
CONNECTOR = "connect.pyz"
_SHAPES = ("View", "Player", "Bed", "Event", "Goal", "Rules", "Terms", "Move", "Listed", "Me")


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    from .routes import description  # see middleware.py

    shapes = description()["components"]["schemas"]
    context = {
        "site": request.build_absolute_uri("/").rstrip("/"),
        "description": f"{settings.API_PREFIX}openapi.json",
        "starters": {name.replace(".", "_"): _starter(name) for name in STARTERS},
        "routes": list(_routes(description())),
        "shapes": [(name, list(_fields(shapes[name]))) for name in _SHAPES],
        "points": POINTS,
        "limits": limits,
        "play_limits": play_limits,
        "program": program,
        "waits": WAITS_A_TOPIC,
    }
    return render(request, "api/docs.html", context)


@require_safe
def download(request: HttpRequest, name: str) -> HttpResponse:
    if name not in (*STARTERS, CONNECTOR):
        raise Http404
    content = _connector() if name == CONNECTOR else _starter(name)
    attached = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, content_type="application/octet-stream", headers=attached)


def _starter(name: str) -> str:
    return (_BOTS / "starters" / name).read_text(encoding="utf-8")


def _connector() -> bytes:
    """One file that Python runs, for a programmer who has not installed the site."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for module in (_BOTS / "outside").glob("*.py"):
            archive.writestr(f"outside/{module.name}", module.read_bytes())
        archive.writestr("__main__.py", "from outside.connector import main\n\nmain()\n")
    return packed.getvalue()


def _routes(description: dict[str, Any]) -> Iterator[tuple[str, str, str, SafeString]]:
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            asked = "&".join(f"{p['name']}=" for p in route["parameters"] if p["in"] == "query")
            takes, gives = route.get("requestBody"), route["responses"][200]
            yield (
                f"{method.upper()} {path}?{asked}".rstrip("?"),
                _type_of(takes["content"]["application/json"]["schema"]) if takes else "",
                _type_of(gives["content"]["application/json"]["schema"]),
                _with_code(route["description"]),
            )


def _fields(shape: dict[str, Any]) -> Iterator[tuple[str, str, SafeString]]:
    for name, field in shape["properties"].items():
        default = f" The default is `{field['default']}`." if field.get("default") else ""
        yield name, _type_of(field), _with_code(field.get("description", "") + default)


def _type_of(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "anyOf" in schema or "allOf" in schema:
        return " or ".join(map(_type_of, schema.get("anyOf") or schema["allOf"]))
    if "enum" in schema:
        return ", ".join(f'"{value}"' for value in schema["enum"])
    return f"list of {_type_of(schema['items'])}" if "items" in schema else str(schema["type"])


def _with_code(text: str) -> SafeString:
    return mark_safe(re.sub("`(.+?)`", r"<code>\1</code>", escape(text)))
