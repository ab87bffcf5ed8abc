"""The world behind every page, by night and by day, and the things on a trophy shelf."""

from random import Random

from .deck import green_back, red_back
from .icons import ICONS
from .pen import (
    BLUE,
    GOLD,
    INK,
    OUTLINE,
    RED,
    WHITE,
    at,
    both,
    box,
    crown,
    disc,
    oval,
    path,
    sparkle,
    star,
    stroke,
)


def _picture(width: int, height: int, drawing: str) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{drawing}</svg>\n'


def _stars() -> str:
    random = Random(12)
    places = [(random.randrange(8, 692), random.randrange(8, 692)) for _ in range(64)]
    dots = "".join(disc(x, y, random.choice((0.7, 1, 1, 1.5)), WHITE, False) for x, y in places[5:])
    twinkles = "".join(sparkle(x, y, 5, "#ffe79a") for x, y in places[:5])
    return _picture(700, 700, f'<g opacity=".5">{dots}{twinkles}</g>')


def _clouds() -> str:
    cloud = (
        box(0, 30, 150, 34, 17, WHITE, False)
        + disc(52, 32, 27, WHITE, False)
        + disc(94, 30, 20, WHITE, False)
    )
    places = ((30, 70, 1), (560, 30, 0.7), (760, 250, 1.1), (250, 380, 0.6), (500, 560, 0.8))
    return _picture(
        1000, 700, f'<g opacity=".6">{"".join(at(x, y, cloud, s) for x, y, s in places)}</g>'
    )


def _castle(wall: str, roof: str, window: str, hill: str) -> str:
    def tower(x: int, top: int, width: int) -> str:
        middle, tip = x + width // 2, top - width * 5 // 4
        return (
            box(x, top, width, 300 - top, 0, wall, False)
            + path(f"M{x - 7} {top + 2} {middle} {tip} {x + width + 7} {top + 2}Z", roof, False)
            + path(f"M{middle - 1} {tip + 4}v-22l17 6-15 6v10Z", roof, False)
            + path(f"M{middle - 6} {top + 42}v-13a6 6 0 0 1 12 0v13Z", window, False)
        )

    battlements = "".join(box(x, 214, 11, 14, 0, wall, False) for x in range(44, 150, 19))
    keep = box(30, 226, 130, 74, 0, wall, False) + battlements
    towers = tower(10, 96, 46) + tower(76, 156, 34) + tower(132, 184, 48)
    return keep + towers + path("M0 268Q130 246 260 300H0Z", hill, False)


def _castles(name: str, *colours: str) -> dict[str, str]:
    castle = _castle(*colours)
    mirrored = f'<g transform="matrix(-1 0 0 1 260 0)">{castle}</g>'
    return {
        f"{name}-left": _picture(260, 300, castle),
        f"{name}-right": _picture(260, 300, mirrored),
    }


# A table is full of beds, backs and thrones. As backgrounds they cost a slow phone far less.
SCENERY = {
    "bed": _picture(100, 140, f"<g {OUTLINE}>{green_back()}</g>"),
    "back": _picture(100, 140, f"<g {OUTLINE}>{red_back()}</g>"),
    "throne": _picture(
        24, 24, f'<g color="#a79ddb" stroke-linejoin="round">{ICONS["icon-crown"]}</g>'
    ),
    "stars": _stars(),
    "clouds": _clouds(),
    **_castles("night", "#100a2c", "#0d0826", "#d9a62e", "#0b0720"),
    **_castles("day", "#f3d9ea", "#e3b3dc", "#c6a8e0", "#bfe3b4"),
}

_PLINTH = box(32, 78, 36, 12, 3, "#7a4526")
TROPHIES = {
    "trophy-cup": both(
        stroke("M30 24C8 20 12 50 36 52", INK, 7) + stroke("M30 24C8 20 12 50 36 52", GOLD, 4)
    )
    + path("M45 56h10l4 22H41Z", GOLD)
    + path("M27 14H73C73 74 27 74 27 14Z", GOLD)
    + star(50, 34, 11, WHITE)
    + _PLINTH,
    "trophy-medal": path("M30 10H46L58 46H44Z", BLUE)
    + path("M70 10H54L42 46H56Z", RED)
    + disc(50, 65, 24, GOLD)
    + disc(50, 65, 17, "#ffe79a")
    + star(50, 66, 11, GOLD, True),
    "trophy-crown": oval(50, 78, 36, 12, "#b52a45") + crown(50, 74, 2.3),
    "trophy-star": box(46, 56, 8, 24, 0, GOLD) + star(50, 42, 32, GOLD, True, waist=0.52) + _PLINTH,
    "pointer": path(
        "M36 18a7 7 0 0 1 14 0V42q10-5 13 3 9-3 12 5 11-1 10 12-2 28-26 28C40 90 34 76 20 60q6-12 16 2Z",
        WHITE,
    ).replace("/>", ' stroke-width="4"/>'),
}
