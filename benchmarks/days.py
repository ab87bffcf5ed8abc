"""How many days a game takes if each player looks in once a day, with and without planned moves."""

import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from tools.stack import Stack

from .report import figure

GAMES = 200
_PLAY = """
import json
from random import Random
from games.bots import baseline
from games.engine import view_of
from games.play.plans import on_own_turn
from games.play.services import planning
from tests.helpers import fresh, make_user, move, start_game

people = [make_user(f"p{{n}}") for n in range(4)]

def days_of(seed, size):
    game, random, days = start_game(*people[:size], seed=seed), Random(seed), 0
    while game.status == "playing":
        days += 1
        for seat in random.sample(range(size), size):
            game = fresh(game)
            while game.to_move == seat:
                game = move(game)
            if {plans} and game.status == "playing":
                chosen = baseline.choose(on_own_turn(view_of(game.state, seat)), (), random)
                planning.plan(game_id=game.id, user_id=people[seat].pk, ply=str(game.ply), notation=str(chosen))
    return days

print(json.dumps({{size: [days_of(seed, size) for seed in range({games})] for size in (2, 3, 4)}}))
"""


def _days(plans: bool) -> dict[str, list[int]]:
    with tempfile.TemporaryDirectory() as folder:
        site = Stack(Path(folder))
        site.manage("migrate")
        return dict(json.loads(site.python(_PLAY.format(plans=plans, games=GAMES))))


def run() -> None:
    with ThreadPoolExecutor(2) as pool:
        plain, planned = pool.map(_days, (False, True))
    for size in plain:
        before, after = median(plain[size]), median(planned[size])
        figure(f"median game of {size} players, with no plans", before, "days")
        figure("  with a planned move", after, "days")
        figure("  as a share of those days", after / before, most=0.6)
