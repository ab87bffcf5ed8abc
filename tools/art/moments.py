"""What the show lays over a card: a queen's other faces, and props, which fill a square from -20 to 20."""

from .pen import (
    BLUE,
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
    disc,
    heart,
    oval,
    path,
    sparkle,
    star,
    stroke,
    use,
)
from .queens import bloom

_SKINS = {
    PALE: "rose moon cat pancake strawberry",
    TAN: "rainbow ladybug dog icecream",
    WARM: "starfish sunflower peacock heart book",
    DEEP: "cake butterfly",
}
SKIN, MOUTH = "currentColor", "#c2334d"
_NO_EYE = oval(41.6, 57.8, 4.7, 3.6, SKIN, False)
_NO_MOUTH = oval(50, 69.2, 8.2, 4.9, SKIN, False)
_SHUT = _NO_EYE + stroke("M38.5 58q3.5 3.5 7 0M39.5 60l-1 1.5M42 60.5v1.5", width=1.3)
_MOODS = {
    "asleep": both(_SHUT) + _NO_MOUTH + oval(50, 68, 1.8, 2, MOUTH),
    "peeking": _SHUT + _NO_MOUTH + stroke("M47 68q3 2 6 0"),
    "glad": both(_NO_EYE + stroke("M38.5 59q3.5-5 7 0", width=1.8))
    + _NO_MOUTH
    + path("M43.5 65.5Q50 79 56.5 65.5Z", MOUTH),
    "yawning": both(_SHUT)
    + _NO_MOUTH
    + oval(50, 69, 5, 6, MOUTH)
    + oval(50, 72.5, 3, 2, PINK, False),
    "startled": both(disc(42.5, 57.5, 4, WHITE) + disc(42.5, 57.5, 1.7, INK, False))
    + _NO_MOUTH
    + oval(50, 69, 3, 3.8, MOUTH),
    "cross": both(stroke("M38 52.5l8 3.5", width=2.2)) + _NO_MOUTH + box(44, 66.5, 12, 5, 2, WHITE),
}


def _worn(mood: str, queen: str, skin: str) -> str:
    """The Moon Queen's face lies off the middle."""
    shift = ' transform="translate(4 -5)"' * (queen == "moon")
    return f'<g color="{skin}"{shift}>{use(mood)}</g>'


_QUEENS = {queen: skin for skin, queens in _SKINS.items() for queen in queens.split()}
# These are in the table's own sprite, for a queen who was seen going to bed.
SLEEPERS = {"asleep": _MOODS["asleep"]} | {
    f"z-{queen}": use(queen) + _worn("asleep", queen, skin) for queen, skin in _QUEENS.items()
}

_FLAME = "M0-19C3-9 14-5 14 6A14 13 0 0 1-14 6C-14 0-10-3-8-8-5-5-5-3-3-3-4-9-3-14 0-19Z"
_BONE = "M-7-2.2a3.2 3.2 0 1 0-4 2.2 3.2 3.2 0 1 0 4 2.2H7a3.2 3.2 0 1 0 4-2.2 3.2 3.2 0 1 0-4-2.2Z"
_COLOURS = (RED, "#ff9330", "#ffdd3c", "#4cc26a", BLUE, "#8a5cd6")
_LEGS = "M-9 8-13 16M-6 9-5 17M7 9 5 17M9 7 15 13"
_HORSE = (
    path("M-12 0Q-21-3-18 10-14 7-12 3Z", GOLD)
    + stroke(_LEGS, INK, 3.6)
    + stroke(_LEGS, WHITE, 2.6)
    + oval(0, 4, 13, 7, WHITE)
    + path("M5-1Q4-13 12-14L10-3Z", GOLD)
    + path("M6 1 9-11 10-16 13-12Q17-10 19.5-5 19-1 15-3L13-4 12 4", WHITE)
    + disc(13.5, -8.5, 0.8, INK, False)
    + path("M-8-2H6V8l-2.3 2-2.4-2-2.3 2-2.3-2-2.4 2L-8 8Z", RED)
)
_PROPS = {
    "rose": bloom(),
    "flame": path(_FLAME, "#ff5a36") + at(0, 6, path(_FLAME, "#ffdd3c", False), 0.55),
    "rainbow": "".join(
        stroke(f"M{-r} 6a{r} {r} 0 0 1 {2 * r} 0", colour, 1.3)
        for r, colour in zip((19, 17.8, 16.6, 15.4, 14.2, 13), _COLOURS, strict=True)
    ),
    "bubble": disc(0, 0, 16, "#c9f6f7") + stroke("M-10-3q1-6 7-7", WHITE, 3),
    "star": star(0, 1, 19, "#ffe477", True),
    "glint": sparkle(0, 0, 19),
    "sun": star(0, 0, 19.5, "#ffb02e", True, 12, 0.72)
    + disc(0, 0, 11, "#ffe45e")
    + stroke("M-6-1q2-3 4 0m4 0q2-3 4 0M-4 4q4 4 8 0", width=1.2),
    "ladybug": disc(0, -11, 7, INK)
    + disc(0, 2, 15, RED)
    + stroke("M0-13V17")
    + "".join(disc(x, y, 3, INK, False) for x, y in ((-7, -2), (7, -2), (-6, 8), (6, 8))),
    "feather": path("M0 20Q-16-8 0-19 16-8 0 20Z", "#14a38b")
    + oval(0, -8, 4.6, 5.6, GOLD, False)
    + oval(0, -7, 2.8, 3.4, "#2445c4", False),
    "wool": disc(0, 0, 16, "#f0599a")
    + stroke("M-14-7Q0-2 8 13M-8-13Q6-7 13 8M-15 3Q-6 6-1 15M4-15Q1-11-1-8", "#a3235f"),
    "bone": at(0, 0, path(_BONE, WHITE), 1.4),
    "pancake": oval(0, 2, 19, 7, "#d9964a")
    + oval(0, -1, 19, 7, "#f8cd7e")
    + box(-5, -6, 10, 6, 2, "#fff08a"),
    "heart": heart(0, -1, 2, RED, True),
    "scoop": path("M-17 8C-20-20 20-20 17 8q-2 7-7 2-4 6-9 1-6 5-10-1-6 4-8-2Z", PINK)
    + stroke("M-8-4l3-2M4-7l3 2M1 2l3-2", WHITE, 2),
    "wing": path("M19 2C12-22-18-24-18-8-18 0-8 3 0 3-14 6-10 22 2 18 10 15 16 8 19 2Z", "#ff9330")
    + oval(-6, -8, 5, 4.5, WHITE)
    + disc(1, 11, 3, "#f45fb0"),
    "berry": path("M0 18C-18 8-18-13 0-10 18-13 18 8 0 18Z", "#f0384a")
    + star(0, -11, 8, GREEN, True)
    + "".join(oval(x, y, 1, 1.6, "#ffe477", False) for x, y in ((-6, 1), (6, 1), (0, 4), (0, 11))),
    "book": path("M0 12Q-9 5-19 8V-10Q-9-13 0-6 9-13 19-10V8Q9 5 0 12Z", WHITE)
    + stroke("M0-6V12M-15-5q6-1 11 2M-15 1q6-1 11 2M15-5q-6-1-11 2M15 1q-6-1-11 2", "#9a8fb5"),
    "z": stroke("M-10-11h20l-20 22h20", INK, 9) + stroke("M-10-11h20l-20 22h20", WHITE, 5.5),
    "drop": path("M0-18Q13 0 13 5A13 13 0 0 1-13 5Q-13 0 0-18Z", "#ff6fc0")
    + stroke("M-7 4q0 6 5 7", WHITE, 2.4),
    "dust": around(disc(0, -11, 8, WHITE), range(0, 360, 51), 0, 0)
    + disc(0, 0, 12, WHITE, False)
    + stroke("M-8-4q4-5 8-1M2 6q6 1 7-5", "#9a8fb5"),
    "horse": f'<g stroke-width=".5">{_HORSE}</g>',
}
MOMENTS = (
    _MOODS
    | {
        f"{mood}-{queen}": _worn(mood, queen, skin)
        for mood in _MOODS
        for queen, skin in _QUEENS.items()
    }
    | {f"prop-{name}": drawing for name, drawing in _PROPS.items()}
)
