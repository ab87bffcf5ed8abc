"""Geometry for the SVG charts. Numbers become text here, so that no locale respells them."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 38, 352, 10, 150


class Mark(NamedTuple):
    ply: int
    series: int
    kind: str


class Series(NamedTuple):
    name: str
    points: str
    first: str
    last: str


class Chart(NamedTuple):
    title: str
    series: list[Series]
    levels: list[tuple[str, str]]  # y and label
    marks: list[tuple[str, str, str]]  # x, y and kind
    ends: tuple[str, str]
    steps: int

    def x_of(self, index: int) -> str:
        return _x(index, self.steps)


class Bar(NamedTuple):
    label: str
    times: float
    games: int
    chance: float | None = None

    @property
    def percent(self) -> str:
        return f"{100 * self.times / max(1, self.games):.0f}"

    @property
    def chance_percent(self) -> str:
        return "" if self.chance is None else f"{100 * self.chance:.0f}"


def line_chart(
    title: str,
    values: Mapping[str, Sequence[float]],
    *,
    bounds: tuple[float, float] | None = None,
    unit: str = "",
    marks: Sequence[Mark] = (),
    ends: tuple[str, str] | None = None,
) -> Chart:
    rows = list(values.values())
    low, high = bounds or (min(map(min, rows)), max(map(max, rows)))
    step = next(s for s in (5, 10, 25, 50, 100, 250, 1000, math.inf) if (high - low) / s <= 5)
    low, high = step * math.floor(low / step), step * math.ceil(high / step)
    high, steps = max(high, low + step), len(rows[0]) - 1

    def y(value: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low):.1f}"

    series = [
        Series(
            name,
            " ".join(f"{_x(i, steps)},{y(value)}" for i, value in enumerate(row)),
            f"{row[0]:.0f}{unit}",
            f"{row[-1]:.0f}{unit}",
        )
        for name, row in values.items()
    ]
    levels = [(y(level), f"{level}{unit}") for level in range(int(low), int(high) + 1, int(step))]
    placed = [(_x(m.ply, steps), y(rows[m.series][m.ply]), m.kind) for m in marks]
    return Chart(title, series, levels, placed, ends or ("0", str(steps)), steps)


def _x(index: int, steps: int) -> str:
    return f"{LEFT + (RIGHT - LEFT) * index / max(1, steps):.1f}"
