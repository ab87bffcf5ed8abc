"""The badges: an emblem on a rosette, 100 by 100. And the castle at the top of the path."""

from .pen import (
    BLUE,
    BROWN,
    GOLD,
    GREEN,
    INK,
    PINK,
    RED,
    WHITE,
    around,
    at,
    both,
    box,
    crown,
    disc,
    heart,
    oval,
    path,
    sparkle,
    star,
    stroke,
)

STONE, PLUM, ORANGE = "#d9d2ee", "#7b52c9", "#f59a3c"


def _rosette(ribbon: str, ground: str, emblem: str) -> str:
    tails = both(path("M36 70 24 97l12-4 7 6 8-24Z", ribbon))
    frill = around(disc(50, 12, 8, GOLD), range(0, 360, 24), 50, 46)
    return (
        tails
        + frill
        + disc(50, 46, 35, GOLD, False)
        + disc(50, 46, 30, ground)
        + at(50, 46, emblem)
    )


def _dots(x: float, y: float, apart: float) -> str:
    return disc(x - apart, y, 1.4, INK, False) + disc(x + apart, y, 1.4, INK, False)


def _cat_and_dog() -> str:
    cat = (
        path("M-23-2v-13l8 6h4l8-6V-2Z", ORANGE)
        + oval(-13, 2, 11, 10, ORANGE)
        + _dots(-13, 1, 4)
        + stroke("M-15 6l2-1.5 2 1.5")
    )
    dog = (
        oval(13, 5, 10.5, 11, WHITE)
        + oval(3.5, 3, 3.5, 8, BROWN)
        + oval(22.5, 3, 3.5, 8, BROWN)
        + _dots(13, 3, 3.5)
        + oval(13, 8.5, 2.4, 1.7, INK)
    )
    return cat + dog + path("M3-24-3-15h4l-2 7 8-10H3Z", GOLD)


def _flask() -> str:
    glass = path("M-5-18v9a15 15 0 1 0 10 0v-9Z", WHITE) + path(
        "M-14.7 3A15 15 0 1 0 14.7 3Z", PINK
    )
    return (
        glass
        + box(-6, -23, 12, 6, 2, BROWN)
        + heart(0, 10, 0.6, RED)
        + sparkle(18, -12, 5, GOLD)
        + sparkle(-18, -9, 4)
    )


def _helmet() -> str:
    plume = path("M0-14C-2-28 16-28 21-14 14-19 8-18 4-12Z", RED)
    return (
        plume
        + path("M-15 20V0a15 15 0 0 1 30 0V20Z", STONE)
        + box(-11, -2, 22, 7, 3, INK)
        + stroke("M-6 10v6M0 10v6M6 10v6")
    )


def _cap() -> str:
    points = (
        path("M-14 13Q-12-4-23-1-14-18-2 0V13Z", RED)
        + path("M14 13Q12-4 23-1 14-18 2 0V13Z", GREEN)
        + path("M-7 13Q-8-8 0-19 8-8 7 13Z", BLUE)
    )
    return (
        points
        + box(-16, 11, 32, 7, 3, GOLD)
        + disc(-23, 2, 3.4, GOLD)
        + disc(23, 2, 3.4, GOLD)
        + disc(0, -21, 3.4, GOLD)
    )


def _rose() -> str:
    leaves = (
        stroke("M0 6V25", GREEN, 3)
        + path("M0 21Q-16 22-17 11-4 9 0 21Z", GREEN)
        + path("M0 21Q16 22 17 11 4 9 0 21Z", GREEN)
    )
    return (
        leaves
        + around(disc(0, -14, 8, RED), range(0, 360, 72), 0, -6)
        + disc(0, -6, 8.5, "#f4707f")
        + stroke("M0-6a2.5 2.5 0 1 1 3-2.5A5 5 0 1 1-4.5-8")
    )


def _dragon() -> str:
    head = path("M-19-9l-3-11 9 6 3-9 5 10Z", GOLD) + path(
        "M-20 20C-28-8-14-17-4-12L10-6q5 3 1 10L-4 7-5 22Z", GREEN
    )
    flame = path("M10 3Q18-6 27-5L22 0 28 4 21 6 24 13Q14 12 10 3Z", ORANGE)
    return (
        flame
        + head
        + disc(-9, -5, 3.4, WHITE)
        + disc(-8, -5, 1.5, INK, False)
        + disc(7, -2, 0.9, INK, False)
    )


def _stairs() -> str:
    return (
        path("M-21 19V10h12V1H3V-8H17V19Z", STONE)
        + star(10, -17, 9, GOLD, True)
        + stroke("M-22 2Q-18-12-5-15m-6-2 6 2-3 5", WHITE, 2.6)
    )


def _bird() -> str:
    body = (
        path("M-10 6-25-2-20 12Z", BLUE)
        + oval(-2, 6, 14, 12, BLUE)
        + disc(8, -7, 9, BLUE)
        + path("M16-10l9 3-9 3Z", GOLD)
    )
    return (
        stroke("M-4 17v6M3 17v6")
        + body
        + path("M-11 3Q-2-1 4 5-2 15-11 3Z", WHITE)
        + disc(10, -9, 1.5, INK, False)
    )


def _wall() -> str:
    wall = path("M-21 19V-15h9v7h7.5v-7h9v7H12v-7h9V19Z", STONE)
    return (
        wall
        + stroke("M-21 1h10M11 1H21M-21 10h11M10 10H21")
        + path("M-7 19V7a7 7 0 0 1 14 0V19Z", BROWN)
    )


def _clover() -> str:
    return stroke("M0 0Q2 16 11 23", GREEN, 3) + around(
        heart(0, -10, 1.25, "#5cc47a", True), range(0, 360, 90), 0, 0
    )


def _five_cards() -> str:
    card = box(-7, -21, 14, 21, 2.5, WHITE) + star(0, -14, 3.6, GOLD)
    return around(card, range(-48, 49, 24), 0, 11) + stroke("M-6 15H6M0 9V21", WHITE, 3.6)


def _castle() -> str:
    def tower(x: float, top: float, width: float) -> str:
        middle = x + width / 2
        roof = path(f"M{x - 3:g} {top:g} {middle:g} {top - 20:g} {x + width + 3:g} {top:g}Z", PLUM)
        flag = path(f"M{middle:g} {top - 20:g}v-9l9 3-9 3", RED)
        return (
            box(x, top, width, 90 - top, 0, STONE)
            + roof
            + flag
            + path(f"M{middle - 3:g} {top + 15:g}v-6a3 3 0 0 1 6 0v6Z", GOLD)
        )

    keep = path("M26 90V58h7v5h7v-5h7v5h6v-5h7v5h7v-5h7V90Z", STONE) + path(
        "M42 90V79a8 8 0 0 1 16 0V90Z", BROWN
    )
    return (
        tower(39, 31, 22)
        + both(tower(10, 48, 18))
        + keep
        + path("M2 98Q4 88 20 89H80Q96 88 98 98Z", GREEN)
    )


BADGES = {
    "crown": _rosette(RED, "#b52a45", crown(0, 13, 1.55)),
    "cats-and-dogs": _rosette(BLUE, "#bfe6ff", _cat_and_dog()),
    "good-memory": _rosette(PINK, PLUM, _flask()),
    "bold-knight": _rosette(RED, BLUE, _helmet()),
    "last-laugh": _rosette(GREEN, "#fff0c2", _cap()),
    "rose-win": _rosette(GREEN, "#ffdbe4", _rose()),
    "last-dragon": _rosette(ORANGE, "#46308f", _dragon()),
    "comeback": _rosette(BLUE, GREEN, _stairs()),
    "early-bird": _rosette(PINK, "#ffe0b0", _bird()),
    "castle-wall": _rosette(PLUM, "#6fb7ee", _wall()),
    "lucky-streak": _rosette(RED, "#fff0c2", _clover()),
    "big-sum": _rosette(GREEN, RED, _five_cards()),
    "castle": _castle(),
}
