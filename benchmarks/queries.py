"""What `rows_where` saves over the public ORM, measured turn and turn about."""

import tempfile
from pathlib import Path

from tools.stack import Stack

from .report import figure

_TIME = """
import statistics, timeit
from games.play.models import Game, Seat
game_id = Game.objects.values_list("id", flat=True).first()
def prepared():
    Game.with_id(game_id).seated
def orm():
    Game.objects.get(pk=game_id), list(Seat.objects.filter(game=game_id).select_related("user"))
rounds = [[timeit.timeit(way, number=20) * 50 for way in (prepared, orm)] for _ in range(100)]
print(*map(statistics.median, zip(*rounds)))
"""


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Stack(Path(folder))
        site.manage("demo", "--games", "1", "--players", "5")
        prepared, orm = map(float, site.python(_TIME).split())
    figure("a game and its seats, through rows_where", prepared, "ms")
    figure("the same through the ORM", orm, "ms")
