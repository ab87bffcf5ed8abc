"""The table and a move, side by side with a signed-in view that renders nothing."""

import asyncio
import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import aiohttp
import uvloop

from tools import servers
from tools.stack import ROOT, Stack

from .population import CSRF, sign_in_many
from .report import figure

CLIENTS, GAMES_EACH, ROUNDS = 8, 3, 3
Call = tuple[str, str, str, dict[str, object] | None]  # who, method, path and form
# Deals real games and plays them in memory, so that the moves to send are known in advance.
_SCRIPT = """
import json
from itertools import count
from random import Random
from accounts.models import User
from games.bots import baseline
from games.engine import play, seal, view_of
from games.play.services import tables
from games.play.services.options import Options
User.objects.update(defence="ask")
people, games = [User.objects.get(username=f"player{{n}}") for n in range(2 * {count})], []
for pair in zip(people[::2], people[1::2]):
    game = tables.create(host=pair[0], options=Options(2, wants_rating=True))
    game = tables.join(game_id=game.id, user=pair[1])
    state, moves, reshuffles = game.state, [], count(1)
    while state.to_move is not None:
        move = baseline.choose(view_of(state, state.to_move), (), Random(len(moves)))
        moves.append([people.index(game.seated[state.to_move].user), str(move)])
        state = play(state, move, lambda cards: seal.reshuffled(game.secret, next(reshuffles), cards))
    games.append([game.id, moves])
print(json.dumps(games))
"""


def run() -> None:
    settings = {
        "DJANGO_SETTINGS_MODULE": "benchmarks.site",
        "PYTHONPATH": str(ROOT),
        "SQ_REQUESTS_PER_SECOND": "100000",
    }
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.running() as running,
        Stack(Path(folder), servers.addresses(*running) | settings) as site,
    ):
        count = CLIENTS * GAMES_EACH
        sessions = [v.cookie_header for v in sign_in_many(site.serve(), 2 * count)]
        rounds = [_round(site, sessions, count) for _ in range(ROUNDS)]
    empty, table, move = (median(rates) for rates in zip(*rounds, strict=True))
    figure("the empty view, requests a second", empty)
    figure(
        f"the whole table page: {table:.0f} a second", table / empty, "of it", least=round(1 / 3, 4)
    )
    figure(
        f"a move through the plain form: {move:.0f} a second", move / empty, "of it", least=1 / 5
    )


def _round(site: Stack, sessions: list[str], count: int) -> tuple[float, float, float]:
    """The games are played to their middle, looked at there, and played to their end."""
    games = json.loads(site.python(_SCRIPT.format(count=count)))
    moves: list[list[Call]] = [
        [
            (sessions[who], "POST", f"/games/{game}/move/", {"ply": ply, "move": move})
            for ply, (who, move) in enumerate(made)
        ]
        for game, made in games
    ]
    openings, endings = (
        [calls[: len(calls) // 2] for calls in moves],
        [calls[len(calls) // 2 :] for calls in moves],
    )
    looks: list[list[Call]] = [
        [(who, "GET", path.removesuffix("move/"), None)] * 40 for (who, _, path, _), *_ in endings
    ]
    nothing: list[list[Call]] = [[(calls[0][0], "GET", "/nothing/", None)] * 80 for calls in looks]
    first, table, empty, second = (
        uvloop.run(_seconds(site.url, calls)) for calls in (openings, looks, nothing, endings)
    )
    return (
        sum(map(len, nothing)) / empty,
        sum(map(len, looks)) / table,
        sum(map(len, moves)) / (first + second),
    )


async def _seconds(url: str, sequences: list[list[Call]]) -> float:
    async def client(waiting: Iterator[list[Call]]) -> None:
        async with aiohttp.ClientSession(url, cookie_jar=aiohttp.DummyCookieJar()) as http:
            for calls in waiting:
                for who, method, path, form in calls:
                    headers = {"Cookie": who, "X-CSRFToken": CSRF}
                    async with http.request(
                        method, path, data=form, headers=headers, allow_redirects=False
                    ) as response:
                        await response.read()
                        assert response.status == (302 if form else 200), (path, response.status)

    waiting, started = iter(sequences), time.perf_counter()
    await asyncio.gather(*(client(waiting) for _ in range(CLIENTS)))
    return time.perf_counter() - started
