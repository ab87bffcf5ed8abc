"""The twelve queens. Each has a colour and an outline of her own, to be known at any size."""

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
    head,
    heart,
    lashes,
    oval,
    path,
    smile,
    sparkle,
    star,
    stroke,
)

PARTED = "M31 57C28 30 72 30 69 57Q58 53 50 44 42 53 31 57Z"
FRINGE = "M31 56C28 31 72 31 69 56Q66 49 62 48 58 51 54 47 49 51 44 47 40 51 37 48 33 50 31 56Z"
SWEPT = "M31 58C26 30 73 29 69 56Q64 50 62 44 48 54 31 58Z"
LONG = "M29 54C26 28 74 28 71 54 72 66 82 76 74 88 66 94 34 94 26 88 18 76 28 66 29 54Z"


def face(skin: str, hair: str, style: str = PARTED) -> str:
    return head(skin) + lashes() + smile() + path(style, hair)


def bloom() -> str:
    petals = around(disc(0, -8, 7.5, RED), range(0, 360, 72), 0, 0) + disc(0, 0, 8.5, "#f4606e")
    return petals + stroke("M0 0c3-1 3 3 0 3.5-5 .5-5-7 0-7 4 0 6 3 5.5 6", "#8f1630")


def rose() -> str:
    leaf = path("M0 0Q9-11 23-2 11 9 0 0Z", GREEN) + stroke("M2 0 17-2", "#1f6a3a", 1)
    return (
        backdrop("#f8b7c6", "#ffdde4")
        + path(LONG, BROWN)
        + gown(GREEN, PALE)
        + both(at(50, 86, leaf, 1.1, 12))
        + face(PALE, BROWN)
        + both(at(62, 36, leaf, 1.15, 5))
        + at(50, 27, bloom(), 1.35)
        + at(50, 101, bloom(), 0.6)
        + both(at(25, 68, bloom(), 0.45))
    )


def cake() -> str:
    candle = box(-1.6, 0, 3.2, 8, 1, BLUE) + path("M0-7Q4-1 0-.5-4-1 0-7Z", GOLD)
    icing = "M26 35q0-4 4-4h40q4 0 4 4-3 6-8 1-4 6-8 0-4 6-8 0-4 6-8 0-4 6-8 0-5 5-8-1Z"
    return (
        backdrop("#7fd6c2", "#bdeedf")
        + both(disc(27, 62, 10, "#4a2a1c") + disc(29, 75, 8, "#4a2a1c"))
        + gown(PINK, DEEP)
        + stroke("M20 104q7 8 15 0 7 8 15 0 7 8 15 0 7 8 15 0", WHITE, 5)
        + face(DEEP, "#4a2a1c", FRINGE)
        + "".join(at(x, 13, candle) for x in (41, 50, 59))
        + box(34, 20, 32, 13, 3, WHITE)
        + stroke("M36 26q3.5 4 7 0 3.5 4 7 0 3.5 4 7 0 3.5 4 7 0", RED, 2)
        + box(26, 31, 48, 15, 4, "#ff7fa3")
        + path(icing, WHITE)
        + disc(50, 95, 3.5, RED)
    )


def rainbow() -> str:
    colours = (RED, "#ff9330", "#ffdd3c", "#4cc26a", BLUE, "#8a5cd6")
    arcs = "".join(
        stroke(f"M{50 - r} 82V55a{r} {r} 0 0 1 {2 * r} 0V82", c, 4.4)
        for r, c in zip(range(39, 0, -4), colours, strict=False)
    )
    cloud = path("M9 90a7 7 0 0 1 1-14 9 9 0 0 1 17-1 7.5 7.5 0 1 1 2 15Z", WHITE)
    return (
        backdrop("#8fd3ff", "#d2efff")
        + stroke("M9 82V55a41 41 0 0 1 82 0V82", INK, 3)
        + arcs
        + gown("#8a5cd6", TAN)
        + both(cloud)
        + face(TAN, "#8a5cd6", SWEPT)
        + crown(50, 38, 0.8)
        + stroke("M38 108a12 12 0 0 1 24 0", "#ffdd3c", 3)
        + stroke("M34 108a16 16 0 0 1 32 0", RED, 3)
    )


def starfish() -> str:
    arm = path("M34 44Q43 26 46 12q4-7 8 0 3 14 12 32Z", "#ff8a3d") + "".join(
        disc(50, y, r, "#ffe0a8", False) for y, r in ((16, 1.4), (23, 1.9), (31, 2.3))
    )
    bubbles = "".join(
        disc(x, y, r, "#c9f6f7", False)
        for x, y, r in ((17, 18, 4), (26, 10, 2), (82, 20, 3), (90, 74, 3), (9, 78, 2.5))
    )
    return (
        backdrop("#1391a8", "#35b6c4")
        + bubbles
        + gown("#7a5fd0", WARM)
        + around(arm, range(0, 360, 72))
        + disc(50, 56, 23, "#ff8a3d", False)
        + face(WARM, "#116b78", SWEPT)
        + crown(50, 39, 0.62, jewel=BLUE)
        + "".join(
            disc(x, y, 2.6, WHITE)
            for x, y in ((38, 96), (44, 100), (50, 101.5), (56, 100), (62, 96))
        )
    )


def moon() -> str:
    stars = "".join(
        star(x, y, r, "#fff3b8")
        for x, y, r in (
            (78, 20, 6),
            (88, 42, 3),
            (64, 10, 2.5),
            (10, 12, 2.5),
            (92, 96, 3),
            (8, 100, 2.5),
        )
    )
    return (
        backdrop("#20215e", "#34388a")
        + stars
        + path(LONG, "#d9dcf7")
        + gown("#5b5fd1", PALE)
        + path("M52 11A40 40 0 1 0 88 66 32 32 0 1 1 52 11Z", "#ffe477")
        + disc(19, 52, 3, "#eec23f", False)
        + disc(28, 74, 2.2, "#eec23f", False)
        + at(4, -5, face(PALE, "#d9dcf7") + crown(52, 38, 0.72, 8, BLUE))
        + sparkle(40, 104)
        + sparkle(60, 100, 3)
    )


def sunflower() -> str:
    petal = "M50 36Q39 25 50 13 61 25 50 36Z"
    return (
        backdrop("#3f9d5b", "#74c377")
        + gown("#2c7a49", DEEP)
        + both(path("M50 104Q28 112 20 94 40 88 50 104Z", "#9bdc6c"))
        + around(path(petal, "#f5a30f"), range(15, 375, 30))
        + around(path(petal, "#ffd92e"), range(0, 360, 30))
        + disc(50, 56, 24.5, "#5a3318")
        + face(WARM, "#5a3318", FRINGE)
        + crown(50, 39, 0.66, jewel=GREEN)
    )


def ladybug() -> str:
    wing = (
        path("M46 80Q10 70 4 122q26 4 42-42Z", RED)
        + disc(20, 98, 4, INK)
        + disc(32, 89, 3, INK)
        + disc(14, 113, 3.4, INK)
    )
    spots = "".join(
        disc(x, y, r, INK, False) for x, y, r in ((35, 33, 5), (23, 48, 4.2), (24, 65, 3.6))
    )
    return (
        backdrop("#b6df5c", "#e0f4a6")
        + gown("#463152", TAN)
        + both(wing)
        + both(stroke("M43 25Q41 13 31 13", width=2.4) + disc(29, 13, 4, INK))
        + oval(50, 52, 34, 30, RED)
        + both(spots)
        + stroke("M50 22V40", width=2)
        + face(TAN, "#2e2038", FRINGE)
        + crown(50, 26, 0.55)
        + disc(50, 98, 2.2, GOLD)
        + disc(50, 107, 2.2, GOLD)
    )


def peacock() -> str:
    feather = (
        path("M50 58Q32 22 50 13 68 22 50 58Z", "#14a38b")
        + oval(50, 23.5, 5.4, 6.4, GOLD, False)
        + oval(50, 24.5, 3.3, 4, "#2445c4", False)
    )
    crest = around(
        stroke("M50 40V31", "#2445c4", 1.6) + disc(50, 30, 2, "#7fe3ff"), range(-28, 29, 28), 50, 44
    )
    return (
        backdrop("#b79cf0", "#dccdfb")
        + around(feather, range(-104, 105, 52), 50, 58)
        + around(feather, range(-78, 79, 52), 50, 58)
        + gown("#2445c4", WARM)
        + oval(50, 56, 22.5, 22, "#1d2f8f")
        + face(WARM, "#1d2f8f")
        + crest
        + oval(50, 102, 6, 7, "#14a38b")
        + oval(50, 103, 3, 3.6, GOLD, False)
    )


def cat() -> str:
    fur = "#f0953a"
    ear = path("M23 48 19 13 47 30Z", fur) + path("M27 36 25 22 37 30Z", PINK, False)
    whiskers = stroke("M35 63 15 59M35 66 14 68M36 69 18 76", width=1.3)
    return (
        backdrop("#7e4fc2", "#a67fe0")
        + stroke("M80 122C100 112 84 96 92 86", INK, 8.5)
        + stroke("M80 122C100 112 84 96 92 86", fur, 6)
        + gown("#f7c9dc", PALE)
        + both(ear)
        + oval(50, 55, 31, 27, fur)
        + both(stroke("M20 50h7M21 43l7 2", "#b85f14", 2.4))
        + head(PALE)
        + lashes()
        + path(FRINGE, "#b85f14")
        + path("M47 62h6l-3 3.4Z", "#ff6f85")
        + stroke("M44 68q3 3 6-2 3 5 6 2")
        + both(whiskers)
        + crown(50, 31, 0.72)
        + both(path("M50 91 37 84V98Z", RED))
        + disc(50, 91, 4, GOLD)
    )


def dog() -> str:
    ear = path("M35 31C12 24 4 58 11 76c7 10 18 0 19-14Z", "#6b3b1e")
    bone = path(
        "M-7-2.2a3.2 3.2 0 1 0-4 2.2 3.2 3.2 0 1 0 4 2.2H7a3.2 3.2 0 1 0 4-2.2 3.2 3.2 0 1 0-4-2.2Z",
        WHITE,
    )
    return (
        backdrop("#5aaef2", "#a5d5fb")
        + gown("#ffd75e", TAN)
        + oval(50, 54, 27, 27, WHITE)
        + disc(62, 35, 5, "#6b3b1e", False)
        + oval(50, 57, 19, 18.5, TAN)
        + head(TAN)
        + lashes()
        + both(ear)
        + path("M47 68v3.5a3 3 0 0 0 6 0V68Z", "#ff6f85")
        + stroke("M43 66.5q3.5 4 7-1.5 3.5 5.5 7 1.5")
        + oval(50, 62.5, 4, 2.8, INK)
        + crown(50, 30, 0.85, jewel=BLUE)
        + path("M34 80q16 10 32 0v7q-16 10-32 0Z", RED)
        + at(50, 100, bone, 1.1)
    )


def pancake() -> str:
    stack = "".join(
        box(x, y, 100 - 2 * x, 9, 4.5, c)
        for x, y, c in (
            (19, 37, "#eeb259"),
            (22, 30, "#f8cd7e"),
            (20, 23, "#eeb259"),
            (24, 16, "#f8cd7e"),
        )
    )
    syrup = "M30 18q20-7 40 0 1 4-3 5v9q-3 4-5 0v-7q-6-2-9 1v12q-3 4-6 0V25q-5-2-8 0v4q-3 3-5 0v-6q-5-1-4-5Z"
    checks = "".join(box(x, 0, 10, 140, 0, "#fff", False) for x in range(5, 100, 20)) + "".join(
        box(0, y, 100, 10, 0, "#fff", False) for y in range(5, 140, 20)
    )
    braid = "".join(disc(29 - i, 58 + 9 * i, 6, "#c9552b") for i in (3, 2, 1, 0))
    return (
        box(0, 0, 100, 140, 0, "#4f6fd8", False)
        + f'<g fill-opacity=".28">{checks}</g>'
        + gown(RED, PALE)
        + path("M36 92h28l4 50H32Z", WHITE)
        + both(braid)
        + face(PALE, "#c9552b", FRINGE)
        + stack
        + path(syrup, "#9a4b17")
        + box(43, 9, 14, 8, 2, "#fff08a")
        + heart(50, 103, 0.55, RED)
    )


def heart_queen() -> str:
    hearts = (
        heart(13, 84, 0.55, PINK)
        + heart(88, 88, 0.45, PINK)
        + heart(90, 9, 0.4, RED)
        + heart(9, 9, 0.35, RED)
    )
    return (
        backdrop("#ffe9ee", "#ffffff")
        + hearts
        + gown("#b3163b", WARM)
        + path("M40 92h20l6 50H34Z", WHITE)
        + path("M50 95C22 76 8 60 9 40 11 14 42 12 50 31 58 12 89 14 91 40 92 60 78 76 50 95Z", RED)
        + stroke("M17 40q1-12 12-14", "#ff9aa5", 3)
        + face(WARM, "#b3163b")
        + crown(50, 36, 1.05)
        + heart(50, 105, 0.7, RED, True)
    )


QUEENS = {
    "rose": rose,
    "cake": cake,
    "rainbow": rainbow,
    "starfish": starfish,
    "moon": moon,
    "sunflower": sunflower,
    "ladybug": ladybug,
    "peacock": peacock,
    "cat": cat,
    "dog": dog,
    "pancake": pancake,
    "heart": heart_queen,
}
