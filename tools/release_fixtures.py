"""`python -m tools.release_fixtures VERSION` stores what that release writes, in tests/data/releases.

Run it once for each release that changes a format, and never change the files afterwards.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
from pathlib import Path

from .stack import ROOT, Stack

_FILL = """
import json
from datetime import time
from accounts.guests import make_guest
from tests.circles.helpers import *
from tests.helpers import *
from tests.push_service import PushService
from games.engine import legal_moves
from games.stats.selectors import exports
from games.play.services import attention, invitations, leaving, talk, vacations
from games.notifications.services import subscriptions
from games.moderation.services import blocks, reports
from games.replays.services import reviews, uploads
from django.conf import settings
from django.utils import timezone
gran = make_user("할머니", mail=True, time_zone="Asia/Seoul", quiet_from=time(22), quiet_until=time(7))
ada, bo = make_user("ada"), make_user("bo")
with PushService() as push:
    settings.PUSH_ORIGINS = [push.origin]
    subscriptions.subscribe(user=bo, **push.subscription())
User.objects.filter(pk=bo.pk).update(push_nudges=False)
over = play_out(start_game(gran, ada, wants_rating=True, rules="publisher", seed=3))
reviews.ask(game=over, user=ada); reviews.run_due()
left = start_game(gran, ada, bo, pace="3d", seed=4)
leaving.resign(game_id=move(left).id, user_id=bo.pk); play_out(left)
running = start_game(gran, ada, bots=["easy"], seed=5)
while running.ply < 9 or running.to_move != 0:
    running = move(running)
talk.say(game_id=running.id, user_id=ada.pk, phrase="hello"); attention.poke(game_id=running.id, user=ada)
invitations.invite(game_id=open_table(ada).id, host=ada, name="할머니")
guest = make_guest(nickname="민지 엄마")
play_out(start_game(guest, gran, here=["Mia"], edition="deluxe", equations="products", win_by="all_awake", seed=6))
play_out(start_game(gran, bots=["easy"], seed=7))
circle = make_circle(gran, ada, kids=["Leo", "서준"])
play_round(day := start_day(circle, gran), 1)
from games.puzzles import shelves
from games.matchmaking import services as matchmaking
today = timezone.now().date(); puzzle = shelves.of_the_day(today)
tried = {"puzzle": f"day:{today}", "move": str(puzzle.answers[0])}
assert client_of(ada, HTTP_HOST="localhost").post("/daily/", tried).status_code < 400
matchmaking.ask(user=gran, is_live=False)
reports.report(user=ada, player=guest, reason="name")
pages = ["/", "/daily/", "/path/", "/players/할머니/", at(circle), at(circle, f"days/{day.pk}/")]
blocks.block(user=bo, other=ada); vacations.start(bo)
records = list(exports.records(gran)); uploads.keep(data=records[0].encode(), user=ada, key="")
open("records.jsonl", "w").writelines(records)
moves = list(map(str, legal_moves(view_of(running.state, 0))))
print(json.dumps({"games": Game.objects.exclude(started_at=None).count(), "running": url(running), "moves": moves, "pages": pages}))
"""
FIGURES = """
from games.stats.models import Standing
print(list(Standing.objects.order_by("pk").values_list("user__username", "rated_games", "streak", "tally__woken")))
"""
ROWS = """
import json
from django.apps import apps
ours = (model for model in apps.get_models() if model.__module__.startswith(("accounts", "games")))
print(json.dumps({model._meta.label: model._default_manager.count() for model in ours}))
"""


def store(target: Path) -> None:
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        site = Stack(Path(folder))
        site.manage("demo", "--games", "6", "--players", "5")
        expected = json.loads(site.python(_FILL)) | {"figures": site.python(FIGURES)}
        expected["rows"] = json.loads(site.python(ROWS))
        (target / "expected.json").write_text(
            json.dumps(expected, ensure_ascii=False, indent=1) + "\n"
        )
        (target / "records.jsonl").write_text(Path(folder, "records.jsonl").read_text())
        (target / "positions.jsonl").write_text(
            site.manage("replay", "records.jsonl", "--json").stdout
        )
        site.manage("backup", str(target / "backup.gz"))
        sqlite3.connect(Path(folder, "data/db.sqlite3")).execute(
            "VACUUM INTO ?", [f"{folder}/copy"]
        )
        (target / "db.sqlite3.gz").write_bytes(gzip.compress(Path(folder, "copy").read_bytes()))


if __name__ == "__main__":
    store(ROOT / "tests/data/releases" / sys.argv[1])
