"""What a family's site costs its machine: an install, a move, and doing nothing."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import requests
from playwright.sync_api import Browser, sync_playwright

from tools import chromium
from tools.clicking import PHONE, is_over, open_page, play_a_move
from tools.stack import Stack, free_port, wait_for
from tools.visitor import play_over_http

from . import rivals
from .memory import footprint
from .population import sign_in
from .report import processor_seconds

ROUNDS, MOVES_A_ROUND = 30, 10
SETTLING_SECONDS, IDLE_SECONDS = 15, 60


@dataclass
class _Meter:
    used: float = 0
    elapsed: float = 0


class _Pair:
    """Two people at one site, in real browsers."""

    def __init__(self, site: Stack, browser: Browser) -> None:
        self.people = sign_in(site, ["ada", "bo"])
        self.pages = [open_page(browser, site.url, PHONE, reduced_motion="reduce") for _ in "ab"]
        for page, person in zip(self.pages, self.people, strict=True):
            cookies = person.session.cookies.items()
            page.context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in cookies])
        self.deal()

    def deal(self) -> None:
        game = self.people[0].make_game(seats=2)
        self.people[1].post(f"{game}join/")
        for page in self.pages:
            page.goto(game)
        time.sleep(1)

    def play(self, moves: int) -> int:
        """Fewer, if the game ends."""
        for made in range(moves):
            if is_over(self.pages[0]):
                return made
            mover = next(page for page in self.pages if play_a_move(page, page.tap))
            ply = mover.get_attribute("#live", "data-ply")
            for page in self.pages:
                page.wait_for_selector(f'#live[data-ply="{ply}"]')
        return moves


def move() -> None:
    """Each site's processes in its own turns, less what they use in the other's."""
    with rivals.serving() as sites, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        pairs = [_Pair(site, browser) for site in sites]
        busy, idle, moves = [_Meter(), _Meter()], [_Meter(), _Meter()], [0, 0]
        for number in range(-3, ROUNDS):  # the first three warm up
            for turn, pair in enumerate(pairs):
                if is_over(pair.pages[0]):
                    pair.deal()
                before, started = [processor_seconds(s.family()) for s in sites], time.monotonic()
                made = pair.play(MOVES_A_ROUND)
                time.sleep(0.2)  # for what a page asks after it has shown the move
                if number < 0:
                    continue
                moves[turn] += made
                for which, site in enumerate(sites):
                    meter = (busy if which == turn else idle)[which]
                    meter.used += processor_seconds(site.family()) - before[which]
                    meter.elapsed += time.monotonic() - started
    theirs, ours = (
        1000 * (playing.used - playing.elapsed * resting.used / resting.elapsed) / count
        for playing, resting, count in zip(busy, idle, moves, strict=True)
    )
    rivals.compare(f"processor time for each of {moves[1]} moves", theirs, ours, "ms", most=0.5)


def idle() -> None:
    with rivals.serving() as sites:
        for site in sites:
            requests.get(site.url, timeout=60).raise_for_status()
        time.sleep(SETTLING_SECONDS)
        before = [processor_seconds(site.family()) for site in sites]
        time.sleep(IDLE_SECONDS)
        theirs, ours = (
            100 * (processor_seconds(site.family()) - used) / IDLE_SECONDS
            for site, used in zip(sites, before, strict=True)
        )
        rivals.compare("idle processor time", theirs, ours, "% of a core", most=0.333)
        theirs, ours = (footprint(site.family()) for site in sites)
        rivals.compare("idle memory", theirs, ours, "MB", most=0.6)
        for site in sites:
            (ada,) = sign_in(site, ["ada"])
            play_over_http(ada.make_game("quick", bots=1, level="hard"), ada)
        time.sleep(SETTLING_SECONDS)
        theirs, ours = (footprint(site.family()) for site in sites)
        rivals.compare("idle memory after hard has played", theirs, ours, "MB", most=0.8)


def install() -> None:
    """The first round fills pip's cache, and does not count."""
    copies = (rivals.copy_the_commit, rivals.copy_the_working_tree)
    rounds = [[_seconds_to_the_first_page(copy) for copy in copies] for _ in range(3)]
    theirs, ours = map(median, zip(*rounds[1:], strict=True))
    rivals.compare("a fresh clone to the first page", theirs, ours, "s", most=0.5)


def _seconds_to_the_first_page(copy: Callable[[Path], None]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        copy(Path(folder))
        port, started = free_port(), time.monotonic()
        with subprocess.Popen(
            rivals.make("run", f"PORT={port}"),
            cwd=folder,
            env=Stack(Path(folder)).env,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as run:
            try:
                url = f"http://127.0.0.1:{port}/"
                wait_for(lambda: requests.get(url, timeout=60).ok, seconds=600, what="a page")
                return time.monotonic() - started
            finally:
                os.killpg(run.pid, signal.SIGINT)
