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
from accounts import cookies, keys
keys.adopt_shared_secret_key(), cookies.adopt_cookie_name()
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
from datetime import timedelta
import time_machine
from games.circles.services import crowns
from games.play.services import notes, planning
from games.replays.services import playing_on
from tests.api.helpers import make_bot
abuela = make_user("Abuela", language="es")
family = make_circle(abuela, ada, gran, name="La familia")
play_out(start_game(abuela, ada, seed=8))
with time_machine.travel(timezone.now() + timedelta(days=31)):
    crowns.award(family.id)
waiting = start_game(abuela, gran, pace="3d", seed=9)
card = view_of(waiting.state, 1).hand[0]
planning.plan(game_id=waiting.id, user_id=gran.pk, ply="0", notation=f"discard {card}")
notes.leave(game_id=waiting.id, user=abuela, text="¡Buenas noches!", sticker="cake")
practice = play_out(playing_on.play_on(original=over, ply=9, user=gran))
settings.ALLOWED_HOSTS = ["testserver"]
robo = make_bot(gran); robo.play_out(bots=1, level="easy")
pages += [url(waiting), url(practice), url(over, "replay/"), "/settings/bots/", "/players/robo/"]
held = {
    "at": timezone.now().isoformat(),
    "cookies": {name: one.value for name, one in client_of(guest).cookies.items()},
    "card": f"/card/{kids_of(circle)[0].card}/",
    "token": robo.secret,
}
blocks.block(user=bo, other=ada); vacations.start(bo)
records = list(exports.records(gran)); uploads.keep(data=records[0].encode(), user=ada, key="")
open("records.jsonl", "w").writelines(records)
moves = list(map(str, legal_moves(view_of(running.state, 0))))
started = Game.objects.exclude(started_at=None).count()
print(json.dumps({"games": started, "running": url(running), "moves": moves, "pages": pages, "held": held}))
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
