"""Simulated browsers that finish whole games. Each does what live.js does, with any release.

Load tools time one user's requests, and our figure spans two users, so none fitted.
"""

import asyncio
import time
import zlib
from abc import ABC, abstractmethod
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

import aiohttp

from tools.stack import Stack
from tools.visitor import Page

from .population import CSRF, sign_in_many

_AT_ONCE = 6  # while the tables are laid
_random = Random(0)


@dataclass
class Tally:
    delays: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    acknowledged: dict[str, int] = field(default_factory=dict)  # moves, by game
    is_restarting: bool = False

    def fault(self, name: str) -> None:
        self.errors[name] += not self.is_restarting


class Browser:
    def __init__(self, url: str, cookies: str, tally: Tally) -> None:
        headers = {"Cookie": cookies, "X-CSRFToken": CSRF}
        self.http, self.sockets = (  # a browser never upgrades a used connection
            aiohttp.ClientSession(url, headers=headers, cookie_jar=aiohttp.DummyCookieJar())
            for _ in "ab"
        )
        self.tally, self.changed, self.busy = tally, asyncio.Event(), asyncio.Lock()
        self.is_current = False

    async def send(self, path: str, data: dict[str, object] | None = None) -> tuple[str, str]:
        """Returns where it leads, and the page. A person tries again while the site is away."""
        while True:
            try:
                method = "GET" if data is None else "POST"
                async with self.http.request(method, path, data=data, allow_redirects=False) as got:
                    got.raise_for_status()
                    return got.headers.get("Location", ""), await got.text()
            except aiohttp.ClientError as error:
                self.tally.fault(type(error).__name__)
                await asyncio.sleep(2)

    async def open(self, game: str) -> None:
        self.game, self.version = game, -1
        page = Page((await self.send(game))[1])
        self._show(page)
        self.listening = asyncio.create_task(self._keep_listening(page.socket_query))

    async def close(self) -> None:
        self.is_current = False
        self.listening.cancel()
        await asyncio.wait([self.listening])

    async def move(self) -> None:
        data = {"ply": (ply := self.ply), "move": self.next_move}
        async with self.busy:
            while not await self._ask("POST", f"{self.game}move/", data):
                await asyncio.sleep(2)
        self.tally.acknowledged[self.game] = ply + 1

    async def has_seen(self, ply: int) -> None:
        while self.ply < ply:
            self.changed.clear()
            await self.changed.wait()

    async def _keep_listening(self, query: str) -> None:
        failures = 0
        while True:
            with suppress(aiohttp.ClientError, TimeoutError):
                async with self.sockets.ws_connect(f"/live/?{query}&versions=1&push=en") as socket:
                    async for message in socket:
                        failures = 0
                        await self._hear(message.data)
            self.is_current = False
            self.tally.fault("socket closed")
            if (failures := failures + 1) > 2:
                await self._fetch()
            await asyncio.sleep(min(4, 0.4 * 2**failures) * (0.5 + _random.random()))

    async def _hear(self, news: str | bytes) -> None:
        if isinstance(news, bytes):
            self._show(Page(zlib.decompress(news).decode()))
        elif news != "alive":
            async with self.busy:
                is_known = news.isdigit() and int(news) <= self.version
                while not (is_known or await self._fetch()):
                    await asyncio.sleep(2)
        self.is_current = True

    async def _fetch(self) -> bool:
        return await self._ask("GET", f"{self.game}?version={self.version}")

    async def _ask(self, method: str, path: str, data: object = None) -> bool:
        try:
            async with self.http.request(
                method, path, data=data, headers={"HX-Request": "true"}
            ) as response:
                if response.status == 200:
                    self._show(Page(await response.text()))
                elif response.status != 204:
                    self.tally.errors[str(response.status)] += 1
                return response.status < 500
        except aiohttp.ClientError as error:
            self.tally.fault(type(error).__name__)
            return False

    def _show(self, page: Page) -> None:
        if page.version > self.version:
            self.version, self.ply, self.is_over = page.version, page.ply, page.is_over
            self.next_move = page.eager_move(_random) if page.moves else ""
            self.changed.set()


class Table:
    def __init__(self, pair: list[Browser], tally: Tally) -> None:
        self.pair, self.tally = pair, tally

    async def start(self) -> None:
        game, _ = await self.pair[0].send("/games/new/", {"seats": 2, "rated": "on", "pace": "1d"})
        await self.pair[1].send(f"{game}join/", {})
        for browser in self.pair:
            await browser.open(game)

    async def take_turn(self) -> None:
        mover, opponent = self.pair if self.pair[0].next_move else self.pair[::-1]
        ply, started = mover.ply, time.perf_counter()
        moving = asyncio.create_task(mover.move())
        await opponent.has_seen(ply + 1)
        self.tally.delays.append(1000 * (time.perf_counter() - started))
        await moving
        if mover.is_over:
            for browser in self.pair:
                await browser.close()
            await self.start()


class Playing(Protocol):
    async def take_turn(self) -> None: ...


class Tables(ABC):
    """Many tables at one site, whose players move when told to."""

    def __init__(self, site: Stack) -> None:
        self.site, self.tally = site, Tally()
        self._idle: list[Playing] = []

    @abstractmethod
    async def arrive(self) -> None: ...

    async def play(self, *, rate: float, seconds: float) -> list[float]:
        """Moves come at random, whether or not earlier ones are done. Returns their delays."""
        self.tally.delays, running, started = [], [], time.perf_counter()
        for moment in sorted(_random.uniform(0, seconds) for _ in range(round(rate * seconds))):
            await asyncio.sleep(started + moment - time.perf_counter())
            if self._idle:
                running.append(asyncio.create_task(self._turn(self._idle.pop(0))))
        await asyncio.gather(*running)
        return self.tally.delays

    async def _turn(self, table: Playing) -> None:
        try:
            async with asyncio.timeout(120):
                await table.take_turn()
        except TimeoutError:
            self.tally.errors["a move never arrived"] += 1
            return
        self._put_back(table)

    def _put_back(self, table: Playing) -> None:
        # Mostly a few dozen tables play at a time, so that games finish.
        soon = _random.randrange(min(len(self._idle), 30) + 1)
        self._idle.insert(soon if _random.random() < 0.98 else len(self._idle), table)


class Crowd(Tables):
    def __init__(self, site: Stack, size: int) -> None:
        super().__init__(site)
        self._cookies = [one.cookie_header for one in sign_in_many(site, size)]

    async def arrive(self) -> None:
        self.browsers = [Browser(self.site.url, held, self.tally) for held in self._cookies]
        pairs = range(0, len(self.browsers), 2)
        tables = [Table(self.browsers[n : n + 2], self.tally) for n in pairs]
        self._idle, unlaid = [*tables], iter(tables)

        async def lay() -> None:
            for table in unlaid:
                await table.start()

        await asyncio.gather(*(lay() for _ in range(_AT_ONCE)))
        await self.until_all_are_current()

    async def until_all_are_current(self) -> None:
        async with asyncio.timeout(300):
            while not all(browser.is_current for browser in self.browsers):
                await asyncio.sleep(0.25)

    async def leave(self) -> None:
        await asyncio.gather(*(browser.close() for browser in self.browsers))
        for browser in self.browsers:
            await browser.http.close()
            await browser.sockets.close()
