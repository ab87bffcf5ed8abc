"""The four queens of the larger edition."""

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
    backdrop,
    both,
    box,
    crown,
    disc,
    gown,
    oval,
    path,
    sparkle,
    star,
    stroke,
)
from .queens import FRINGE, LONG, SWEPT, face


def icecream() -> str:
    waffle = stroke(
        "M27 96 62 140M42 88l38 48M60 88l24 30M73 96 38 140M58 88 20 136M40 88 16 118", "#b9772e"
    )
    sprinkles = "".join(
        at(x, y, stroke("M-2.5 0h5", colour, 2.4), turn=turn)
        for x, y, turn, colour in (
            (13, 24, 40, RED),
            (87, 30, -30, BLUE),
            (10, 70, -50, GREEN),
            (90, 72, 60, RED),
            (80, 10, 20, GREEN),
        )
    )
    return (
        backdrop("#ffc98f", "#ffe9cc")
        + sprinkles
        + both(disc(28, 60, 9, "#ff9db4") + disc(27, 72, 7.5, "#ff9db4"))
        + gown("#e9ac5c", TAN)
        + waffle
        + path("M32 87q18-9 36 0 0 8-7 6-3 9-9 2-7 7-10-1-9 3-10-7Z", WHITE)
        + face(TAN, PINK, FRINGE)
        + path("M39 23c0-15 22-15 22 0Z", "#8a5730")
        + path("M32 33c0-18 36-18 36 0Z", WHITE)
        + path("M24 44c0-20 52-20 52 0q-3 6-9 2-4 6-9 1-8 5-14 0-6 5-11-1-6 4-9-2Z", "#8fe3c0")
        + disc(50, 10, 4, RED)
        + crown(50, 42, 0.55)
    )


def butterfly() -> str:
    upper = (
        path("M42 52C34 14 2 8 3 34c1 18 14 26 39 24Z", "#ff9330")
        + oval(17, 33, 7, 9, WHITE)
        + disc(17, 34, 3.6, "#7a3fd0", False)
    )
    lower = path("M42 60C14 56 2 72 8 88c8 14 30 2 36-22Z", "#f45fb0") + disc(19, 78, 5, "#ffe477")
    feeler = stroke("M45 36Q43 20 36 16", width=2) + disc(35, 15, 3, GOLD)
    return (
        backdrop("#5fd0d8", "#b4f0ee")
        + both(lower + upper + feeler)
        + gown("#7a3fd0", DEEP)
        + oval(50, 55, 22, 22, "#2e2038")
        + face(DEEP, "#2e2038", SWEPT)
        + crown(50, 37, 0.66, jewel=BLUE)
        + both(path("M50 101Q40 88 37 97q0 5 13 4-9 3-7 8 5 2 7-8Z", "#ff9330"))
    )


def strawberry() -> str:
    """Her shield shows her power wherever her card is."""
    seeds = "".join(
        oval(x, y, 1.3, 2, "#ffe477", False)
        for x, y in ((22, 44), (27, 56), (21, 60), (29, 72), (32, 37), (38, 82))
    )
    leaves = around(path("M50 27Q43 37 50 44 57 37 50 27Z", GREEN), range(-80, 81, 40), 50, 25)
    shield = path("M0-15Q7-11 14-12C15 2 9 11 0 16-9 11-15 2-14-12-7-11 0-15Z", "#dfe9f7") + star(
        0, 0, 8, GOLD, True
    )
    return (
        backdrop("#fff1a6", "#fffbdc")
        + sparkle(11, 16, 5, PINK)
        + gown("#74c377", PALE)
        + path(
            "M50 93C30 90 12 66 15 44 17 22 40 24 50 26 60 24 83 22 85 44 88 66 70 90 50 93Z",
            "#f0384a",
        )
        + both(seeds)
        + face(PALE, "#f2b632", FRINGE)
        + leaves
        + crown(50, 26, 0.75)
        + at(25, 89, shield, 1.25, -8)
    )


def book() -> str:
    page = path("M50 40Q34 28 13 33V12Q34 7 50 19Z", WHITE) + stroke(
        "M20 18q12-2 23 4M20 25q12-2 23 4", "#9a8fb5", 1.2
    )
    cover = path("M50 44Q32 33 8 38V16h42Z", BLUE)
    glasses = both(f'<circle cx="42" cy="58" r="6.4" fill="none" stroke="{INK}"/>') + stroke(
        "M48.4 57.5h3.2"
    )
    return (
        backdrop("#a8365c", "#cf6283")
        + sparkle(10, 62)
        + sparkle(90, 72, 5)
        + path(LONG, BROWN)
        + gown("#1f8a8a", WARM)
        + face(WARM, BROWN)
        + glasses
        + both(cover + page)
        + crown(50, 22, 0.7)
        + box(37, 93, 26, 19, 2, GOLD)
        + stroke("M42 93v19M47 100h11M47 105h8")
    )


DELUXE = {"icecream": icecream, "butterfly": butterfly, "strawberry": strawberry, "book": book}
