"""The other red cards, the two backs, the beds and the bots' portraits."""

from .pen import (
    GOLD,
    INK,
    RED,
    TAN,
    WHITE,
    around,
    at,
    backdrop,
    both,
    box,
    cheeks,
    crown,
    disc,
    eyes,
    head,
    oval,
    path,
    sparkle,
    star,
    stroke,
)


def jester() -> str:
    ruff = around(
        path("M42 74 50 101 58 74Z", WHITE) + disc(50, 101, 2.6, GOLD), range(-60, 61, 30), 50, 70
    )
    return (
        backdrop("#f0599a", "#ffa5c9")
        + path("M14 142C14 104 24 82 50 82V142Z", "#14a38b")
        + path("M86 142C86 104 76 82 50 82V142Z", "#6a45c2")
        + ruff
        + both(disc(31, 56, 5.5, "#ff8a3d"))
        + head(TAN)
        + path("M41 65Q50 78 59 65Z", "#c2334d")
        + disc(50, 62, 3, RED)
        + path("M38 44Q38 20 52 10q10 14 10 34Z", GOLD)
        + path("M52 44C46 18 14 12 12 44q10-12 19 5Z", "#6a45c2")
        + path("M48 44C54 18 86 12 88 44q-10-12-19 5Z", "#14a38b")
        + path("M30 45q20-9 40 0v6q-20-8-40 0Z", WHITE)
        + both(disc(12, 47, 4.2, GOLD))
        + disc(52, 11, 4.2, RED)
    )


def knight() -> str:
    steel, dark = "#dfe5f0", "#9aa7c2"
    return (
        backdrop("#3567c9", "#6c9bee")
        + path("M84 100V28l4-12 4 12v72Z", WHITE)
        + box(79, 88, 18, 5, 2, GOLD)
        + path("M14 142C14 104 24 82 50 82S86 104 86 142Z", dark)
        + path("M48 32C42 6 74 2 78 26q-12-8-22 6Z", RED)
        + path("M27 56C25 21 75 21 73 56V76q-23 16-46 0Z", steel)
        + box(33, 49, 34, 15, 7.5, TAN)
        + eyes(56.5)
        + path("M26 48q24-20 48 0-24-5-48 0Z", dark)
        + stroke("M41 70v7M47 71v8M53 71v8M59 70v7", width=2)
        + both(disc(27, 52, 3.2, GOLD))
        + path("M8 82q18 3 20-4 2 7 20 4c2 20-6 31-20 37C14 113 6 102 8 82Z", RED)
        + crown(28, 104, 0.85)
    )


def dragon() -> str:
    skin = "#4fc16b"
    wing = path("M36 90Q22 56 3 56q5 9 0 18 8 2 6 13 9-1 11 11Z", "#8a5cd6")
    flame = path("M0 0C8-14 18-6 26-16 26-8 30-8 33-10 32 8 14 14 0 0Z", RED) + path(
        "M5 0C12-6 17-1 24-6 21 5 12 7 5 0Z", GOLD, False
    )
    return (
        backdrop("#ff8a3d", "#ffc07a")
        + both(wing)
        + path("M22 142C22 104 32 72 50 72S78 104 78 142Z", skin)
        + path("M37 142C36 108 40 86 50 86S64 108 63 142Z", "#fff0a8")
        + stroke("M41 98H59M39 107H61M38 116H62", "#d9b84a")
        + both(
            path("M34 36Q22 28 25 12q7 13 19 16Z", WHITE)
            + path("M29 42 14 38l6 9-5 6 14 2Z", "#2c8f4c")
        )
        + path("M44 30 50 16 56 30Z", RED)
        + oval(50, 48, 23, 21, skin)
        + oval(50, 65, 25, 15, "#86dd8b")
        + both(
            oval(40, 45, 5.5, 6.5, WHITE)
            + disc(41, 46, 3, INK, False)
            + disc(42, 45, 1, WHITE, False)
            + oval(43, 59, 2, 2.6, INK, False)
            + path("M38 70l3 6 3-4.5Z", WHITE)
        )
        + stroke("M33 67q17 11 34 0")
        + at(68, 72, flame, 0.9, 18)
    )


def potion() -> str:
    flask = "M41 30V50A30 30 0 1 0 59 50V30Z"
    zeds = stroke("M67 26h8l-8 9h8M79 10h11l-11 12h11", WHITE, 2.4)
    return (
        backdrop("#4a2a8c", "#6f4bc0")
        + path(flask, "#e9e0ff")
        + path("M24 72q13-8 26 0t26 0A27 27 0 1 1 24 72Z", "#ff6fc0", False)
        + stroke(flask, width=1.8)
        + box(42, 15, 16, 14, 3, "#c98d52")
        + box(37, 27, 26, 7, 3.5, "#e9e0ff")
        + both(stroke("M36 83q4.5 5 9 0", width=2))
        + oval(50, 93, 2.6, 3.2, INK)
        + disc(46, 60, 3, "#ff9fd6", False)
        + disc(54, 52, 2, "#ff9fd6", False)
        + disc(49, 43, 1.6, "#ff9fd6", False)
        + stroke("M29 66q3-6 9-9", WHITE, 2.6)
        + zeds
        + sparkle(18, 30, 5)
        + sparkle(26, 16, 3)
    )


def wand() -> str:
    glints = "".join(
        sparkle(x, y, r)
        for x, y, r in ((18, 24, 7), (86, 76, 6), (88, 14, 4), (14, 62, 4), (72, 98, 4))
    )
    return (
        backdrop("#0f9c9a", "#52cfc2")
        + glints
        + stroke("M24 110 52 52", INK, 9)
        + stroke("M24 110 52 52", WHITE, 6)
        + stroke("M29 100l2-4.2M35 87.5l2-4.2", "#f0599a", 6)
        + stroke("M44 68c12 4 6 16 20 18M43 68c-12-2-12 12-24 12", "#f0599a", 3.4)
        + at(56, 43, star(0, 0, 33, GOLD, True, waist=0.52) + _star_face(), 1, 14)
    )


def _star_face() -> str:
    return at(-50, -58, eyes(56) + cheeks(61) + stroke("M46 62q4 4 8 0"))


def _frame(colour: str, light: str) -> str:
    dots = "".join(
        sparkle(x + 10 * (y // 20 % 2), y, 3.5, light)
        for x in range(15, 80, 20)
        for y in range(20, 130, 20)
    )
    return (
        box(0, 0, 100, 140, 0, colour, False)
        + dots
        + stroke("M14 7H86l7 7V126l-7 7H14l-7-7V14Z", "#ffe79a", 1.8)
    )


def red_back() -> str:
    return (
        _frame("#b52a45", "#d85068")
        + around(disc(50, 45, 8, "#ffe79a", False), range(0, 360, 30), 50, 70)
        + disc(50, 70, 26, "#7d1630")
        + crown(50, 81, 1.3)
    )


def green_back() -> str:
    """A queen's bed from above. Whoever it is has pulled the quilt right up."""
    quilt = "".join(
        sparkle(x, y, 5, "#b9efb0") for x, y in ((30, 84), (70, 84), (30, 114), (70, 114), (50, 99))
    )
    return (
        box(0, 0, 100, 140, 0, "#1c6b4a", False)
        + path("M9 134V30Q9 18 24 18 34 6 50 6T76 18Q91 18 91 30V134Z", "#c98d52")
        + box(15, 30, 70, 100, 5, WHITE)
        + box(22, 33, 56, 28, 11, "#e9e0ff")
        + crown(50, 56, 1.15, -10)
        + path("M11 64Q50 48 89 64V128q0 6-6 6H17q-6 0-6-6Z", "#3faa66")
        + path("M11 64Q50 48 89 64v9Q50 57 11 73Z", "#b9efb0")
        + quilt
        + stroke("M70 24h7l-7 8h7M81 9h10l-10 11h10", WHITE, 2.4)
    )


def chick() -> str:
    return (
        backdrop("#8fd3ff", "#d2efff")
        + both(oval(22, 72, 8, 13, "#ffd23c"))
        + disc(50, 60, 29, "#ffe45e")
        + eyes(57)
        + cheeks(65)
        + path("M44 63 50 60 56 63 50 70Z", "#ff8a3d")
        + at(0, 0, path("M28 42C28 10 72 10 72 42L64 35 57 43 50 35 43 43 36 35Z", WHITE), 1, -4)
        + path("M18 82 28 90 39 81 50 90 61 81 72 90 82 82C86 130 14 130 18 82Z", WHITE)
    )


def bear() -> str:
    fur = "#a9683a"
    return (
        backdrop("#74c377", "#b9e4a6")
        + path("M12 142C12 100 24 76 50 76S88 100 88 142Z", fur)
        + both(disc(27, 30, 11, fur) + disc(27, 30, 5.5, "#e8b98a", False))
        + oval(50, 53, 29, 26, fur)
        + eyes(49)
        + oval(50, 63, 13, 10.5, "#f3d3a8")
        + oval(50, 59, 4.6, 3.2, INK)
        + stroke("M43 66q3.5 4 7-3 3.5 7 7 3")
        + path("M26 73q24 14 48 0v10q-24 13-48 0Z", RED)
        + box(58, 82, 11, 24, 2, RED)
    )


def owl() -> str:
    coat = "#7a68b8"
    return (
        backdrop("#20215e", "#34388a")
        + star(86, 14, 4, "#fff3b8")
        + path("M20 18 38 29q12-4 24 0L80 18c8 30 10 124-30 124S12 48 20 18Z", coat)
        + oval(50, 108, 21, 30, "#e4dcf7")
        + stroke("M38 92q4 5 8 0m8 0q4 5 8 0M46 102q4 5 8 0", coat)
        + both(
            disc(36.5, 53, 14, WHITE)
            + disc(37.5, 53, 8.5, GOLD)
            + disc(38, 53, 5, INK, False)
            + disc(40, 51, 1.6, WHITE, False)
            + stroke("M26 37q10-6 19 1", width=2.2)
        )
        + path("M45 63 50 59 55 63 50 74Z", "#ff8a3d")
    )


DECK = {
    "jester": jester(),
    "knight": knight(),
    "dragon": dragon(),
    "potion": potion(),
    "wand": wand(),
    "red-back": red_back(),
    "green-back": green_back(),
    "bot-easy": chick(),
    "bot-baseline": bear(),
    "bot-hard": owl(),
}
