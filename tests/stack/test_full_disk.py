import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.sites import embedded_site
from tools import faults
from tools.stack import wait_for
from tools.visitor import PASSWORD, Visitor, play_over_http

pytestmark = pytest.mark.stack

# Every session is due to be renewed, and the disk filled up under the holder of a lock.
LATER = """
from datetime import timedelta
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.utils import timezone
from accounts.keys import adopt_shared_secret_key
from accounts.sessions import SessionStore
adopt_shared_secret_key()
for row in Session.objects.all():
    session = SessionStore(row.pk)
    session.pop("seen_on", None)
    session.save()
Session.objects.update(expire_date=timezone.now() + timedelta(days=9))
assert cache.add("allauth:rl:account:login:240/60.0/ip:ip:127.0.0.1:lock", True, 600)
"""


def statuses_of_the_pages_linked_from(start, reader):
    found, unread = {}, [start]
    for _depth in range(3):
        pages = {path: reader.get(path) for path in set(unread) - found.keys()}
        found |= {path: page.status_code for path, page in pages.items()}
        links = r'<a [^>]*?href="(/[^"?#]*)'
        unread = [link for page in pages.values() for link in re.findall(links, page.text)]
    return found


def test_on_a_full_disk_pages_are_read_and_writes_refused_until_there_is_room(tmp_path):
    if subprocess.run(["env", *faults.OWN_MOUNTS, "true"]).returncode:
        pytest.skip("This machine lets no process mount a file system of its own")
    with embedded_site(tmp_path) as site:
        ada, guest, trier = Visitor(site.serve().url).sign_up("ada"), *map(Visitor, [site.url] * 2)
        play_over_http(guest.make_game("quick", bots=1, level="easy"), guest)
        game, room = ada.make_game(seats=2), ada.make_game(seats=3, pace="live")
        guest.post(f"{game}join/")
        ada.post("/circles/new/", name="Club")
        ada.get("/settings/")  # its first reader makes the site's key for pushes
        mover = ada if ada.table(game).moves else guest
        move, wish = mover.table(game).moves[0], {"hint": ""}
        assert trier.post("/daily/", **wish).ok  # now they have a session, and no player
        site.stop()
        site.python(LATER)
        disk = faults.serve_on_a_small_disk(site)
        writes = [
            lambda: Visitor(site.url).post("/games/quick/", bots=1),
            lambda: Visitor(site.url).post("/daily/", **wish),
            lambda: trier.post("/daily/", **wish),
            lambda: mover.move(game, 0, move),
        ]

        with faults.filled_up(disk), ThreadPoolExecutor(12) as pool:
            wait_for(
                lambda: ada.get("/healthz").status_code == 503, what="the last free page to go"
            )
            sign_in = Visitor(site.url).post("/accounts/login/", login="ada", password=PASSWORD)
            for refused in [sign_in, *pool.map(lambda write: write(), writes * 3)]:
                assert refused.status_code == 503 and "Your games are safe" in refused.text
            for reader in (ada, guest, trier):
                reader.session.cookies.set("zone", "Asia/Seoul")  # which the account would note
                statuses = statuses_of_the_pages_linked_from("/", reader)
                failed = {path: code for path, code in statuses.items() if code >= 500}
                # A guess at a code must be counted.
                assert failed == {path: 503 for path in statuses if re.match("/join/.", path)}
                assert reader.get(game).ok and reader.get(room).ok and "/daily/" in statuses

        site.wait_until_up(site.url)
        assert [write().status_code for write in writes] == [200, 200, 200, 302]
        assert play_over_http(guest.make_game("quick", bots=1, level="easy"), guest)
