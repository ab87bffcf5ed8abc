"""The number cards. Each has its own thing to count, laid out as on a die or a domino."""

from .pen import (
    BLUE,
    BROWN,
    GOLD,
    GREEN,
    INK,
    RED,
    WHITE,
    around,
    at,
    box,
    disc,
    heart,
    oval,
    path,
    star,
    stroke,
    use,
)


def _dots(x: float, y: float, r: float = 0.9) -> str:
    return disc(-x, y, r, INK, False) + disc(x, y, r, INK, False)


_SMILE = stroke("M-2.5 2.5q2.5 2.5 5 0", width=1)
# Each fills a circle of radius 10, and comes with its card's colour.
_THINGS = (
    (
        RED,
        path("M0-6C-13-12-13 9-3 10H3C13 9 13-12 0-6Z", RED)
        + path("M0-6Q1-13 7-11 6-6 0-6Z", GREEN)
        + _dots(3, 0)
        + _SMILE,
    ),
    (
        "#e0700f",
        path("M3 0 11-6V6Z", "#ffb866")
        + oval(-2, 0, 8.5, 7, "#ff8a3d")
        + disc(-6, -1.5, 1.1, INK, False),
    ),
    (
        "#c99700",
        path("M-10-1Q-2 2 9-2C11 12-9 13-10-1Z", "#ffdd3c")
        + path("M7-7 12-5 7-3Z", "#ff8a3d")
        + disc(3, -5, 5, "#ffdd3c")
        + disc(4.5, -6, 0.9, INK, False),
    ),
    (
        GREEN,
        disc(-5, -5, 4, "#6fcf5b")
        + disc(5, -5, 4, "#6fcf5b")
        + oval(0, 2, 10.5, 7.5, "#6fcf5b")
        + _dots(5, -6, 1.2)
        + stroke("M-5 2q5 5 10 0", width=1),
    ),
    ("#0f9c9a", star(0, 0.5, 11.5, "#3fd0c0", True, waist=0.56) + _dots(2.2, 0)),
    (
        BLUE,
        path("M-1-11V3H-9Z", WHITE)
        + path("M1-8V3H8Z", "#8fd3ff")
        + path("M-11 4H11L7 10H-7Z", BLUE),
    ),
    ("#3b46b5", path("M1-10A10 10 0 1 0 10 3 7.5 7.5 0 0 1 1-10Z", "#6f7be6")),
    (
        "#8a5cd6",
        around(disc(0, -5.5, 4.4, "#b79cf0"), range(0, 360, 72), 0, 0) + disc(0, 0, 3.4, GOLD),
    ),
    ("#e0478c", heart(0, -1, 1.15, "#f0599a", True)),
    (BROWN, disc(0, 0, 9.5, "#dfa560") + _dots(3.5, -2.5, 1.7) + disc(0.5, 4, 1.7, INK, False)),
)
_ROWS = ((1,), (2,), (1, 2), (2, 2), (2, 1, 2), (3, 3), (2, 3, 2), (3, 2, 3), (3, 3, 3), (3, 4, 3))


def number(n: int) -> str:
    """The numeral is laid over the top as text."""
    colour, rows = _THINGS[n - 1][0], _ROWS[n - 1]
    size, gap, step = {
        1: (2.7, 0, 0),
        2: (1.75, 48, 0),
        5: (1.3, 48, 25),
        6: (1.15, 31, 34),
        10: (1, 23, 25),
    }.get(n, (1.6, 40, 38) if n < 5 else (1.12, 28, 25))
    things = (
        at(
            50 + gap * (i - (count - 1) / 2),
            98 + step * (row - (len(rows) - 1) / 2),
            use(f"thing-{n}"),
            size,
        )
        for row, count in enumerate(rows)
        for i in range(count)
    )
    top = path("M0 0H100V52q-12.5 8-25 0t-25 0-25 0-25 0Z", colour, False)
    return (
        box(0, 0, 100, 140, 0, "#fff8e6", False)
        + f'<g fill-opacity=".22">{top}</g>'
        + "".join(things)
    )


THINGS = {
    f"thing-{n}": f'<g stroke-width="1">{thing}</g>' for n, (_, thing) in enumerate(_THINGS, 1)
}
NUMBERS = {f"number-{n}": number(n) for n in range(1, 11)}
