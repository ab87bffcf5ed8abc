"""A family's first day on a cheap server: one core, and what 512 MB leaves for the site."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from tools.stack import Stack, wait_for
from tools.visitor import Visitor, play_over_http

from . import rivals
from .memory import unreclaimable
from .report import figure

# Debian 12 and Caddy leave a little more than this of a 512 MB server.
ROOM_MB = 370


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        rivals.copy_the_working_tree(folder / "clone")  # so the hard bot is not compiled yet
        core = str(min(os.sched_getaffinity(0)))
        command = ["taskset", "--cpu-list", core, sys.executable, str(folder / "clone/manage.py")]
        with Stack(folder, {"SQ_BACKUPS": "daily"}, command) as site:
            _first_day(site)
        figure("errors in the log", site.log.read_text().count('"level": "error"'), most=0)


def _first_day(site: Stack) -> None:
    with _step(site, "the first start"):
        site.serve()
    with _step(site, "a game of four, while the hard bot is compiled"):
        family = [Visitor(site.url).sign_up(name) for name in ("ada", "bo", "cy", "di")]
        _play_together(family)
    with _step(site, "a game against the hard bot"):
        _play_hard(family[0])
    site.stop()
    with _step(site, "a start with a backup, beside hard, a review and a game"):
        site.serve()
        game = _play_hard(family[0])
        family[0].post(f"{game}review/")
        _play_together(family)
        wait_for(lambda: "Luck" in family[0].get(f"{game}review/").text, what="the review")
        wait_for(lambda: list(site.folder.glob("data/backups/*")), seconds=300, what="the backup")


def _play_together(family: list[Visitor]) -> None:
    game = family[0].make_game(seats=len(family))
    for player in family[1:]:
        player.post(f"{game}join/")
    play_over_http(game, *family)


def _play_hard(player: Visitor) -> str:
    game = player.make_game("quick", bots=2, level="hard")
    play_over_http(game, player)
    return game


@contextmanager
def _step(site: Stack, name: str) -> Iterator[None]:
    peak, is_over, started = 0.0, Event(), time.monotonic()

    def watch() -> None:
        nonlocal peak
        while not is_over.wait(0.1):
            peak = max(peak, unreclaimable(site.family()))

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        is_over.set()
    figure(f"{name}: {time.monotonic() - started:.0f} s; peak memory", peak, "MB", most=ROOM_MB)
