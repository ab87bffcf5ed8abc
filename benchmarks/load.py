"""Simulated browsers that finish whole games. Each does what live.js does: holds a socket, and
fetches the table when told. Load tools time one user's requests, and this figure spans two users.
"""

import asyncio
import resource
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import aiohttp
import psutil
import uvloop

from tools import servers
from tools.stack import Stack
from tools.visitor import Page

from .population import CSRF, sign_in_many
from .report import figure, memory, p95


@dataclass
class Tally:
    delays: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    moves: int = 0
    games: int = 0


class Browser:
    def __init__(self, url: str, session_id: str, tally: Tally) -> None:
        headers = {"Cookie": f"sessionid={session_id}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        self.http = aiohttp.ClientSession(url, headers=headers, cookie_jar=aiohttp.DummyCookieJar())
        self.sockets = aiohttp.ClientSession(url)  # a browser never upgrades a used connection
        self.tally, self.changed, self.busy = tally, asyncio.Condition(), asyncio.Lock()

    async def post(self, path: str, **data: object) -> str:
        async with self.http.post(path, data=data, allow_redirects=False) as response:
            assert response.status == 302, response.status
            return response.headers["Location"]

    async def open(self, game: str) -> None:
        async with self.http.get(game) as response:
            self.game, self.page = game, Page(await response.text())
        self.socket = await self.sockets.ws_connect("/live/?" + self.page.socket_query)
        self.listening = asyncio.create_task(self._listen())

    async def close(self) -> None:
        self.listening.cancel()
        await self.socket.close()

    async def move(self, move: str) -> None:
        async with self.busy:
            await self._ask("POST", f"{self.game}move/", {"ply": self.page.ply, "move": move})

    async def has_seen(self, ply: int) -> None:
        async with asyncio.timeout(60), self.changed:
            await self.changed.wait_for(lambda: self.page.ply >= ply)

    async def _listen(self) -> None:
        async for signal in self.socket:
            async with self.busy:
                is_news = signal.data.isdigit() and int(signal.data) > self.page.version
                if is_news or signal.data == "changed":
                    await self._ask("GET", f"{self.game}?version={self.page.version}")
        self.tally.errors["socket closed"] += 1

    async def _ask(self, method: str, path: str, data: object = None) -> None:
        async with self.http.request(
            method, path, data=data, headers={"HX-Request": "true"}
        ) as response:
            if response.status not in (200, 204):
                self.tally.errors[str(response.status)] += 1
            elif (
                response.status == 200
                and (page := Page(await response.text())).version > self.page.version
            ):
                async with self.changed:
                    self.page = page
                    self.changed.notify_all()


class Table:
    def __init__(self, pair: list[Browser], tally: Tally) -> None:
        self.pair, self.tally = pair, tally

    async def start(self) -> None:
        game = await self.pair[0].post("/games/new/", seats=2, rated="on", pace="1d")
        await self.pair[1].post(f"{game}join/")
        for browser in self.pair:
            await browser.open(game)

    async def take_turn(self, random: Random) -> None:
        mover, opponent = self.pair if self.pair[0].page.moves else self.pair[::-1]
        ply, started = mover.page.ply, time.perf_counter()
        moving = asyncio.create_task(mover.move(mover.page.eager_move(random)))
        await opponent.has_seen(ply + 1)
        self.tally.delays.append(1000 * (time.perf_counter() - started))
        await moving
        self.tally.moves += 1
        if mover.page.is_over:
            self.tally.games += 1
            for browser in self.pair:
                await browser.close()
            await self.start()


async def _drive(tables: list[Table], tally: Tally, *, rate: float, seconds: float) -> float:
    """Moves arrive at random at `rate`, whether or not earlier ones are done. Returns the real rate."""
    random, idle, running = Random(0), list(tables), set()

    async def turn(table: Table) -> None:
        try:
            await table.take_turn(random)
            idle.insert(
                random.randrange(min(len(idle), 30) + 1) if random.random() < 0.98 else len(idle),
                table,
            )
        except (TimeoutError, AssertionError, IndexError, aiohttp.ClientError) as error:
            tally.errors[type(error).__name__] += 1

    tally.delays, tally.moves, tally.games = [], 0, 0
    started = time.perf_counter()
    for moment in sorted(random.uniform(0, seconds) for _ in range(int(rate * seconds))):
        await asyncio.sleep(started + moment - time.perf_counter())
        if idle:
            running.add(asyncio.create_task(turn(idle.pop(0))))
    await asyncio.gather(*running)
    return tally.moves / (time.perf_counter() - started)


async def _measure(
    site: Stack,
    others: list[psutil.Process],
    browsers: int,
    rates: list[int],
    within_ms: int | None,
) -> None:
    tally = Tally()
    crowd = [
        Browser(site.url, v.session.cookies["sessionid"], tally)
        for v in sign_in_many(site, browsers)
    ]
    tables = [Table(crowd[n : n + 2], tally) for n in range(0, browsers, 2)]
    for table in tables:
        await table.start()
    for rate in rates:
        first = rate == rates[0]
        reached = await _drive(tables, tally, rate=rate, seconds=60 if first else 12)
        name = f"{browsers} browsers, {reached:.1f} moves a second, {tally.games} games finished: 95th percentile"
        figure(name, p95(tally.delays), "ms", most=within_ms if first else None)
        if first:
            figure(f"errors {dict(tally.errors) or ''}", tally.errors.total(), most=0)
            everything = site.family() + [
                p for parent in others for p in (parent, *parent.children(True))
            ]
            figure(
                "the whole stack, shared pages counted once",
                memory(everything, "pss"),
                "MB",
                most=1500,
            )
        if p95(tally.delays) > 1000:
            break
    for browser in crowd:
        await browser.close()
        await browser.http.close()
        await browser.sockets.close()
    figure(
        '"database is locked" in the log', site.log.read_text().count("database is locked"), most=0
    )


def _allow_many_sockets() -> None:
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )


def embedded() -> None:
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as site:
        uvloop.run(_measure(site.serve(), [], 100, [30], None))


def public() -> None:
    _allow_many_sockets()
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.running() as (postgres, broker),
        Stack(Path(folder), servers.addresses(postgres, broker)) as site,
    ):
        pids = (
            int((postgres.data / "postmaster.pid").read_text().split()[0]),
            broker.process.pid,
        )
        uvloop.run(
            _measure(site.serve(), list(map(psutil.Process, pids)), 1000, [30, 45, 60, 75], 250)
        )
