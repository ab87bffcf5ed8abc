"""Shapes and the shared parts of a figure. Everything inherits one plum outline."""

import math

INK, WHITE, GOLD, RED, PINK = "#3a2547", "#fffdf7", "#ffc933", "#e23c4e", "#ff9db4"
GREEN, BLUE, BROWN = "#3f9d5b", "#3f8fe0", "#7a4526"
OUTLINE = f'stroke="{INK}" stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round"'
PALE, TAN, WARM, DEEP = "#ffe2c9", "#f2c198", "#d49a6a", "#a5693f"


def _finish(fill: str, line: bool) -> str:
    return f' fill="{fill}"' + ("" if line else ' stroke="none"') + "/>"


def path(d: str, fill: str, line: bool = True) -> str:
    return f'<path d="{d}"{_finish(fill, line)}'


def stroke(d: str, colour: str = INK, width: float = 1.4) -> str:
    return f'<path d="{d}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'


def disc(x: float, y: float, r: float, fill: str, line: bool = True) -> str:
    return f'<circle cx="{x:.3g}" cy="{y:.4g}" r="{r:g}"{_finish(fill, line)}'


def oval(x: float, y: float, rx: float, ry: float, fill: str, line: bool = True) -> str:
    return f'<ellipse cx="{x:g}" cy="{y:g}" rx="{rx:g}" ry="{ry:g}"{_finish(fill, line)}'


def box(x: float, y: float, w: float, h: float, r: float, fill: str, line: bool = True) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{w:g}" height="{h:g}" rx="{r:g}"{_finish(fill, line)}'


def at(x: float, y: float, drawing: str, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g}) rotate({turn:g})">{drawing}</g>'


def use(name: str) -> str:
    """Another drawing of the same file."""
    return f'<use href="#{name}"/>'


def both(drawing: str) -> str:
    """The drawing, and its mirror image across the middle of the card."""
    return f'{drawing}<g transform="matrix(-1 0 0 1 100 0)">{drawing}</g>'


def around(drawing: str, angles: range, x: float = 50, y: float = 56) -> str:
    return "".join(f'<g transform="rotate({a} {x:g} {y:g})">{drawing}</g>' for a in angles)


def star(
    x: float, y: float, r: float, fill: str, line: bool = False, tips: int = 5, waist: float = 0.48
) -> str:
    corners = [(r * (waist if i % 2 else 1), math.pi * i / tips) for i in range(2 * tips)]
    return path(
        "M"
        + " ".join(f"{x + d * math.sin(a):.1f} {y - d * math.cos(a):.1f}" for d, a in corners)
        + "Z",
        fill,
        line,
    )


def sparkle(x: float, y: float, r: float = 4, fill: str = WHITE) -> str:
    return star(x, y, r, fill, tips=4, waist=0.3)


def heart(x: float, y: float, scale: float, fill: str, line: bool = False) -> str:
    return at(x, y, path("M0 9C-14 0-9-11 0-4 9-11 14 0 0 9Z", fill, line), scale)


def backdrop(colour: str, glow: str) -> str:
    return box(0, 0, 100, 140, 0, colour, False) + disc(50, 58, 47, glow, False)


def gown(colour: str, skin: str) -> str:
    return path("M12 142C12 104 24 82 50 82S88 104 88 142Z", colour) + path(
        "M43 70V83Q50 92 57 83V70Z", skin
    )


def eyes(y: float = 58) -> str:
    return both(oval(42.5, y, 2.1, 2.7, INK, False) + disc(43.2, y - 1, 0.8, WHITE, False))


def cheeks(y: float = 64) -> str:
    return f'<g opacity=".55">{both(oval(37.5, y, 3.6, 2.4, "#ff6f85", False))}</g>'


def head(skin: str) -> str:
    return oval(50, 57, 19, 18.5, skin) + cheeks() + eyes()


def smile() -> str:
    return path("M45 65.5Q50 72.5 55 65.5Z", "#c2334d")


def lashes() -> str:
    return both(stroke("M40.5 56.5l-2.2-1.5", width=1.1))


def crown(x: float, y: float, scale: float = 1, turn: float = 0, jewel: str = RED) -> str:
    shape = path("M-11 0-14-14-6-8 0-17 6-8 14-14 11 0Z", GOLD) + disc(0, -4.5, 2.2, jewel, False)
    return at(
        x,
        y,
        shape + "".join(disc(dx, dy, 1.7, WHITE) for dx, dy in ((-14, -14), (0, -17), (14, -14))),
        scale,
        turn,
    )
