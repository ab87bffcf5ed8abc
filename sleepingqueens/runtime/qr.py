"""QR codes, for a page and for the terminal."""

import io
from functools import lru_cache

import segno
from django.utils.safestring import SafeString, mark_safe


@lru_cache(maxsize=256)
def picture(link: str) -> SafeString:
    """Inline, since its link may be a secret. The style sheet gives it its colours."""
    svg = segno.make_qr(link).svg_inline(border=3, omitsize=True, svgclass="qr", lineclass=None)
    return mark_safe(svg.replace("<svg ", '<svg aria-hidden="true" ', 1))


def in_characters(link: str) -> str:
    drawn = io.StringIO()
    segno.make_qr(link).terminal(drawn, border=2, compact=True)
    return drawn.getvalue()
