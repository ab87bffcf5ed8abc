"""How strong the bots are, and how well the review's chances are calibrated."""

import re
import subprocess
import sys
import time
from collections import defaultdict
from random import Random
from statistics import mean, median

from games.badges.path import STEPS
from games.bots import BOTS
from games.bots.arena import PEEKER, play_game
from games.bots.habits import HABITS
from games.engine import GUIDE, RULE_SETS, Rules, view_of
from games.engine.rules import FIRST_OPTIONS, OPTIONS
from games.puzzles import answers, finding
from tools.stack import ROOT

from .report import figure, p95

SEED = 20261225  # never used for tuning, which used seeds 1 and 2
ONE_OPTION = [
    (name, value)
    for name, values in OPTIONS.items()
    for value in values[1:]
    if name not in FIRST_OPTIONS
]


def arena(*arguments: object) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, str(ROOT / "manage.py"), "arena", *map(str, arguments)]
    return subprocess.run(
        [*command, "--seed", str(SEED)], capture_output=True, text=True, check=True
    )


def engine_speed() -> None:
    for players in (2, 4):
        started = time.perf_counter()
        arena(*["baseline"] * players, "--games", 20_000, "--jobs", 1)
        rate = 20_000 / (time.perf_counter() - started)
        figure(f"baseline games a second, {players} players, start-up included", rate, least=1500)


def thinking_time() -> None:
    from games.bots.hard.warm_up import warm_up

    warm_up()
    for rules in (GUIDE, *(Rules(**{name: value}) for name, value in ONE_OPTION)):
        _time_thinking(rules)


def _time_thinking(rules: Rules) -> None:
    from games.bots.hard.review import review

    decisions, reviews = [], []
    for number in range(24 if rules == GUIDE else 8):
        names = ["baseline"] * (2 + number % 4)
        record, _ = play_game(names, rules, Random(f"{SEED}:{number}"))
        steps = list(record.steps())
        for ply, (before, event, _) in enumerate(steps):
            history, started = [step.event for step in steps[:ply]], time.perf_counter()
            BOTS["hard"](view_of(before, event.seat), history, Random(ply))
            decisions.append(1000 * (time.perf_counter() - started))
        if number < (8 if rules == GUIDE else 3):
            started = time.perf_counter()
            review(record, names, lambda share: None)
            reviews.append(time.perf_counter() - started)
    played = " ".join(rules[2:])
    name = f"{played}: hard's decision, 95th percentile of {len(decisions)}"
    figure(name, p95(decisions), "ms", most=100)
    figure(f"{played}: review, median of {len(reviews)} games", median(reviews), "s", most=10)


def strength() -> None:
    runs = [
        ("hard", 4, "guide", 4000, 38),
        ("hard", 2, "guide", 10_000, 52),
        ("easy", 2, "guide", 10_000, 28),
    ]
    runs += [("hard", size, "guide", 1000, 100 // size + 5) for size in (3, 5)]
    runs += [("hard", size, "publisher", 1000, 100 // size + 2) for size in (2, 3, 4, 5)]
    for bot, size, rules, games, least in runs:
        name = f"{bot}, {size} players, {rules}"
        _report(name, [bot, *["baseline"] * (size - 1), "--rules", rules], games, least)


def house_rules() -> None:
    for name, value in ONE_OPTION:
        option = "--" + name.replace("_", "-")
        _report(f"hard, 4 players, {value}", ["hard", *["baseline"] * 3, option, value], 1000, 38)


def other_habits() -> None:
    tables = {name: [name] * 3 for name in HABITS} | {"one of each": list(HABITS)}
    for name, others in tables.items():
        usual = _report(f"baseline against {name}", ["baseline", *others], 20_000)
        hard = _report(f"hard against {name}", ["hard", *others], 1000)
        figure(f"hard's lead against {name}", hard - usual, "points", least=10)
    _report("a bot that sees every hand, against baseline", [PEEKER, *["baseline"] * 3], 1000)


def _report(
    name: str,
    arguments: list[str],
    games: int,
    least: float | None = None,
    most: float | None = None,
) -> float:
    """Returns the first entrant's share."""
    line = arena(*arguments, "--games", games).stdout.splitlines()[1]
    share, _, low, high = map(float, re.findall(r"([\d.]+)%", line))
    figure(f"{name}, {games} games ({low} to {high})", share, "%", least=least, most=most)
    return share


def path() -> None:
    before = 100.0
    for step in STEPS:
        games = {0: 20_000, 1: 3000}.get(step.bots.count("hard"), 1500)
        name = f"baseline at step {step.number}"
        before = _report(name, ["baseline", *step.bots], games, most=before)


def calibration() -> None:
    from games.bots.hard.review import chances

    tenths = defaultdict(list)
    for number in range(2000):
        random = Random(f"{SEED}:chances:{number}")
        names = random.choices(list(BOTS), weights=(2, 5, 1), k=2 + number % 4)
        record, winners = play_game(names, random.choice(list(RULE_SETS.values())), random)
        # The same chance for every position. A fixed number a game would favour short games,
        # and those are the ones that the leader won.
        for step in (step for step in record.steps() if random.random() < 0.2):
            for seat, chance in enumerate(chances(step.before, names, number)):
                tenths[min(9, int(10 * chance))].append((chance, (seat in winners) / len(winners)))
    for tenth, pairs in sorted(tenths.items()):
        said, won = (100 * mean(values) for values in zip(*pairs, strict=True))
        name = f"tenth {tenth + 1}: said {said:.1f}%, won {won:.1f}%, {len(pairs)} predictions"
        figure(name, abs(said - won), "pts", most=5)


def review_margin() -> None:
    """`baseline` against itself has no skill to show, so its margin should cover what it gains."""
    from games.bots.hard.review import review

    covered = []
    for number in range(200):
        names = ["baseline"] * (2 + number % 4)
        record, _ = play_game(names, GUIDE, Random(f"{SEED}:margin:{number}"))
        shares = review(record, names, lambda share: None)["shares"]
        covered += [abs(share["choices"]) <= share["margin"] for share in shares]
    figure(
        f"seats within the review's margin, of {len(covered)}", 100 * mean(covered), "%", least=92
    )


def best_puzzles() -> None:
    held, count = 0, 200
    for number in range(count):
        puzzle = finding.find("best", Random(f"{SEED}:best:{number}"))
        state, history = puzzle.record.replay()
        fresh = Random(f"{SEED}:again:{number}")
        view = view_of(state, state.to_move)
        held += answers.clearly_best(view, history, fresh, answers.SAMPLES[-1]) == puzzle.answers
    figure(
        f"best puzzles that hold on fresh samples, of {count}", 100 * held / count, "%", least=95
    )
