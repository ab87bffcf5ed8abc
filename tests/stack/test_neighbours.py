"""Two sites that share a host, a Redis or a past leave each other alone."""

import shutil

import pytest

from tests.stack.test_serve import listen
from tools.stack import Stack
from tools.visitor import Page, Visitor

pytestmark = pytest.mark.stack

CALL = "from sleepingqueens.live import relay; relay.publish('call:1=/games/{}/')"


def first_call_heard(site, neighbour):
    """The neighbour calls its first player to a table, and then the site calls its own."""
    ada = Visitor(site.url).sign_up("ada")
    with listen(site, Page(ada.get("/").text).socket_query) as tab:
        tab.recv(10)
        neighbour.python(CALL.format("theirs"))
        site.python(CALL.format("ours"))
        return next(signal for signal in tab if signal.startswith("/"))


def test_sites_on_two_databases_of_one_redis_hear_only_their_own_calls(tmp_path, real_servers):
    redis = real_servers[1].url.removesuffix("/0")
    neighbour = Stack(tmp_path / "neighbour", {"REDIS_URL": f"{redis}/2"})
    with Stack(tmp_path / "site", {"REDIS_URL": f"{redis}/1"}) as site:
        assert first_call_heard(site.serve(), neighbour) == "/games/ours/"


def test_a_copy_of_a_running_sites_folder_does_not_call_its_players(tmp_path):
    with Stack(tmp_path / "site") as site:
        site.serve()
        shutil.copytree(site.folder / "data/listeners", tmp_path / "copy/data/listeners")
        assert first_call_heard(site, Stack(tmp_path / "copy")) == "/games/ours/"
