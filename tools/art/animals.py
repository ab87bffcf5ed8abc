"""The portraits of the bots who join Pip, Bramble and Vesper at a fuller table, and of
the bots that players write."""

from .pen import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    PINK,
    RED,
    WHITE,
    backdrop,
    both,
    box,
    cheeks,
    disc,
    eyes,
    oval,
    path,
    sparkle,
    stroke,
)


def _animal(sky: tuple[str, str], fur: str, scarf: str, behind: str, face: str) -> str:
    body = path("M14 142C14 102 26 78 50 78S86 102 86 142Z", fur)
    neck = path("M27 76q23 13 46 0v10q-23 12-46 0Z", scarf)
    return backdrop(*sky) + body + neck + behind + oval(50, 56, 28, 25, fur) + face


def _snout(y: float, nose: str = INK) -> str:
    return oval(50, y, 3.8, 2.7, nose) + stroke(f"M44 {y + 6}q3 3.5 6-3 3 6.5 6 3")


def _whiskers() -> str:
    return both(stroke("M34 64l-13-2M34 68l-12 3", width=1.1))


def _masked_eyes(mask: str) -> str:
    return both(mask + disc(39, 54, 3.8, WHITE, False) + disc(39.6, 54, 2.2, INK, False))


def rabbit() -> str:
    ears = both(oval(38, 22, 8, 20, WHITE) + oval(38, 23, 3.6, 13, PINK, False))
    face = eyes(55) + cheeks(63) + box(46.5, 67, 7, 7, 1.5, WHITE) + _snout(62, PINK)
    return _animal(("#f58fb8", "#ffc9de"), WHITE, GREEN, ears, face)


def frog() -> str:
    skin = "#6fcf5b"
    bulges = both(disc(34, 35, 11, skin) + disc(34, 35, 7, WHITE) + disc(35, 35, 3.4, INK, False))
    face = bulges + cheeks(62) + path("M35 57Q50 78 65 57Q50 62 35 57Z", "#c2334d")
    return _animal(("#4fc3d9", "#b5eef5"), skin, GOLD, "", face)


def mouse() -> str:
    fur = "#c4bfd6"
    ears = both(disc(26, 32, 15, fur) + disc(26, 32, 9, PINK, False))
    return _animal(
        ("#ffc933", "#ffe9a0"), fur, BLUE, ears, eyes(54) + _snout(63, PINK) + _whiskers()
    )


def fox() -> str:
    fur = "#f08030"
    ears = both(path("M23 48 22 14 46 33Z", fur) + path("M28 37 27 24 37 32Z", INK, False))
    bib = path("M22 58Q38 54 50 67 62 54 78 58C76 88 24 88 22 58Z", WHITE)
    return _animal(("#2f9e8f", "#8adbc9"), fur, "#6a45c2", ears, bib + eyes(52) + _snout(66))


def panda() -> str:
    face = _masked_eyes(oval(38, 55, 7.5, 9, INK)) + _snout(65)
    return _animal(("#9bd05a", "#d9f2a8"), WHITE, RED, both(disc(28, 33, 10, INK)), face)


def pig() -> str:
    skin = "#ffb3c1"
    ears = both(path("M24 46Q16 28 24 22 38 24 42 34Z", "#ff8fa6"))
    snout = oval(50, 63, 11, 8, "#ff8fa6") + both(oval(46, 63, 1.7, 2.6, INK, False))
    return _animal(
        ("#8a78e0", "#c9bfff"), skin, GOLD, ears, eyes(50) + snout + stroke("M45 75q5 3 10 0")
    )


def raccoon() -> str:
    fur = "#a3a0b5"
    ears = both(
        path("M23 46Q18 24 26 21 38 24 43 33Z", fur) + path("M27 36 27 27 35 32Z", INK, False)
    )
    mask = _masked_eyes(path("M23 57Q34 41 50 52V58Q36 68 23 57Z", INK))
    face = mask + oval(50, 68, 11, 9, WHITE) + _snout(64) + sparkle(84, 20, 5)
    return _animal(("#28306e", "#45509e"), fur, GOLD, ears, face)


def penguin() -> str:
    mask = path("M50 47C42 33 27 42 28 59c1 27 43 27 44 0 1-17-14-26-22-12Z", WHITE)
    face = mask + eyes(56) + cheeks(64) + path("M44 63 50 60 56 63 50 70Z", "#ff8a3d")
    return _animal(
        ("#7cc4f2", "#dff3ff"), "#39406e", RED, sparkle(20, 24, 6) + sparkle(80, 22, 5), face
    )


def tiger() -> str:
    fur = "#ffa22b"
    ears = both(disc(28, 34, 9.5, fur) + disc(28, 34, 4.5, WHITE, False))
    stripes = stroke("M50 32v10", width=3) + both(stroke("M42 33l2 7M23 52l8 2M23 61l8-1", width=3))
    face = stripes + eyes(52) + oval(50, 67, 13, 10, WHITE) + _snout(62, RED)
    return _animal(("#a8325e", "#d9648f"), fur, "#14a38b", ears, face)


def robot() -> str:
    tin = "#b9c4dc"
    aerial = stroke("M50 32V21", width=2.4) + disc(50, 18, 5, RED)
    body = box(20, 82, 60, 62, 14, tin) + both(box(17, 48, 10, 18, 4, GOLD))
    face = both(disc(39, 53, 7, WHITE) + disc(39, 53, 3.2, INK, False)) + stroke("M41 67q9 7 18 0")
    return backdrop("#14a38b", "#8adbc9") + aerial + body + box(24, 32, 52, 48, 13, tin) + face


_BY_LEVEL = {
    "easy": (rabbit, frog, mouse),
    "baseline": (fox, panda, pig),
    "hard": (raccoon, penguin, tiger),
}
ANIMALS = {"robot": robot()} | {
    f"bot-{level}-{number}": draw()
    for level, animals in _BY_LEVEL.items()
    for number, draw in enumerate(animals, 2)
}
