"""Divides a result into choices and luck. Apart from `hard`, so that it loads no numba."""


def split(*, gained: float, margin: float, players: int, result: float) -> dict[str, float]:
    """An equal share, the choices and the luck add up to the result.

    Luck can hand a chance back to be lost again, so `gained` has no bounds. What choices can do
    to the share that a player starts with has, and the margin stops at the same ones.
    """
    start = 1 / players
    low, choices, high = (
        min(max(value, -start), 1 - start) for value in (gained - margin, gained, gained + margin)
    )
    return {
        "choices": round(choices, 3),
        "margin": round(max(choices - low, high - choices), 3),
        "luck": round(result - start - choices, 3),
    }
