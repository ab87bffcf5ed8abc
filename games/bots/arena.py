"""Plays bots against each other. Game n depends only on the seed and n."""

import json
import math
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

from games.engine import Event, Move, Record, Rules, State, describe, play, view_of
from games.engine.cards import Cards
from games.engine.record import shuffled

from . import BOTS, READS_HISTORY
from .habits import HABITS

MOVE_LIMIT = 1000
PEEKER = "peeker"  # `hard`, shown every hand
ENTRANTS = (*BOTS, *HABITS, PEEKER)


class Batch(NamedTuple):
    games: int
    wins: list[float]  # by entrant; a shared win is split
    records: list[str]


def play_game(names: Sequence[str], rules: Rules, random: Random) -> tuple[Record, tuple[int, ...]]:
    """One whole game between the named bots, in seat order: its record and its winners."""
    record = Record.shuffled(rules, tuple(names), random)
    bots = [None if name == PEEKER else (BOTS | HABITS)[name] for name in names]
    keep_history = not READS_HISTORY.isdisjoint(names)
    history: list[Event] = []

    def reshuffle(discards: Cards) -> Cards:
        record.reshuffles.append(shuffled(discards, random))
        return record.reshuffles[-1]

    state = record.start()
    for _ in range(MOVE_LIMIT):
        seat = state.to_move
        if seat is None:
            break
        bot = bots[seat]
        move = bot(view_of(state, seat), history, random) if bot else _peek(state, random)
        before, state = state, play(state, move, reshuffle)
        record.moves.append(move)
        if keep_history:
            history.append(describe(before, move, state))
    return record, state.winners


def _peek(state: State, random: Random) -> Move:
    from .hard.search import choose_peeking

    return choose_peeking(state, random)


def tournament(
    names: Sequence[str], *, rules: Rules, games: int, seed: int, jobs: int, keep_records: bool
) -> Iterator[Batch]:
    size = 200 if {*READS_HISTORY, PEEKER}.isdisjoint(names) else 10
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    run = partial(_play_batch, names, rules, seed, keep_records)
    if jobs == 1 or games <= size:
        yield from map(run, batches)
        return
    pool = ProcessPoolExecutor(jobs)
    try:
        yield from pool.map(run, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _play_batch(
    names: Sequence[str], rules: Rules, seed: int, keep_records: bool, numbers: range
) -> Batch:
    batch = Batch(len(numbers), [0.0] * len(names), [])
    for number in numbers:
        shift = number % len(names)
        seated = [*names[shift:], *names[:shift]]
        record, winners = play_game(seated, rules, Random(f"{seed}:{number}"))
        for seat in winners:
            batch.wins[(seat + shift) % len(names)] += 1 / len(winners)
        if keep_records:
            batch.records.append(json.dumps(record.to_json()))
    return batch


def wilson_interval(wins: float, games: int, z: float = 1.96) -> tuple[float, float]:
    centre = (wins + z * z / 2) / (games + z * z)
    margin = z * math.sqrt(max(0, wins * (games - wins)) / games + z * z / 4) / (games + z * z)
    return max(0, centre - margin), min(1, centre + margin)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
