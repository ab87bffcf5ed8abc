"""What the API carries beside browsers, what a busy bot costs people, and the arena's programs."""

import asyncio
import gc
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

import aiohttp
import uvloop

from tools.stack import ROOT, Stack

from .crowd import Crowd, Playing, Tables, Tally
from .load import WITHIN_MS, allow_many_files, race
from .report import figure, p95

WAITING, TABLES, BUSY_CONNECTIONS = 1000, 100, 100
_MAKE_BOTS = """
from accounts.models import User
from django.db import transaction
from games.api.services import bots
with transaction.atomic():
    for n in range({count}):
        maker, _ = User.objects.get_or_create(username=f"maker{{n // 5}}")
        print(bots.create(user=maker, name=f"robo{{n}}"))
"""
# Two bots share a table only at a game day, whose rounds would set the pace.
_DEAL = """
import sys
from accounts.models import User
from games.play.services import options, tables
for line in sys.stdin:
    pair = [User.objects.get(username=name) for name in line.split()]
    print(tables.start_game(pair, options.Options(2)).id, flush=True)
"""
_random = Random(0)


class Program:
    def __init__(self, url: str, name: str, token: str, tally: Tally) -> None:
        self.http = aiohttp.ClientSession(url, headers={"Authorization": f"Bearer {token}"})
        self.name, self.tally = name, tally

    async def call(self, path: str, body: object = None) -> Any:
        method = "GET" if body is None else "POST"
        async with self.http.request(method, f"/api/v1/{path}", json=body) as response:
            self.tally.errors[str(response.status)] += response.status != 200
            return await response.json() if response.status == 200 else []

    async def next_turn(self, first_wait: float = 30) -> Any:
        views = await self.call(f"turns?wait={first_wait}")
        while not views:
            views = await self.call("turns?wait=30")
        return views[0]

    async def move(self, view: Any) -> Any:
        eager = [move for move in view["legal"] if not move.startswith("discard")]
        chosen = {"ply": view["ply"], "move": _random.choice(eager or view["legal"])}
        return await self.call(f"games/{view['id']}/moves", chosen)


class Table:
    """Whoever is not to move has a request waiting."""

    def __init__(self, pair: list[Program], crowd: "Programs") -> None:
        self.pair, self.crowd = pair, crowd
        self.waits = [asyncio.create_task(program.next_turn()) for program in pair]

    async def start(self) -> None:
        await self.crowd.deal(self.pair)
        await asyncio.wait(self.waits, return_when=asyncio.FIRST_COMPLETED)
        self.mover = int(self.waits[1].done())
        self.view = self.waits[self.mover].result()

    async def take_turn(self) -> None:
        program, started = self.pair[self.mover], time.perf_counter()
        self.view = await program.move(self.view)
        if not self.view:
            raise TimeoutError  # its clock has moved for it, and the table is given up
        if not self.view["legal"]:
            self.waits[self.mover] = asyncio.create_task(program.next_turn())
            if self.view["phase"] != "over":
                self.mover = 1 - self.mover
                self.view = await self.waits[self.mover]
        self.crowd.tally.delays.append(1000 * (time.perf_counter() - started))
        if self.view["phase"] == "over":
            await self.start()


class Programs(Tables):
    def __init__(self, site: Stack) -> None:
        super().__init__(site)
        self._tokens = site.python(_MAKE_BOTS.format(count=WAITING + 2 * TABLES)).split()

    async def arrive(self) -> None:
        self.all = [
            Program(self.site.url, f"robo{n}", t, self.tally) for n, t in enumerate(self._tokens)
        ]
        self._dealing, pipe = asyncio.Lock(), subprocess.PIPE
        command = [*self.site.command, "shell", "-v0", "-c", _DEAL]
        self._dealer = await asyncio.create_subprocess_exec(
            *command, env=self.site.env, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )
        # Their waits end at different moments, as those of programs started apart would.
        self._waits = [
            asyncio.create_task(p.next_turn(_random.uniform(5, 35))) for p in self.all[:WAITING]
        ]
        self._tables = [Table(self.all[n : n + 2], self) for n in range(WAITING, len(self.all), 2)]
        for table in self._tables:
            await table.start()
        self._idle = [*self._tables]

    def _put_back(self, table: Playing) -> None:
        self._idle.append(table)  # in turn, or a bot's clock would run out

    async def deal(self, pair: list[Program]) -> None:
        assert self._dealer.stdin and self._dealer.stdout
        async with self._dealing:
            self._dealer.stdin.write(f"{pair[0].name} {pair[1].name}\n".encode())
            await self._dealer.stdout.readline()

    async def leave(self) -> None:
        for waiting in [*self._waits, *(one for table in self._tables for one in table.waits)]:
            waiting.cancel()
        for program in self.all:
            await program.http.close()
        await self._dealer.communicate(b"")


def moves() -> None:
    allow_many_files()
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack(Path(folder, "a")) as one,
        Stack(Path(folder, "b")) as other,
    ):
        browsers, programs = Crowd(one.serve(), WAITING), Programs(other.serve())

        async def measure() -> list[float]:
            rates = await race(browsers, programs)
            await browsers.leave()
            await programs.leave()
            return rates

        gc.disable()
        theirs, ours = uvloop.run(measure())
        gc.enable()
    name = f"moves a second within {WITHIN_MS} ms: {ours:.0f} by programs, and {theirs:.0f} by browsers"
    figure(name, ours / theirs, "times", least=2)
    figure(f"errors {dict(+programs.tally.errors) or ''}", programs.tally.errors.total(), most=0)


def busy_bot() -> None:
    """One member's five bots play as fast as they can, and heed no Retry-After."""
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as site:
        people, tally = Crowd(site.serve(), 20), Tally()
        tokens = site.python(_MAKE_BOTS.format(count=5)).split()

        async def flood(program: Program) -> None:
            while True:
                view = await program.call("games", {"bots": 4})
                while view and view["legal"]:
                    view = await program.move(view) or view

        async def measure() -> list[float]:
            await people.arrive()
            programs = [Program(site.url, "", token, tally) for token in tokens]
            floods = asyncio.gather(*(flood(programs[n % 5]) for n in range(BUSY_CONNECTIONS)))
            delays = await people.play(rate=5, seconds=40)
            floods.cancel()
            with suppress(asyncio.CancelledError):
                await floods
            for program in programs:
                await program.http.close()
            await people.leave()
            return delays

        delays = uvloop.run(measure())
    name = f"a person's move beside busy bots, 95th percentile of {len(delays)}"
    figure(name, p95(delays), "ms", most=WITHIN_MS)
    figure("the slowest", max(delays), "ms")
    figure("errors for people", people.tally.errors.total(), most=0)


def arena() -> None:
    games, starter = 3000, f"run:{sys.executable} {ROOT / 'games/bots/starters/bot.py'}"
    command = [
        sys.executable,
        str(ROOT / "manage.py"),
        "arena",
        starter,
        "easy",
        f"--games={games}",
    ]
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    rate = games / (time.perf_counter() - started)
    figure("games a second with the Python starter, start-up included", rate, least=100)
