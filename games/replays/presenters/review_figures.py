"""Squares a review, which knows only the cards, with who left and with the game's result."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from games.bots.shares import split
from games.bots.turning_points import turning_points
from games.play.models import Source
from games.play.presenters.people import Player
from games.play.presenters.story import played_for_them
from games.play.selectors.tables import Logged


def unchosen(moves: Sequence[Logged], players: Sequence[Player]) -> set[int]:
    """Moves that say nothing: made for someone or in another game, or made once all the others had left."""
    leavings = [p.seat.left_ply for p in players if p.seat.left_ply is not None]
    settled = sorted(leavings)[len(players) - 2] if len(leavings) >= len(players) - 1 else math.inf
    copied = {m.ply for m in moves if m.source == Source.COPIED}
    return copied | {m.ply for m in moves if m.ply >= settled or played_for_them(m, players)}


def squared(
    review: Mapping[str, Any], players: Sequence[Player], unchosen: set[int]
) -> dict[str, Any]:
    raw = review["chances"]
    firsts = [player.seat.rank == 1 for player in players]
    chances = [_among_those_present(at, ply, players) for ply, at in enumerate(raw[:-1])]
    chances.append([first / max(1, sum(firsts)) for first in firsts])
    shares = []
    for player, share, result in zip(players, review["shares"], chances[-1], strict=True):
        # The Medium bot is the yardstick, and what its dice pick is luck.
        is_yardstick = player.seat.bot == "baseline"
        gained, margin = (0, 0) if is_yardstick else (share["choices"], share["margin"])
        left, given_up = player.seat.left_ply, 0.0
        if left is not None and any(firsts):  # leaving is no luck: the Medium bot would stay
            given_up = _among_those_present(raw[left], left, players)[player.number]
        parts = split(gained=gained - given_up, margin=margin, players=len(players), result=result)
        shares.append(parts | {"given_up": given_up})
    return {
        "chances": chances,
        "turning_points": turning_points(chances),
        "better_moves": [found for found in review["better_moves"] if found["ply"] not in unchosen],
        "shares": shares,
    }


def _among_those_present(chances: list[float], ply: int, players: Sequence[Player]) -> list[float]:
    """A leaver cannot win, so the others divide that chance in proportion to their own."""
    present = [p.seat.left_ply is None or p.seat.left_ply >= ply for p in players]
    if all(present):
        return chances
    weights = [(chance + 1e-6) * here for chance, here in zip(chances, present, strict=True)]
    return [round(weight / (sum(weights) or 1), 3) for weight in weights]
