"""Where the chances swung. Apart from `hard`, so that a page can ask without loading numba."""

from typing import Any

TURNING = 0.10
MOST = 4


def turning_points(timeline: list[list[float]]) -> list[dict[str, Any]]:
    """The biggest swings, each named for the seat whose chance changed most."""
    swings = []
    for ply in range(1, len(timeline)):
        changes = [now - then for then, now in zip(timeline[ply - 1], timeline[ply], strict=True)]
        seat = max(range(len(changes)), key=lambda s: (round(abs(changes[s]), 2), changes[s]))
        if abs(changes[seat]) >= TURNING:
            swings.append((abs(changes[seat]), ply, seat))
    biggest = sorted(swings, reverse=True)[:MOST]
    return [{"ply": ply, "seat": seat} for _, ply, seat in sorted(biggest, key=lambda s: s[1])]
