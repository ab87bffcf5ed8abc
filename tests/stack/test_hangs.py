import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psycopg
import pytest
import requests
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.sites import site_on_servers
from tools.stack import wait_for
from tools.visitor import Visitor

pytestmark = pytest.mark.stack


@pytest.fixture
def site(tmp_path, real_servers):
    """One web process on PostgreSQL."""
    with site_on_servers(tmp_path, real_servers) as site:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
        try:
            site.start("web", "web", "--port", str(site.port))
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        site.wait_until_up(site.url)
        yield site


def test_a_lock_that_stays_held_costs_only_those_who_need_it(site):
    ada = Visitor(site.url).sign_up("ada")
    game = ada.make_game("quick", bots=1)
    with psycopg.connect(site.env["DATABASE_URL"]) as holder:
        holder.execute("SELECT FROM games_game FOR UPDATE")
        refused = ada.move(game, 0, "king 1")
        assert refused.status_code == 503 and "try again in a moment" in refused.text
        assert ada.get(game).ok and ada.get("/healthz").json()["database"] == "ok"
    assert ada.move(game, 0, "king 1").status_code < 500


@pytest.mark.parametrize("table", ["rate_limits", "django_session"])
def test_a_write_that_django_would_hush_up_is_a_503_too(site, table):
    ada = Visitor(site.url).sign_up("ada")
    with psycopg.connect(site.env["DATABASE_URL"]) as holder:
        holder.execute(f"LOCK {table} IN EXCLUSIVE MODE")
        assert Visitor(site.url).post("/games/quick/", bots=1).status_code == 503
        assert ada.get("/").ok
    assert Visitor(site.url).post("/games/quick/", bots=1).ok


def test_the_health_check_answers_while_every_thread_is_stuck(site):
    ada = Visitor(site.url).sign_up("ada")
    with ThreadPoolExecutor(8) as pool, psycopg.connect(site.env["DATABASE_URL"]) as holder:
        holder.execute("LOCK django_session")
        pages = [pool.submit(ada.get, "/") for _ in range(8)]
        wait_for(lambda: ada.get("/healthz").json()["status"] == "degraded")
    assert all(page.result().ok for page in pages)
    wait_for(lambda: ada.get("/healthz").json()["status"] == "ok")


def test_a_database_that_takes_no_writes_is_down(site):
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {admin.info.dbname} SET default_transaction_read_only = on")
        others = (
            "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        admin.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}")
    assert requests.get(f"{site.url}/lobby/").ok  # the dead connections cost no request
    assert requests.get(f"{site.url}/healthz").status_code == 503


def test_waiting_browsers_never_use_up_the_open_files(site):
    def admitted():
        count = 0
        with ExitStack() as tabs:
            for _ in range(280):
                address = f"{site.url.replace('http', 'ws')}/live/?game=a"
                with suppress(ConnectionClosed):
                    count += bool(tabs.enter_context(connect(address, proxy=None)).recv(10))
            assert requests.get(f"{site.url}/lobby/").ok
        return count

    assert admitted() == 280
    site.member("web").rlimit(resource.RLIMIT_NOFILE, (256, 256))
    assert 100 < admitted() <= 128


def test_a_lone_web_process_puts_its_own_address_in_links(site):
    ada = Visitor(site.url).sign_up("ada")
    game = ada.make_game(seats=2)
    assert site.url + game in ada.get(game).text
