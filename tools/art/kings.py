"""Eight kings. The gold rays, the crown and the ermine say "King" before anyone can read."""

from .pen import (
    BLUE,
    BROWN,
    DEEP,
    GOLD,
    GREEN,
    INK,
    PALE,
    PINK,
    RED,
    TAN,
    WARM,
    WHITE,
    around,
    at,
    both,
    box,
    crown,
    disc,
    head,
    oval,
    path,
    smile,
    star,
    stroke,
)

ROUND = "M31 59C27 94 73 94 69 59Q62 68 50 63 38 68 31 59Z"
POINTED = "M31 59Q31 80 50 101 69 80 69 59 62 68 50 63 38 68 31 59Z"
FORKED = "M31 59Q28 82 41 94L50 84 59 94Q72 82 69 59 62 68 50 63 38 68 31 59Z"
SHORT = "M31 58C29 85 71 85 69 58Q64 72 50 73 36 72 31 58Z"
CURL = "M50 63q-6-3-10 1-5 3-7-2 0 9 9 7 6-1 8-4Z"


def king(robe: str, skin: str, hair: str, beard: str, hat: str, toy: str, extra: str = "") -> str:
    rays = around(path("M50 56 38-50H62Z", "#ffe79a", False), range(0, 360, 30))
    ermine = path("M17 100Q24 78 50 78T83 100Q66 108 50 96 34 108 17 100Z", WHITE) + both(
        oval(27, 95, 1.2, 2.2, INK) + oval(36, 91, 1.2, 2.2, INK)
    )
    return (
        f'<svg width="100" height="140">{box(0, 0, 100, 140, 0, "#ffd257", False)}{rays}</svg>'
        + path("M8 142C8 104 22 80 50 80S92 104 92 142Z", robe)
        + ermine
        + both(disc(31, 52, 7, hair))
        + head(skin)
        + (path(beard, hair) if beard else "")
        + at(0, 2.5, smile())
        + both(path(CURL, hair))
        + oval(50, 61.5, 3, 2.4, "#e88f7a")
        + both(stroke("M39 52.5q3-2 6-.5", width=1.6))
        + extra
        + hat
        + crown(50, 45, 1.55, jewel=robe)
        + toy
    )


def cap(colour: str) -> str:
    return path("M30 42C26 10 74 10 70 42Z", colour)


ACORN = (
    oval(0, 4, 8, 10, "#d9964a")
    + path("M-10 0a10 8 0 0 1 20 0Z", BROWN)
    + stroke("M0-8q0-4 3-5", width=2)
)
SNOWFLAKE = disc(0, 0, 13, "#5aaef2") + around(
    stroke("M0 0V-10M-3-8 0-5 3-8", WHITE, 1.6), range(0, 360, 60), 0, 0
)
KITE = (
    stroke("M0 13q-7 7 0 13t-2 12")
    + path("M0-15 11-4 0 14-11-4Z", RED)
    + path("M0-15V-4H11ZM0 14V-4H-11Z", WHITE)
)
BEE = (
    oval(-3, -9, 4, 6, WHITE)
    + oval(4, -9, 4, 6, WHITE)
    + oval(0, 0, 11, 8, GOLD)
    + stroke("M-1-7V7M5-6V6", width=3)
    + disc(-6, -1, 1.2, INK, False)
)
TEAPOT = (
    stroke("M9-4c9-2 8 10 0 9", width=2.4)
    + path("M-8 5Q-14 3-16-7l7 4Z", WHITE)
    + oval(0, 1, 11, 9.5, WHITE)
    + disc(0, -10, 2.2, BLUE)
    + stroke("M-9 2q9 5 18 0", BLUE, 3)
)
BOAT = path("M0-16V5H-12Z", WHITE) + path("M2-11V5H11Z", RED) + path("M-14 7H14L9 14H-9Z", BROWN)
MUSHROOM = (
    box(-4, 0, 8, 14, 3, WHITE)
    + path("M-14 3a14 14 0 0 1 28 0Z", RED)
    + disc(-6, -2, 2.2, WHITE, False)
    + disc(2, -6, 2.2, WHITE, False)
    + disc(7, -1, 1.8, WHITE, False)
)
PLANET = (
    disc(0, 0, 9.5, "#5aaef2")
    + stroke("M-9-1C-24 8 14 8 15-4q0-3-7-2", width=4)
    + stroke("M-9-1C-24 8 14 8 15-4q0-3-7-2", PINK, 2)
)
GLASSES = both(stroke("M48 58a5.5 5.5 0 1 0 0 .1h2", width=1.3))
STRIPES = stroke("M36 26H64M32 33H68", BLUE, 2.6)

KINGS = [
    king(
        GREEN,
        TAN,
        "#b5561f",
        ROUND,
        cap(BROWN) + stroke("M50 18q0-7 5-9", width=3),
        at(80, 78, ACORN, 1.15),
    ),
    king(
        "#5aaef2",
        PALE,
        WHITE,
        POINTED,
        cap("#bfe3ff") + disc(50, 14, 6, WHITE),
        at(81, 76, SNOWFLAKE),
    ),
    king(RED, DEEP, "#2e2038", "", "", at(82, 68, KITE, 1.1, 14)),
    king(
        "#e07f14",
        WARM,
        "#6b3b1e",
        SHORT,
        cap("#e9a126") + stroke("M37 23H63M32 31H68"),
        at(80, 78, BEE, 1.1),
    ),
    king(
        "#14a38b",
        TAN,
        "#8f8aa3",
        "",
        cap(PINK) + disc(50, 15, 3.5, WHITE),
        at(79, 82, TEAPOT),
        GLASSES,
    ),
    king("#2445c4", WARM, "#2e2038", FORKED, cap(WHITE) + STRIPES, at(81, 76, BOAT)),
    king(
        "#8c5a34",
        PALE,
        "#eab04a",
        ROUND,
        path("M14 40C14 4 86 4 86 40Z", RED)
        + both(disc(27, 29, 4, WHITE, False) + disc(40, 19, 3, WHITE, False)),
        at(81, 80, MUSHROOM),
    ),
    king(
        "#6a45c2",
        DEEP,
        "#e4e1f2",
        POINTED,
        path("M31 42 54 3 69 42Z", "#34388a") + star(53, 14, 3, GOLD),
        at(80, 80, PLANET),
        GLASSES,
    ),
]
