import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
import requests
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from sleepingqueens.runtime.environment import cores
from tests.push_service import PushService
from tests.site.test_metrics import TOKEN, samples
from tests.sites import embedded_site
from tools.mail_server import MailServer
from tools.stack import Stack, free_port, wait_for
from tools.visitor import Page, Visitor, play_over_http

pytestmark = pytest.mark.stack


def listen(site, query):
    return connect(f"{site.url.replace('http', 'ws')}/live/?{query}", proxy=None)


def are_gone(processes):
    return all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in processes)


def test_a_game_survives_a_killed_worker_and_a_restart(site):
    site.env["SQ_BOT_DELAY"] = "0.1"
    ada = Visitor(site.serve().url).sign_up("ada")
    assert site.url in site.log.read_text()
    game = ada.make_game("quick", bots=4, level="baseline")
    made = play_over_http(game, ada, until_ply=2)
    site.member("worker").kill()
    made += play_over_http(game, ada, until_ply=14)
    assert "Restarting ['worker', '--scheduler']" in site.log.read_text()
    family = site.family()
    site.processes["serve"].send_signal(signal.SIGINT)
    assert site.processes["serve"].wait(20) == 0 and are_gone(family)
    site.env["SQ_BOT_DELAY"] = "0"
    site.serve()
    made += play_over_http(game, ada)
    moves = ada.get(f"{game}record.json").json()["moves"]
    assert all(moves[ply] == move for ply, move in made)
    assert not list(site.folder.glob("celerybeat*"))  # Celery's own scheduler keeps a file there
    assert "All 1 games agree" in site.manage("verify").stdout
    family = site.family()
    site.kill("serve")
    wait_for(lambda: are_gone(family), what="the children of a killed supervisor to stop")


@pytest.mark.slow
@pytest.mark.skipif(cores() == 1, reason="One core needs no second web process")
def test_a_rush_brings_a_second_web_process(site):
    def webs():
        return [process for process in site.family() if "web" in process.cmdline()]

    def rush():
        list(pool.map(requests.get, [f"{site.url}/rules/"] * 100))
        return len(webs()) == 2

    ada = Visitor(site.serve().url).sign_up("ada")
    assert len(webs()) == 1
    with ThreadPoolExecutor(4) as pool:
        wait_for(rush, seconds=240, what="a second web process")
    assert play_over_http(ada.make_game("quick", bots=1, level="easy"), ada)
    family = site.family()
    site.stop()
    assert are_gone(family)


def test_the_scheduler_fires_deadlines_and_a_worker_sends_nudges(site):
    with MailServer() as smtp, PushService() as push:
        site.env |= {"EMAIL_URL": smtp.url, "SQ_EXTRA_PUSH_ORIGINS": push.origin}
        ada, bo = (
            Visitor(site.serve().url).sign_up("ada"),
            Visitor(site.url).sign_up("bo", "bo@example.org"),
        )
        bo.post(
            re.search(
                r"/accounts/confirm-email/\S+",
                wait_for(lambda: smtp.mails).pop().get_body(["plain"]).get_content(),
            )[0]
        )
        bo.post("/settings/push/", **push.subscription())
        game = ada.make_game(seats=2, invite="bo", pace="live")
        wait_for(lambda: smtp.mails and push.messages, what="the invitation")
        assert smtp.mails[0]["Subject"] == push.messages[0]["title"] == "ada invites you to a game"
        assert "No mail is sent" not in site.log.read_text()
        assert push.messages[0]["url"] == site.url + game
        bo.post(f"{game}join/")
        site.python(
            "from games.play.models import Game; Game.objects.update(due_at=Game.objects.get().started_at)"
        )
        wait_for(lambda: "Time ran out" in ada.table(game).html, what="the deadline")


def test_without_a_mail_server_mail_is_written_to_the_data_folder(site):
    Visitor(site.serve().url).sign_up("ada", "ada@example.org")
    (written,) = wait_for(lambda: list(site.folder.glob("data/mail/*.eml")))
    assert f"{site.url}/accounts/confirm-email/" in written.read_text()
    assert site.log.read_text().count("No mail is sent") == 1
    assert f"saved in {written.parent} " in site.log.read_text()


def test_a_site_tidies_up_as_soon_as_it_starts(site):
    site.manage("migrate")
    sessions = "from django.contrib.sessions.models import Session; print(Session.objects.{})"
    site.python(sessions.format("create(pk='old', expire_date='2020-01-01T00:00Z')"))
    site.serve()
    wait_for(lambda: site.python(sessions.format("count()")) == "0", what="the old session to go")


def test_waiting_browsers_are_signalled_and_hold_no_thread(site):
    site.serve("--web", "1")
    ada, bo = (Visitor(site.url).sign_up(name) for name in ("ada", "bo"))
    game = ada.make_game(seats=2)
    query = Page(ada.get(game).text).socket_query
    threads = site.member("web").num_threads()
    with ExitStack() as opened:
        tabs = [opened.enter_context(listen(site, query)) for _ in range(30)]
        assert {tab.recv(10) for tab in tabs} == {"changed"}
        assert site.member("web").num_threads() <= threads + 2  # one for each `Questions`
        with listen(site, query) as one_too_many, pytest.raises(ConnectionClosed, match="4429"):
            one_too_many.recv(10)
        bo.post(f"{game}join/")
        assert {tab.recv(10) for tab in tabs} == {str(ada.table(game).version)}


@pytest.mark.parametrize("processes", ["1", "2"])
def test_metrics_cover_every_web_process(site, processes):
    site.env["SQ_METRICS_TOKEN"] = "s3cret"
    ada = Visitor(site.serve("--web", processes).url).sign_up("ada")
    game = ada.make_game("quick", bots=1)
    made = play_over_http(game, ada, until_ply=6)

    def now():
        return samples(requests.get(f"{site.url}/metrics", headers=TOKEN).text)

    with ExitStack() as opened:
        for _ in range(8):
            opened.enter_context(listen(site, Page(ada.get(game).text).socket_query)).recv(10)
        for found in (now() for _ in range(5)):
            assert (found["open_sockets"], found["move_seconds_count"]) == (8, len(made))
    wait_for(lambda: now()["open_sockets"] == 0, what="the sockets to be counted out")


def test_without_numba_the_site_says_so_at_its_start(site, tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('no wheel')")
    site.env["PYTHONPATH"] = str(tmp_path)
    assert 'value="hard"' not in Visitor(site.serve().url).get("/").text
    assert "The Hard bot cannot run here (ImportError: no wheel)" in site.log.read_text()


def test_oversized_bodies_and_floods_are_refused_whatever_address_they_claim(site):
    site.env["SQ_REQUESTS_PER_SECOND"] = "3"
    visitor = Visitor(site.serve("--web", "1").url)
    assert visitor.post("/accounts/login/", login="x" * 70_000).status_code == 413
    chunks = (b"x" * 10_000 for _ in range(7))
    assert requests.post(f"{site.url}/accounts/login/", data=chunks).status_code == 413
    assert "at most 1 MB" in visitor.post("/records/", record="x" * 1_100_000).text
    assert requests.get(site.url, headers={"Host": "example.org"}).status_code == 400
    forged = ({"X-Forwarded-For": f"127.1.0.{n}"} for n in range(70))
    answers = [requests.get(f"{site.url}/robots.txt", headers=headers) for headers in forged]
    assert any(a.status_code == 429 and a.headers["Retry-After"] == "10" for a in answers)


@pytest.mark.parametrize(("proxy", "status"), [("127.0.0.1", 200), ("127.0.0.2", 301)])
def test_only_a_trusted_proxy_can_say_that_a_request_was_https(site, proxy, status):
    site.env |= {"SQ_BASE_URL": "https://queens.example.org", "SQ_TRUSTED_PROXIES": proxy}
    site.manage("migrate")
    site.start("web", "web", "--port", str(site.port))
    site.wait_until_up(site.url)
    response = requests.get(site.url, headers={"X-Forwarded-Proto": "https"}, allow_redirects=False)
    assert response.status_code == status
    hsts = "max-age=31536000; includeSubDomains" if status == 200 else None
    assert response.headers.get("Strict-Transport-Security") == hsts


def test_a_backup_made_during_play_is_consistent(site, tmp_path):
    ada = Visitor(site.serve().url).sign_up("ada")
    with ThreadPoolExecutor() as pool:
        play_over_http(ada.make_game("quick", bots=2), ada, until_ply=3)
        backup = pool.submit(site.manage, "backup", "backup.gz")
        while not backup.done():
            play_over_http(ada.make_game("quick", bots=4), ada, until_ply=8)
        backup.result()
    copy = embedded_site(tmp_path / "copy")
    copy.manage("restore", str(site.folder / "backup.gz"))
    assert re.match(r"All [1-9]\d* games agree", copy.manage("verify").stdout)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SQ_BOT_DELAY", "soon"),
        ("SQ_BASE_URL", "queens.example.org"),
        ("SQ_DATA_DIR", os.devnull + "/data"),
        ("SQ_TRUSTED_PROXIES", "everyone"),
        ("EMAIL_URL", "mail.example.org"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/queens"),
        ("DATABASE_URL", "postgres://user:hunter2@127.0.0.1:{port}/queens"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}"),
    ],
)
def test_a_wrong_setting_gets_one_clear_line(tmp_path, name, value):
    with socket.socket() as closed:  # ours, and not listening
        closed.bind(("127.0.0.1", 0))
        site = Stack(tmp_path, {name: value.format(port=closed.getsockname()[1])})
        done = site.manage("serve", "--port", str(free_port()), check=False)
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert name in done.stderr and "hunter2" not in done.stderr


def test_a_busy_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = Stack(tmp_path).manage("serve", "--port", str(busy.getsockname()[1]), check=False)
    assert done.stderr.count("\n") == 1 and "already in use" in done.stderr


def test_on_a_home_network_a_closed_site_prints_a_way_in_with_its_qr_code(site):
    site.env |= {"SQ_SIGNUP": "invited", "SQ_BASE_URL": f"http://queens.test:{site.port}"}
    site.env["SQ_ALLOWED_HOSTS"] = "127.0.0.1"
    printed = site.serve().log.read_text()
    assert "▄▄▄▄▄" in printed
    newcomer = Visitor(site.url)
    newcomer.get("/accounts/login/")
    assert newcomer.post("/games/quick/", follow=False).status_code == 403
    newcomer.get(re.search(r"/accounts/welcome/\S+", printed)[0])
    assert newcomer.post("/games/quick/", follow=False).status_code == 302
