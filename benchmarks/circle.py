"""What a full circle's sign-in, and its ending, cost two people in an unrelated game."""

import asyncio
import html
import re
import sqlite3
import tempfile
import time
from collections.abc import Awaitable
from contextlib import AsyncExitStack, closing, suppress
from functools import partial
from pathlib import Path
from random import Random

import aiohttp
import uvloop

from tools.stack import Stack, wait_for
from tools.visitor import Page

from .crowd import Crowd
from .population import sign_in
from .report import figure, p95

CHILDREN = 198
SIGN_INS_A_SECOND = CHILDREN / 300  # all within five minutes, at random moments
WITHIN_MS = 200
PAUSE_SECONDS = 0.5  # at most, between the moves of the unrelated game
_FILL = """
from accounts.models import User
from games.circles.services import children, joining
keeper = User.objects.get(username="keeper")
circle = joining.create(user=keeper, name="School", picture="moon")
added = children.add(circle_id=circle.id, user=keeper, names=[f"Child {{n}}" for n in range({count})])
print(circle.id, *(child.card for child in added))
"""


class Tablet:
    """A browser on one of a circle's pages. It does what live.js and circle.js do."""

    def __init__(self, url: str, cookies: dict[str, str]) -> None:
        jar = aiohttp.CookieJar(unsafe=True)
        self.http, self._sockets = (  # a browser never upgrades a used connection
            aiohttp.ClientSession(url, cookie_jar=jar, raise_for_status=True) for _ in "ab"
        )
        jar.update_cookies(cookies)
        self.fetches, self._is_stale = 0, asyncio.Event()
        self._open: asyncio.Task[None] | None = None

    async def post(self, path: str, **fields: str) -> str:
        """Returns the page that it leads to."""
        token = next(cookie.value for cookie in self.http.cookie_jar if cookie.key == "csrftoken")
        async with self.http.post(path, data=fields | {"csrfmiddlewaretoken": token}) as answer:
            return await answer.text()

    async def get(self, path: str) -> str:
        async with self.http.get(path) as answer:
            return await answer.text()

    def show(self, page: str) -> None:
        self._open = asyncio.create_task(self._keep_open(page))

    async def leave(self) -> None:
        """Raises whatever went wrong on the page."""
        page, self._open = self._open, None
        if page:
            page.cancel()
            with suppress(asyncio.CancelledError):
                await page

    async def close(self) -> None:
        try:
            await self.leave()
        finally:
            await self.http.close()
            await self._sockets.close()

    async def _keep_open(self, page: str) -> None:
        path = html.unescape(page.split('data-query="')[1].split('data-url="')[1].split('"')[0])
        reader = html.unescape(page.split('data-reader="')[1].split('"')[0])
        headers = {"HX-Request": "true", "X-Reader": reader}
        async with asyncio.TaskGroup() as group:
            chores = [group.create_task(self._listen(Page(page).socket_query))]
            if every := re.search(r'data-every="(\d+)"', page):
                chores.append(group.create_task(self._look_again(int(every[1]))))
            elsewhere = await self._fetch_when_stale(path, headers)
            for chore in chores:
                chore.cancel()
        await self.get(elsewhere)

    async def _listen(self, query: str) -> None:
        while True:
            async with self._sockets.ws_connect(f"/live/?{query}") as socket:
                async for message in socket:
                    if message.data != "alive":
                        self._is_stale.set()
            self._is_stale.set()  # the page asks why it was hung up on
            await asyncio.sleep(2)

    async def _look_again(self, seconds: int) -> None:
        while True:
            await asyncio.sleep(seconds)
            self._is_stale.set()

    async def _fetch_when_stale(self, path: str, headers: dict[str, str]) -> str:
        """One fetch at a time, until the site sends the page elsewhere. Returns where."""
        while True:
            await self._is_stale.wait()
            self._is_stale.clear()
            self.fetches += 1
            async with self.http.get(path, headers=headers) as answer:
                await answer.read()
                if elsewhere := answer.headers.get("HX-Redirect"):
                    return elsewhere


def run() -> None:
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as site:
        (keeper,) = sign_in(site.serve(), ["keeper"])
        circle_id, *cards = site.python(_FILL.format(count=CHILDREN)).split()
        cookies = keeper.session.cookies.get_dict()
        uvloop.run(_measure(Crowd(site, 2), f"/circles/{circle_id}/", cards, cookies))


async def _measure(pair: Crowd, circle: str, cards: list[str], cookies: dict[str, str]) -> None:
    keeper = Tablet(pair.site.url, cookies)
    tablets = [Tablet(pair.site.url, {}) for _ in cards]

    async def arrive(tablet: Tablet, card: str, after: float) -> None:
        await asyncio.sleep(after)
        await tablet.get(f"/card/{card}/")
        tablet.show(await tablet.post(f"/card/{card}/"))

    async def sign_everyone_in() -> None:
        random, seconds = Random(0), len(cards) / SIGN_INS_A_SECOND
        moments = [random.uniform(0, seconds) for _ in cards]
        await asyncio.gather(*map(arrive, tablets, cards, moments))
        await asyncio.sleep(5)  # for what the last one sets off

    async def end() -> None:
        await keeper.leave()
        started = time.perf_counter()
        await keeper.post(f"{circle}keep/end/", with_children="on")
        figure("the request that ends the circle", 1000 * (time.perf_counter() - started), "ms")
        await asyncio.to_thread(wait_for, partial(_are_all_erased, pair.site), seconds=600)
        figure("until its children are erased", time.perf_counter() - started, "s")

    async with AsyncExitStack() as afterwards:
        for tablet in (keeper, *tablets):
            afterwards.push_async_callback(tablet.close)
        await pair.arrive()
        afterwards.push_async_callback(pair.leave)
        await _play_during("the circle is at rest", asyncio.sleep(10), pair)
        keeper.show(await keeper.post(f"{circle}children/sign-in/"))
        await _play_during(f"{len(cards)} children sign in", sign_everyone_in(), pair)
        figure("fetches by the children's pages", sum(tablet.fetches for tablet in tablets))
        figure("fetches by the keeper's page", keeper.fetches)
        await _play_during("it ends", end(), pair)
    figure(f"errors {dict(+pair.tally.errors) or ''}", pair.tally.errors.total(), most=0)


def _are_all_erased(site: Stack) -> bool:
    """Not through `site.python`, whose start would itself slow the moves."""
    with closing(sqlite3.connect(Path(site.env["SQ_DATA_DIR"], "db.sqlite3"))) as database:
        left = "SELECT 1 FROM accounts_user WHERE kind = 'child' AND NOT is_deleted"
        return not database.execute(left).fetchone()


async def _play_during(when: str, work: Awaitable[None], pair: Crowd) -> None:
    working, delays = asyncio.ensure_future(work), list[float]()
    while not working.done() or len(delays) < 2:
        delays += await pair.play(rate=1 / PAUSE_SECONDS, seconds=PAUSE_SECONDS)
    await working
    name = f"{len(delays)} moves while {when}"
    usual = min(p95(delays), max(delays))  # of a few moves, it is extrapolated
    figure(f"{name}, 95th percentile", usual, "ms", most=WITHIN_MS)
    figure(f"{name}, the slowest", max(delays), "ms")
