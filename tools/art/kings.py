"""Eight kings, each under a silly hat. The gold rays, the crown and the ermine say "King"."""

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
GRIN = at(0, 2.5, smile())
LAUGH = path("M43 67Q50 81 57 67Z", "#c2334d")


def king(sky: str, robe: str, skin: str, hair: str, beard: str, *over: str) -> str:
    rays = around(path("M50 56 38-50H62Z", "#fff3bd", False), range(0, 360, 30))
    ermine = path("M17 100Q24 78 50 78T83 100Q66 108 50 96 34 108 17 100Z", WHITE) + both(
        oval(27, 95, 1.2, 2.2, INK) + oval(36, 91, 1.2, 2.2, INK)
    )
    return (
        f'<svg width="100" height="140">{box(0, 0, 100, 140, 0, "#ffd257", False)}{rays}</svg>'
        + disc(50, 52, 41, sky, False)
        + path("M8 142C8 104 22 80 50 80S92 104 92 142Z", robe)
        + ermine
        + both(disc(31, 52, 7, hair))
        + head(skin)
        + (path(beard, hair) if beard else "")
        + "".join(over)
    )


def face(hair: str, mouth: str = GRIN, nose: str = "#e88f7a", size: float = 1) -> str:
    brows = both(stroke("M39 52.5q3-2 6-.5", width=1.6))
    return mouth + both(path(CURL, hair)) + oval(50, 61.5, 3 * size, 2.4 * size, nose) + brows


def shut(skin: str, x: float) -> str:
    """One eye, closed with glee."""
    return oval(x, 58, 3.6, 3.6, skin, False) + stroke(f"M{x - 3} 59q3-4 6 0", width=1.7)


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
CUP = (
    stroke("M8-4c8-2 7 8-1 7", width=2.4)
    + path("M-10-7H10Q10 8 0 8T-10-7Z", WHITE)
    + oval(0, 9, 13, 2.2, BLUE)
)

NUT_HAT = (
    stroke("M50 16q0-7 6-10", width=4)
    + path("M23 46C20 6 80 6 77 46Q50 38 23 46Z", "#9a5b2c")
    + stroke(
        "M30 26l14 14M41 18l20 22M55 17l17 19M70 26 56 40M59 18 39 40M45 17 28 36", "#6b3b1e", 1
    )
)
BOBBLE_HAT = (
    path("M29 44C24 8 62 2 80 24L70 30 71 44Z", "#3f8fe0")
    + stroke("M33 26q16-7 33 0", WHITE, 3)
    + disc(81, 28, 7.5, WHITE)
    + box(26, 39, 48, 10, 5, WHITE)
)
WINDSWEPT = path(
    "M30 54C22 34 40 30 46 35Q56 24 78 26L70 33 88 36 74 43 84 50 68 51Q48 42 30 54Z", "#2e2038"
)
HIVE_HAT = "".join(
    box(x, y, 100 - 2 * x, 10, 5, "#f5ab26") for x, y in ((40, 12), (33, 20), (28, 28), (25, 37))
) + path("M62 46q0 10 3.5 10T69 46Z", "#ffe066")
POT_HAT = at(50, 29, TEAPOT, 1.9) + stroke("M19 12q-4-4 0-7M26 12q-4-4 0-7", WHITE, 2)
PAPER_HAT = path("M28 38 50 8 72 38Z", WHITE) + path("M14 32 32 37H68L86 32 72 48H28Z", WHITE)
TOADSTOOL_HAT = path("M10 44C10 0 90 0 90 44Q50 34 10 44Z", RED) + both(
    disc(23, 31, 5, WHITE, False) + disc(37, 19, 3.4, WHITE, False)
)
WIZARD_HAT = (
    path("M31 44C40 24 44 6 68 4 60 14 64 30 69 44Z", "#34388a")
    + star(55, 16, 3.6, GOLD)
    + oval(50, 44, 27, 5, "#34388a")
)
TELESCOPE = at(57.5, 58, box(-4, -4, 16, 8, 2, GOLD) + box(11, -6, 22, 12, 3, "#e9e0ff"), 1, -24)
TONGUE = path("M47 69v4.5a3.5 3.5 0 0 0 7 0V69Z", "#ff6f85")

KINGS = [
    king(
        *("#b6df5c", GREEN, TAN, "#b5561f", ROUND),
        face("#b5561f", GRIN + box(47, 67.5, 6, 4.5, 1, WHITE)),
        NUT_HAT + crown(50, 43, 1.05, jewel=GREEN) + at(81, 82, ACORN, 1.25),
    ),
    king(
        *("#bfe3ff", "#5aaef2", PALE, WHITE, POINTED),
        face(WHITE, oval(50, 71, 2.6, 3.2, "#c2334d"), RED, 1.5),
        BOBBLE_HAT + crown(48, 40, 1, jewel=BLUE) + at(81, 80, SNOWFLAKE),
    ),
    king(
        *("#8fd3ff", RED, DEEP, "#2e2038", ""),
        face("#2e2038", LAUGH) + shut(DEEP, 42.5) + shut(DEEP, 57.5),
        WINDSWEPT + crown(44, 27, 1.2, 22) + at(82, 72, KITE, 1.15, 14),
    ),
    king(
        *("#ffb866", "#e07f14", WARM, "#6b3b1e", SHORT),
        face("#6b3b1e", GRIN + TONGUE),
        HIVE_HAT + crown(50, 44, 1.05) + at(81, 76, BEE, 1.15) + at(17, 22, BEE, 0.6, -20),
    ),
    king(
        *("#ffc1d6", "#14a38b", TAN, "#8f8aa3", ""),
        face("#8f8aa3") + GLASSES,
        POT_HAT + crown(50, 46, 0.95, jewel=BLUE) + at(80, 84, CUP),
    ),
    king(
        *("#7fd6d9", "#2445c4", WARM, "#2e2038", FORKED),
        face("#2e2038", LAUGH) + shut(WARM, 57.5),
        PAPER_HAT + crown(50, 41, 1, jewel=BLUE) + at(81, 78, BOAT, 1.1, -10),
    ),
    king(
        *("#a5d98a", "#8c5a34", PALE, "#eab04a", ROUND),
        face("#eab04a", size=1.9),
        TOADSTOOL_HAT + crown(50, 40, 1.05) + at(81, 82, MUSHROOM),
    ),
    king(
        *("#b79cf0", "#6a45c2", DEEP, "#e4e1f2", POINTED),
        face("#e4e1f2", oval(50, 71, 3, 3.4, "#c2334d")),
        WIZARD_HAT + crown(49, 41, 0.95, jewel=BLUE) + TELESCOPE + at(80, 84, PLANET),
    ),
]
