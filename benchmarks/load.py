"""How many moves a second a site carries, and what a restart does to a full one."""

import asyncio
import gc
import json
import resource
import time
from collections.abc import Callable
from contextlib import ExitStack
from statistics import median

import psutil
import uvloop

from tools import servers
from tools.stack import Stack

from . import rivals
from .crowd import Crowd, Tables
from .memory import footprint
from .report import figure, p95

WITHIN_MS = 200
LEAST_TRIALS, MOST_TRIALS, TRIAL_SECONDS = 12, 24, 10
_PLIES = "import json; print(json.dumps(dict(Game.objects.values_list('id', 'ply'))))"


class _Staircase:
    """Goes up after a trial that is in time and down after one that is not, in big steps at first."""

    def __init__(self) -> None:
        self.rate, self._is_near = 20.0, False
        self._held: list[float] = []

    def note(self, delay: float) -> None:
        was_in_time = delay < WITHIN_MS
        if was_in_time and self._is_near:
            self._held.append(self.rate)
        if was_in_time:
            self.rate *= 1.08 if self._is_near else 1.5
        else:
            self.rate *= 1 / 1.08 if self._is_near and delay < 4 * WITHIN_MS else 0.8
        self._is_near |= not was_in_time

    @property
    def is_settled(self) -> bool:
        """One trial may have met a fast moment of the machine."""
        return len(self._held) >= 4

    @property
    def held(self) -> float:
        return median(self._held)


def embedded() -> None:
    with rivals.serving() as sites:
        _run(sites, 1000, sites[1].family, restarts=False)


def public() -> None:
    with ExitStack() as running:
        behind: list[tuple[servers.Postgres, servers.Redis]] = []

        def own_servers() -> dict[str, str]:
            behind.append(running.enter_context(servers.running()))
            return servers.addresses(*behind[-1])

        def everything() -> list[psutil.Process]:
            postgres, broker = behind[1]
            return [*sites[1].family(), *postgres.processes(), psutil.Process(broker.process.pid)]

        with rivals.serving(own_servers) as sites:
            _run(sites, 10_000, everything, restarts=True)


def allow_many_files() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))


def _run(
    sites: list[Stack], size: int, processes: Callable[[], list[psutil.Process]], *, restarts: bool
) -> None:
    allow_many_files()
    theirs = Crowd(sites[0], size // 10 if rivals.is_the_first_release() else size)
    ours = Crowd(sites[1], size)

    async def measure() -> None:
        rates = await race(theirs, ours)
        name = f"moves within {WITHIN_MS} ms, with {size:,} and {len(theirs.browsers):,} browsers"
        rivals.compare(name, rates[0], rates[1], "a second", least=2)
        megabytes = footprint(processes())
        figure("the whole stack, shared pages counted once", megabytes, "MB", most=1500)
        await theirs.leave()
        if restarts:
            await _restart(ours)
        await ours.leave()

    gc.disable()  # its pauses in this process would count as the site's
    uvloop.run(measure())
    gc.enable()
    figure(f"errors {dict(+ours.tally.errors) or ''}", ours.tally.errors.total(), most=0)
    locked = sites[1].log.read_text().count("database is locked")
    figure('"database is locked" in the log', locked, most=0)


async def race(*crowds: Tables) -> list[float]:
    """The moves a second that each one's site holds, measured in turns."""
    stairs = [_Staircase() for _ in crowds]
    for crowd in crowds:
        await crowd.arrive()
        await crowd.play(rate=20, seconds=TRIAL_SECONDS)  # to warm up
    for number in range(MOST_TRIALS):
        if number >= LEAST_TRIALS and all(stair.is_settled for stair in stairs):
            break
        results = []
        for crowd, stair in zip(crowds, stairs, strict=True):
            delay = p95(await crowd.play(rate=stair.rate, seconds=TRIAL_SECONDS))
            results.append(f"{stair.rate:.0f} a second in {delay:.0f} ms")
            stair.note(delay)
        print(f"    {'; '.join(results)}", flush=True)
    return [stair.held for stair in stairs]


async def _restart(crowd: Crowd) -> None:
    """From the order to stop until every browser listens again and has the newest table."""
    crowd.tally.is_restarting = True
    playing = asyncio.create_task(crowd.play(rate=20, seconds=40))
    await asyncio.sleep(5)
    started = time.monotonic()
    await asyncio.to_thread(crowd.site.stop)
    crowd.site.start_again("serve")
    await asyncio.sleep(2)  # until every browser has noticed
    await crowd.until_all_are_current()
    name = f"a restart with {len(crowd.browsers):,} browsers and 20 moves a second"
    figure(name, time.monotonic() - started, "s", most=60)
    await playing
    logged = json.loads(await asyncio.to_thread(crowd.site.python, _PLIES))
    lost = sum(logged[game.split("/")[2]] < n for game, n in crowd.tally.acknowledged.items())
    figure("games that lost an acknowledged move", lost, most=0)
