"""Looks back over a finished game: chances to win, turning points, better moves, luck."""

import math
from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from games.bots import baseline
from games.bots.shares import split
from games.bots.turning_points import turning_points
from games.engine import Event, Move, Record, State, View, view_of

from . import table as tb
from .encoding import encode_move
from .playouts import Situation
from .search import best_move, distinct_moves

CHANCE_SAMPLES = 3000
CHECK_SAMPLES = 5000
CLEARLY = 3.0  # standard errors; a game has some fifty decisions that could be noise
WORTH_SAYING = 0.02
MOST_SHOWN = 3


@dataclass
class Gap:
    """How much more often one move wins than another."""

    size: float = 0
    error: float = 0

    @property
    def is_clear(self) -> bool:
        return self.size >= max(WORTH_SAYING, CLEARLY * self.error)


def chances(state: State, styles: Sequence[str], seed: int) -> list[float]:
    """Each seat's share of the win, with all hands known and the draws still to come unknown."""
    if state.winners:
        return [(seat in state.winners) / len(state.winners) for seat in range(len(styles))]
    shares = Situation.face_up(state, styles).play_out(
        [tb.NO_MOVE], samples=CHANCE_SAMPLES, seed=seed
    )
    return [round(float(share), 3) for share in shares[:, 0].mean(axis=0)]


def review(
    record: Record,
    styles: Sequence[str],
    report: Callable[[float], object],
    unchosen: Container[int] = (),
) -> dict[str, Any]:
    """`unchosen` holds the plies of moves that were made for a player, and are not judged."""
    random, steps = Random(0), list(record.steps())
    history = [step.event for step in steps]
    timeline = [chances(record.start(), styles, 0)]
    better: list[dict[str, Any]] = []
    choices = [Gap() for _ in styles]
    for ply, (before, event, after) in enumerate(steps):
        timeline.append(chances(after, styles, ply + 1))
        view = view_of(before, event.seat)
        if ply not in unchosen and len(distinct_moves(view)) > 1:
            decision = view, history[:ply], styles, event.move, random
            move, gap = better_move(*decision)
            if gap.is_clear:
                better.append(
                    {"ply": ply, "seat": event.seat, "played": str(event.move), "move": str(move)}
                    | {"gain": round(gap.size, 3), "error": round(gap.error, 4)}
                )
            gain, total = gain_over_usual(*decision), choices[event.seat]
            total.size, total.error = total.size + gain.size, math.hypot(total.error, gain.error)
        if ply % 4 == 3:
            report(ply / len(steps))
    better.sort(key=lambda found: -found["gain"])
    return {
        "chances": timeline,
        "turning_points": turning_points(timeline),
        "better_moves": [
            found
            for seat in range(len(styles))
            for found in [f for f in better if f["seat"] == seat][:MOST_SHOWN]
        ],
        "shares": [
            split(gained=gap.size, margin=1.96 * gap.error, players=len(styles), result=result)
            for gap, result in zip(choices, timeline[-1], strict=True)
        ],
    }


def better_move(
    view: View, history: Sequence[Event], styles: Sequence[str], played: Move, random: Random
) -> tuple[Move, Gap]:
    """`hard`'s choice from the same view, measured on fresh deals so that picking adds no bias."""
    situation = _situation(view, history, styles, own_style="hard")
    options = distinct_moves(view)
    move = options[best_move(situation, view, options, random)][0]
    return move, _compare(situation, view, move, played, random)


def gain_over_usual(
    view: View, history: Sequence[Event], styles: Sequence[str], played: Move, random: Random
) -> Gap:
    """What the move gains on the average of `baseline`'s, which often picks at random.

    The error includes the spread of those picks, since a blind pick gains as much by accident.
    """
    usual = Counter(encode_move(move, view) for move in baseline.choices(view))
    codes = list(dict.fromkeys([encode_move(played, view), *usual]))
    if len(codes) == 1:
        return Gap()
    situation = _situation(view, history, styles, own_style="baseline")
    shares = situation.play_out(codes, samples=CHECK_SAMPLES, seed=random.getrandbits(31))
    odds = np.array([usual[code] / usual.total() for code in codes])
    wins = shares[:, :, view.seat]
    ahead = wins - (wins @ odds)[:, None]
    gains = ahead.mean(axis=0)
    return Gap(float(gains[0]), math.sqrt(ahead[:, 0].var() / CHECK_SAMPLES + gains**2 @ odds))


def _situation(
    view: View, history: Sequence[Event], styles: Sequence[str], *, own_style: str
) -> Situation:
    styles = [own_style if seat == view.seat else style for seat, style in enumerate(styles)]
    return Situation.seen_by(view, history, styles)


def _compare(situation: Situation, view: View, one: Move, other: Move, random: Random) -> Gap:
    codes = [encode_move(one, view), encode_move(other, view)]
    if codes[0] == codes[1]:
        return Gap()
    shares = situation.play_out(codes, samples=CHECK_SAMPLES, seed=random.getrandbits(31))
    ahead = shares[:, 0, view.seat] - shares[:, 1, view.seat]
    return Gap(float(ahead.mean()), float(ahead.std()) / math.sqrt(CHECK_SAMPLES))
