"""Reproduces games/bots/hard/weights.json: `python -m tools.tune_hard`. With the argument
`habits` it tunes those on against other opponents, into habit_weights.json.

An evolution strategy climbs the policy's share of wins against `baseline`, for each table size.
Its games come from the playout generator, which shares no seeds with `manage.py arena`.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random

import numpy as np
from tqdm import trange

from games.bots.hard import policy
from games.bots.hard import table as tb
from games.bots.hard.encoding import encode_table
from games.bots.hard.jit import Floats
from games.bots.hard.playouts import STYLES, Situation
from games.engine import RULE_SETS, Record, view_of

STEPS, DIRECTIONS, GAMES, SPREAD = 300, 24, 3000, 0.35
ONWARDS = 140, 1600, 0.5, 0.3  # steps, games, spread and stride, from tuned weights
HABITS = ("hoarder", "pacifist")


def openings(players: int, others: str = "baseline") -> list[tuple[int, Situation]]:
    """An undealt game for each seat of the policy, under each rule set."""
    found = []
    for rules in RULE_SETS.values():
        start = Record.shuffled(rules, ("",) * players, Random(0)).start()
        for seat in range(players):
            table = encode_table(view_of(start, seat), [()] * players)
            room = np.array([5] * players + [67 - 5 * players])
            styles = np.array([STYLES["hard" if s == seat else others] for s in range(players)])
            found.append(
                (seat, Situation(table, room, np.outer(room, np.ones(17)), styles, first_guess()))
            )
    return found


def share(starts: list[tuple[int, Situation]], weights: Floats, games: int, seed: int) -> float:
    total = 0.0
    for i, (seat, start) in enumerate(starts):
        situation = replace(start, weights=weights)
        shares = situation.play_out([tb.NO_MOVE], samples=games // len(starts), seed=seed + i)
        total += shares[:, 0, seat].mean()
    return total / len(starts)


def first_guess() -> Floats:
    w = np.zeros(policy.WEIGHT_COUNT)
    w[policy.PICK : policy.KING] = 1
    w[[policy.KING, policy.KNIGHT, policy.POTION]] = 1.5, 1, 0.5
    w[[policy.KING + 1, policy.KNIGHT + 1, policy.POTION + 1, policy.NUMBERS]] = 0.5
    w[[policy.KNIGHT + 3, policy.KNIGHT + 10, policy.POTION + 3]] = 1
    w[policy.POWER : policy.POWER + 5] = -1
    return w


def tune(players: int, others: str = "baseline") -> Floats:
    is_first = others == "baseline"
    steps, games, spread, stride = (STEPS, GAMES, SPREAD, 0.15) if is_first else ONWARDS
    random, starts = np.random.default_rng(players), openings(players, others)
    weights = first_guess() if is_first else policy.WEIGHTS[players].copy()
    momentum = np.zeros(policy.WEIGHT_COUNT)
    for step in trange(steps, desc=f"{players} players", mininterval=5):
        slope = np.zeros_like(weights)
        for direction in random.standard_normal((DIRECTIONS, len(weights))):
            seed = int(random.integers(1 << 30))
            up, down = (
                share(starts, weights + s * direction, games, seed) for s in (spread, -spread)
            )
            slope += (up - down) * direction
        momentum = 0.7 * momentum + 0.3 * slope / (slope.std() + 1e-12)
        weights += stride * (1.05 - step / steps) * momentum
    won = share(starts, weights, 400_000, 1)
    print(f"{players} players, against {others}: the policy alone wins {won:.1%}")
    return weights


def by_size(others: str) -> str:
    tuned = (f'"{n}": {json.dumps(tune(n, others).round(3).tolist())}' for n in range(2, 6))
    return "{\n" + ",\n".join(tuned) + "\n}"


if __name__ == "__main__":
    if sys.argv[1:] == ["habits"]:
        with ProcessPoolExecutor(len(HABITS)) as pool:
            parts = map('"{}": {}'.format, HABITS, pool.map(by_size, HABITS))
            policy.HABIT_WEIGHTS_FILE.write_text("{\n" + ",\n".join(parts) + "\n}\n")
    else:
        policy.WEIGHTS_FILE.write_text(by_size("baseline") + "\n")
