"""`python -m benchmarks [NAME…]`. docs/performance.md says how each figure is measured."""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tools import servers

from . import (
    api,
    bots,
    circle,
    coach,
    costs,
    days,
    growth,
    load,
    queries,
    report,
    single_game,
    small,
    throughput,
)
from .drill import drill


def full_drill() -> None:
    with tempfile.TemporaryDirectory() as folder, servers.running() as running:
        problems = drill(Path(folder), *running, games=50)
    report.figure(f"problems after the drill with 50 games {problems or ''}", len(problems), most=0)


USUAL: dict[str, Callable[[], None]] = {
    "move": costs.move,
    "idle": costs.idle,
    "install": costs.install,
    "small": small.run,
    "engine": bots.engine_speed,
    "thinking": bots.thinking_time,
    "game": single_game.run,
    "frames": single_game.frames,
    "shows": single_game.shows,
    "days": days.run,
    "queries": queries.run,
    "sweep": growth.sweep,
    "pages": growth.pages,
    "batches": growth.batches,
    "sweep-postgres": partial(growth.sweep, postgres=True),
    "pages-postgres": partial(growth.pages, postgres=True),
    "batches-postgres": partial(growth.batches, postgres=True),
    "circle": circle.run,
    "embedded": load.embedded,
    "load": load.public,
    "api": api.moves,
    "busy-bot": api.busy_bot,
    "arena": api.arena,
    "throughput": throughput.run,
}
ALL = USUAL | {
    "strength": bots.strength,
    "house": bots.house_rules,
    "habits": bots.other_habits,
    "path": bots.path,
    "puzzles": bots.best_puzzles,
    "calibration": bots.calibration,
    "margin": bots.review_margin,
    "coach": coach.run,
    "drill": full_drill,
}

if unknown := set(sys.argv[1:]) - ALL.keys():
    sys.exit(f"No benchmark is called {unknown.pop()}. Choose from: {', '.join(ALL)}.")
for name in sys.argv[1:] or USUAL:
    print(name, flush=True)
    ALL[name]()
print(f"{len(report.missed)} targets missed.")
