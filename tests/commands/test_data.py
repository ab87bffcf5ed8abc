"""Backups, and the files of each release that every later release must open."""

import gzip
import json
import re

import pytest

from tests.positions import DATA
from tests.sites import embedded_site
from tools.release_fixtures import FIGURES, ROWS
from tools.servers import addresses
from tools.stack import Stack
from tools.visitor import PASSWORD, Visitor

pytestmark = pytest.mark.stack
RELEASES = sorted((DATA / "releases").iterdir())
BY_RULES = """
import json
totals = [SiteStats.objects.get(), *Standing.objects.order_by("pk")]
print(json.dumps([row.by_rules for row in totals], sort_keys=True))
"""
STILL_OPEN = """
import time_machine
from datetime import datetime
from django.conf import settings
from django.test import Client
from accounts import cookies, keys
from tests.api.helpers import Caller
from tests.helpers import user_of
time_machine.travel(datetime.fromisoformat({at!r})).start()
settings.ALLOWED_HOSTS = ["testserver"]
keys.adopt_shared_secret_key(), cookies.adopt_cookie_name()
guest = Client()
guest.cookies.load({cookies!r})
print(user_of(guest).name, Client().post({card!r}).url[:9], Caller({token!r}).get("me").json()["name"])
"""


def rows(backup):
    lines = [json.loads(line) for line in gzip.decompress(backup.read_bytes()).splitlines()]
    return sorted(json.dumps(line, sort_keys=True) for line in lines)


def has_every_row(site, expected):
    now_called = {"games.Repeat": "accounts.Repeat"}
    stored = {now_called.get(model, model): n for model, n in expected.get("rows", {}).items()}
    return stored.items() <= json.loads(site.python(ROWS)).items()


def without_kings(totals):
    """Those of an older release's games are counted by the rebuild that follows an upgrade."""
    return re.sub(r'"kings[^"]*": \d+, ', "", totals)


def opened(release, folder):
    site = Stack(folder)
    (folder / "data").mkdir()
    (folder / "data/db.sqlite3").write_bytes(
        gzip.decompress((release / "db.sqlite3.gz").read_bytes())
    )
    site.manage("migrate")
    return site


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_releases_database_opens_and_its_games_go_on(release, tmp_path):
    expected = json.loads((release / "expected.json").read_text())
    with opened(release, tmp_path) as site:
        assert f"All {expected['games']} games agree" in site.manage("verify").stdout
        assert has_every_row(site, expected)
        migrated = site.python(BY_RULES)
        site.manage("rebuild")
        assert site.python(FIGURES) == expected["figures"]
        rebuilt = site.python(BY_RULES)
        assert migrated == (without_kings(rebuilt) if release.name < "3" else rebuilt)
        assert "box" in migrated
        gran = Visitor(site.serve().url)
        gran.post("/accounts/login/", login="할머니", password=PASSWORD)
        assert all(gran.get(page).status_code == 200 for page in expected.get("pages", ()))
        table = gran.table(expected["running"])
        assert table.moves == expected["moves"]
        assert gran.move(expected["running"], table.ply, table.moves[0]).status_code == 302


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_releases_backup_and_records_open(release, database, tmp_path, request):
    servers = addresses(*request.getfixturevalue("real_servers")) if database != "sqlite" else {}
    site = Stack(tmp_path, servers)
    site.manage("restore", str(release / "backup.gz"))
    expected = json.loads((release / "expected.json").read_text())
    assert site.python(FIGURES) == expected["figures"]
    assert has_every_row(site, expected)
    if "held" in expected:  # a guest's cookie, a child's card and a bot's token
        assert site.python(STILL_OPEN.format(**expected["held"])) == "민지 엄마 /circles/ robo"
    positions = site.manage("replay", str(release / "records.jsonl"), "--json").stdout
    assert positions == (release / "positions.jsonl").read_text()


def test_a_backup_carries_a_site_to_postgresql_whole(tmp_path, real_servers):
    old, new = opened(RELEASES[-1], tmp_path), Stack(tmp_path / "new", addresses(*real_servers))
    old.manage("backup", str(tmp_path / "old.gz"))
    new.manage("restore", str(tmp_path / "old.gz"))
    new.manage("backup", str(tmp_path / "new.gz"))
    assert rows(tmp_path / "old.gz") == rows(tmp_path / "new.gz")
    new.manage("demo", "--games", "5", "--players", "9", "--add-to-real-site")  # with fresh ids
    assert "agree" in new.manage("verify").stdout


def test_nothing_is_overwritten_by_accident_or_by_a_damaged_file(tmp_path):
    site, backup = opened(RELEASES[-1], tmp_path), tmp_path / "backup.gz"
    before = site.python(FIGURES)
    site.manage("backup", str(backup))
    assert backup.stat().st_mode & 0o077 == 0
    assert "--overwrite" in site.manage("backup", str(backup), check=False).stderr
    assert "--overwrite" in site.manage("restore", str(backup), check=False).stderr
    (tmp_path / "cut.gz").write_bytes(backup.read_bytes()[:-200])
    assert (
        "Nothing was changed" in site.manage("restore", "cut.gz", "--overwrite", check=False).stderr
    )
    site.manage("demo", "--games", "5", "--add-to-real-site")
    site.manage("restore", str(backup), "--overwrite")
    assert site.python(FIGURES) == before


def test_verify_reports_a_summary_that_disagrees_with_its_log(tmp_path):
    site = opened(RELEASES[-1], tmp_path)
    site.python("Seat.objects.filter(pk=1).update(points=99); Move.objects.last().delete()")
    done = site.manage("verify", check=False)
    assert (
        done.returncode == 1
        and "the standings are not" in done.stdout
        and "but the log has" in done.stdout
    )


def test_a_circles_standings_and_game_day_survive_backup_and_restore(tmp_path):
    old, new = embedded_site(tmp_path / "old"), embedded_site(tmp_path / "new")
    old.python(
        "from tests.circles.helpers import *; from tests.helpers import *\n"
        "ada = make_user('ada'); circle = make_circle(ada, kids=['Mia', '민지'])\n"
        "play_round(start_day(circle, ada), 1)"
    )
    old.manage("backup", str(tmp_path / "site.gz"))
    new.manage("restore", str(tmp_path / "site.gz"))
    shown = (
        "from games.circles import models, scores, selectors, standings\n"
        "circle = models.Circle.objects.get()\n"
        "print(*standings.as_csv(circle.members.get(is_keeper=True), selectors.members(circle)), *scores.as_csv(circle.days.get()))"
    )
    assert new.python(shown) == old.python(shown) and ",1,1,1,1," in old.python(shown)
    new.manage("rebuild")
    assert new.python(shown) == old.python(shown)
    new.manage("restore", str(RELEASES[0] / "backup.gz"), "--overwrite")
    assert new.python("from games.circles.models import *; print(Circle.objects.count())") == "0"
