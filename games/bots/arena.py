"""Plays bots against each other. Game n depends only on the seed and n."""

import json
import math
import os
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple

from games.engine import Event, GameError, Move, Record, Rules, State, describe, play, view_of
from games.engine.cards import Cards
from games.engine.parsing import MAX_NAME_LENGTH
from games.engine.record import shuffled

from . import BOTS, READS_HISTORY
from .habits import HABITS
from .outside.program import SECONDS_A_MOVE, Program, running
from .protocol import Entrant, view_json

MOVE_LIMIT = 1000
PEEKER = "peeker"  # `hard`, shown every hand
ENTRANTS = (*BOTS, *HABITS, PEEKER)
RUN = "run:"  # and then the command of someone's own program


class Batch(NamedTuple):
    games: int
    wins: list[float]  # by entrant; a shared win is split
    records: list[str]


def play_game(
    names: Sequence[str],
    rules: Rules,
    random: Random,
    programs: Mapping[int, Program] | None = None,
    game_id: str = "",
) -> tuple[Record, tuple[int, ...]]:
    """One whole game between the named bots, in seat order: its record and its winners.
    `programs` play the seats that they are listed under."""
    record, programs = Record.shuffled(rules, tuple(names), random), programs or {}
    bots = [(BOTS | HABITS).get(name) for name in names]
    keep_history = programs or not READS_HISTORY.isdisjoint(names)
    history: list[Event] = []

    def line_for(seat: int) -> dict[str, Any]:
        return view_json(game_id, view_of(state, seat), history, [*map(Entrant, names)])

    def reshuffle(discards: Cards) -> Cards:
        record.reshuffles.append(shuffled(discards, random))
        return record.reshuffles[-1]

    state = record.start()
    for _ in range(MOVE_LIMIT):
        seat = state.to_move
        if seat is None:
            break
        if bot := bots[seat]:
            move = bot(view_of(state, seat), history, random)
        else:
            move = (
                _ask(programs[seat], line_for(seat)) if seat in programs else _peek(state, random)
            )
        before, state = state, play(state, move, reshuffle)
        record.moves.append(move)
        if keep_history:
            history.append(describe(before, move, state))
    for seat, program in programs.items():
        program.tell(line_for(seat) | {"phase": "over", "to_move": None, "legal": []})
    return record, state.winners


def _ask(program: Program, line: dict[str, Any]) -> Move:
    answer = program.ask(line)
    with suppress(GameError):
        if str(move := Move.parse(answer)) in line["legal"]:
            return move
    raise program.illegal(answer)


def _peek(state: State, random: Random) -> Move:
    from .hard.search import choose_peeking

    return choose_peeking(state, random)


def tournament(
    names: Sequence[str],
    *,
    rules: Rules,
    games: int,
    seed: int,
    jobs: int,
    keep_records: bool,
    seconds: float = SECONDS_A_MOVE,
) -> Generator[Batch, None, None]:
    """A program is started once and gets its games in order, so it can learn, or be seeded."""
    commands = {n: name.removeprefix(RUN) for n, name in enumerate(names) if name.startswith(RUN)}
    size = 1 if commands else 200 if {*READS_HISTORY, PEEKER}.isdisjoint(names) else 10
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    run = partial(_play_batch, names, rules, seed, keep_records)
    if commands or jobs == 1 or games <= size:
        with ExitStack() as stack:
            programs = {n: stack.enter_context(running(c, seconds)) for n, c in commands.items()}
            yield from map(partial(run, programs), batches)
        return
    pool = ProcessPoolExecutor(jobs)
    try:
        yield from pool.map(partial(run, {}), batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _play_batch(
    names: Sequence[str],
    rules: Rules,
    seed: int,
    keep_records: bool,
    programs: Mapping[int, Program],
    numbers: range,
) -> Batch:
    batch = Batch(len(numbers), [0.0] * len(names), [])
    for number in numbers:
        shift = number % len(names)
        seated = [
            " ".join(name.split())[:MAX_NAME_LENGTH] for name in (*names[shift:], *names[:shift])
        ]
        by_seat = {(n - shift) % len(names): program for n, program in programs.items()}
        game_id = f"{seed}:{number}"
        record, winners = play_game(seated, rules, Random(game_id), by_seat, game_id)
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
