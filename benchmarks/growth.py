"""What ten times the games cost. Both sizes are measured turn and turn about, in one run."""

import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from tools import servers
from tools.stack import Stack, wait_for
from tools.visitor import Visitor

from .population import sign_in
from .report import figure

SIZES = (10_000, 100_000)
_FILL_OPEN = """
from datetime import timedelta
from django.utils import timezone
from accounts.models import User
from games.play.models import Game
from games.notifications.models import Nudge
from games.play.services import downtime
user, now = User.objects.create(username="ada"), timezone.now()
later = now + timedelta(days=1)
games = Game.objects.bulk_create(Game(size=2, status="playing", pace=timedelta(days=1), due_at=later) for _ in range({size}))
Nudge.objects.bulk_create(Nudge(user=user, game=g, kind="deadline", channel="mail", ply=0, created_at=now, due_at=later) for g in games)
downtime.beat()
"""
_ANALYZE = """
from django.db import connection
if connection.vendor == "postgresql":
    connection.cursor().execute("VACUUM ANALYZE")
"""  # as the server would by itself, long before a real site was so large
_TIME_SWEEP = """
import statistics, timeit
from games.play.services.sweep import sweep
print(1000 * statistics.median(timeit.repeat(sweep, number=1, repeat=300)))
"""
_EXPORT = """
import tracemalloc
from accounts.models import User
from games.stats.selectors import exports
user = User.objects.get(username="sim-001")
next(exports.records(user))
tracemalloc.start()
size = sum(len(piece) for export in (exports.records, exports.results, exports.account) for piece in export(user))
print(size / 1e6, tracemalloc.get_traced_memory()[1] / 1e6)
"""
_A_CIRCLE = """
from accounts.models import User
from games.circles.models import CountedGame, Member
from games.circles.services import counting, joining
from games.play.models import Game
first, *others = User.objects.order_by("username")
circle = joining.create(user=first, name="Club", picture="moon")
Member.objects.bulk_create(Member(circle=circle, user=user) for user in others)
games = Game.objects.filter(is_rated=True).values_list("id", "size", "finished_at")
CountedGame.objects.bulk_create(
    CountedGame(circle=circle, game_id=game, seats="01234"[:size], is_all_members=True, finished_at=at)
    for game, size, at in games
)
counting.recount(circle)
print(circle.id)
"""
_UNTIL_GIVEN_BACK = """
import time
from games.play.models import Outage
while Outage.objects.exists():
    time.sleep(0.1)
"""
_A_GAME = (
    "from games.play.models import Game; print(Game.objects.filter(size=4, ply=50).first().id)"
)


@contextmanager
def _sites(count: int, *, postgres: bool) -> Iterator[list[Stack]]:
    """On PostgreSQL each has its own server, and its own Redis."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        sites = []
        for number in range(count):
            env = servers.addresses(*running.enter_context(servers.running())) if postgres else {}
            sites.append(running.enter_context(Stack(Path(folder, str(number)), env)))
        yield sites


def sweep(*, postgres: bool = False) -> None:
    with _sites(len(SIZES), postgres=postgres) as sites:
        for site, size in zip(sites, SIZES, strict=True):
            site.manage("migrate")
            site.python(_FILL_OPEN.format(size=size) + _ANALYZE)
        rounds = [[float(site.python(_TIME_SWEEP)) for site in sites] for _ in range(3)]
        _compare("sweep with nothing due", *map(median, zip(*rounds, strict=True)))


def pages(*, postgres: bool = False) -> None:
    with _sites(len(SIZES), postgres=postgres) as sites:
        for site, size in zip(sites, SIZES, strict=True):
            site.manage("demo", "--games", str(size), "--players", "100")
            site.python(_ANALYZE)
        readers = [sign_in(site.serve(), ["sim-001"])[0] for site in sites]
        replays = [f"/games/{site.python(_A_GAME)}/replay/?ply=25" for site in sites]
        circles = [f"/circles/{site.python(_A_CIRCLE + _ANALYZE)}/" for site in sites]
        paths = {"inbox": "/", "history": "/players/sim-001/games/", "profile": "/players/sim-001/"}
        paths |= {
            "filtered history": "/players/sim-001/games/?result=won&size=3",
            "leaderboard": "/leaderboard/",
        }
        largest = {}
        for name, pair in (
            {name: [path] * 2 for name, path in paths.items()}
            | {"replay": replays, "circle": circles}
        ).items():
            times: list[list[float]] = [[], []]
            for _ in range(60):
                for reader, path, taken in zip(readers, pair, times, strict=True):
                    started = time.perf_counter()
                    reader.get(path).raise_for_status()
                    taken.append(1000 * (time.perf_counter() - started))
            _compare(name, *map(median, times))
            largest[name] = median(times[1])
        figure(
            "the circle, against the leaderboard",
            largest["circle"] / largest["leaderboard"],
            "times",
            most=1,
        )
        (small, small_peak), (large, large_peak) = (
            map(float, site.python(_EXPORT).split()) for site in sites
        )
        name = f"exports of {small:.0f} and {large:.0f} MB peak at {small_peak:.1f} and {large_peak:.1f} MB"
        figure(name, large_peak / small_peak, "times", most=1.5)


def batches(*, postgres: bool = False) -> None:
    """People play on while 100,000 games get their time back, are rebuilt, and are backed up."""
    with _sites(1, postgres=postgres) as (site,):
        site.manage("demo", "--games", str(SIZES[-1]), "--players", "1000")
        site.python(_FILL_OPEN.format(size=SIZES[-1]) + _ANALYZE)
        players = sign_in(site, ["bo", "cy"])
        time.sleep(10)  # the outage
        site.serve()
        with ThreadPoolExecutor() as meanwhile:
            giving_back = meanwhile.submit(site.python, _UNTIL_GIVEN_BACK)
            _play_during("giving time back", giving_back, players)
            _play_during("rebuild", meanwhile.submit(site.manage, "rebuild"), players)
            site.stop()
            site.env["SQ_BACKUPS"] = "daily"
            site.serve()
            made = meanwhile.submit(
                wait_for, lambda: list(site.folder.glob("data/backups/daily-*")), seconds=3600
            )
            _play_during("the daily backup and its trial", made, players)


def _play_during(name: str, work: "Future[Any]", players: list[Visitor]) -> None:
    delays, endings, random, started = [], 0, Random(0), time.monotonic()
    while not work.done():
        game = players[0].make_game(seats=2)
        players[1].post(f"{game}join/")
        for player in cycle(players):
            if (page := player.table(game)).is_over or work.done():
                endings += page.is_over
                break
            if page.moves:
                answer = player.move(game, page.ply, page.eager_move(random))
                answer.raise_for_status()
                delays.append(1000 * answer.elapsed.total_seconds())
                time.sleep(0.05)
    work.result()
    words = f"{time.monotonic() - started:.0f} s, with {len(delays)} moves and {endings} endings"
    figure(f"{name}: {words}; slowest move", max(delays), "ms", most=1000)


def _compare(name: str, small: float, large: float) -> None:
    figure(
        f"{name}: {small:.1f} ms with 10,000 games, {large:.1f} with 100,000",
        large / small,
        "times",
        most=1.5,
    )
