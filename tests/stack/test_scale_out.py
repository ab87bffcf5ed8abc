import pytest
from websockets.sync.client import connect

from benchmarks.drill import drill
from tests.sites import site_on_servers
from tools.visitor import PASSWORD, Visitor, play_over_http

pytestmark = pytest.mark.stack


def test_two_web_servers_and_two_workers_act_as_one_site(tmp_path, real_servers):
    with site_on_servers(tmp_path, real_servers) as site:
        first, second = site.scale_out()
        ada, bo = Visitor(first).sign_up("ada"), Visitor(second).sign_up("bo")
        game = ada.make_game(seats=3, bots=1)
        with connect(
            f"{first.replace('http', 'ws')}/live/?game={game.split('/')[2]}", proxy=None
        ) as tab:
            tab.recv(10)
            bo.post(f"{game}join/")
            assert tab.recv(10).isdigit()
        ada.url, bo.url = second, first  # each sign-in holds on the other server
        assert play_over_http(game, ada, bo)
        assert (
            ada.get("/settings/").text.split("data-key=")[1][:89]
            == bo.get("/settings/").text.split("data-key=")[1][:89]
        )
        for url in (first, second, first, second, first):
            Visitor(url).post("/accounts/login/", login="ada", password="wrong")
        assert (
            "Too many failed"
            in Visitor(second).post("/accounts/login/", login="ada", password=PASSWORD).text
        )
        health = ada.get("/healthz").json()
        assert (health["database"], health["broker"]) == ("ok", "ok") and health[
            "oldest_due_seconds"
        ] < 60


def test_the_short_fault_drill(tmp_path, real_servers, monkeypatch):
    monkeypatch.setattr("benchmarks.drill.HEALTH_SECONDS", 30)  # speed is for `make drill`
    assert drill(tmp_path, *real_servers, games=10) == []
