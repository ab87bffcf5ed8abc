"""Two sites that share a host, a Redis or a past leave each other alone."""

import re
import shutil

import pytest
from websockets.sync.client import connect

from tests.sites import embedded_site
from tests.stack.test_serve import listen
from tools.stack import Stack
from tools.visitor import Page, Visitor

pytestmark = pytest.mark.stack

CALL = "from sleepingqueens.runtime.live import relay; relay.publish('call:1=/games/{}/')"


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
    with embedded_site(tmp_path / "site") as site:
        site.env["REDIS_URL"] = f"{redis}/1"
        assert first_call_heard(site.serve(), neighbour) == "/games/ours/"


def test_a_copy_of_a_running_sites_folder_does_not_call_its_players(tmp_path):
    with embedded_site(tmp_path / "site") as site:
        site.serve()
        shutil.copytree(site.folder / "data/listeners", tmp_path / "copy/data/listeners")
        assert first_call_heard(site, Stack(tmp_path / "copy")) == "/games/ours/"


@pytest.fixture(scope="module")
def two_sites(tmp_path_factory):
    """As after the README's steps for a demo."""
    folder = tmp_path_factory.mktemp("two")
    inside = {"SQ_DATA_DIR": str(folder / "data/demo")}
    with embedded_site(folder) as real, Stack(folder, inside) as demo:
        demo.manage("demo", "--games", "1", "--players", "5")
        yield real.serve(), demo.serve()


@pytest.fixture
def one_browser(two_sites):
    here, there = (Visitor(site.url) for site in two_sites)
    there.session = here.session
    return here, there


def test_a_guest_outlasts_playing_and_signing_out_next_door(one_browser):
    here, there = one_browser
    ours, theirs = (visitor.make_game(seats=2) for visitor in one_browser)
    assert theirs in there.get("/").text
    there.post("/accounts/logout/")
    assert ours in here.get("/").text and theirs not in there.get("/").text


def test_an_open_form_and_a_program_both_outlast_a_sign_in_next_door(one_browser):
    here, there = one_browser
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', here.get("/").text)[1]
    there.sign_up("ada")
    next_door = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', there.get("/").text)[1]
    assert here.post("/games/new/", seats=2, csrfmiddlewaretoken=next_door).status_code == 403
    assert here.make_game(seats=2, csrfmiddlewaretoken=token)
    there.post("/accounts/logout/")
    there.sign_up("bo")
    assert here.make_game(seats=2)  # with whatever `csrftoken` now holds


def test_a_socket_finds_its_own_sites_cookie(one_browser):
    here, there = one_browser
    game = here.make_game(seats=2)
    there.make_game(seats=2)
    friend = Visitor(here.url)
    friend.post(f"{game}join/")
    address = f"{here.url.replace('http', 'ws')}/live/?{Page(here.get(game).text).socket_query}"
    cookies = {"Cookie": here.cookie_header}
    while (table := here.table(game)).moves:  # only another's move is pushed
        here.move(game, table.ply, table.moves[0])
    with connect(f"{address}&push=en", additional_headers=cookies, proxy=None) as tab:
        tab.recv(10)
        table = friend.table(game)
        friend.move(game, table.ply, table.moves[0])
        assert isinstance(tab.recv(10), bytes)  # the table itself, and not just its version
