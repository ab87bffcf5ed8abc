"""A table that goes over the socket is held to all that a response is."""

import asyncio
import re
import zlib
from unittest import mock

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from accounts.models import User
from accounts.sessions import is_still_there
from games.people.services import deletion
from games.play.models import Game, Seat
from games.play.selectors.tables import versions_of
from games.play.services import devices, leaving
from games.play.views.pushes import table_for
from sleepingqueens.runtime.live import blocking
from sleepingqueens.runtime.live.topics import Watcher
from tests.accounts.test_sessions import ENDINGS
from tests.helpers import (
    HTMX,
    client_of,
    fresh,
    move,
    new_hub,
    open_table,
    play_out,
    start_game,
    url,
)
from tools.visitor import Page


def watcher(client, game, language="en", whole_story=False):
    session = client.session
    return Watcher(game.id, session["_auth_user_id"], session.session_key, language, whole_story)


def without_tokens(html):
    return re.sub(r'(csrfmiddlewaretoken" value=")[\w-]+', r"\1", html)


@pytest.mark.parametrize(
    ("options", "reader"),
    [
        ({"pace": "1d"}, {"time_zone": "Asia/Seoul", "language": "ko"}),
        ({"pace": "live", "bots": ["easy"]}, {"browser_time_zone": "Europe/Oslo"}),
        ({"here": ["Mia"]}, {"confirm_moves": True}),
    ],
)
def test_a_push_is_what_a_fetch_would_bring(ada, bo, clock, options, reader):
    """So every test of what a response may hold is a test of pushes."""
    User.objects.filter(pk=ada.pk).update(**reader)
    game, client = start_game(ada, bo, seed=3, **options), client_of(ada)
    Seat.objects.update(defence="ask")
    while game.status == "playing":
        story = game.ply % 5 == 0
        fetched = client.get(url(game, "?story" * story), **HTMX).text
        version, pushed = table_for(watcher(client, game, whole_story=story))
        assert (version, without_tokens(pushed)) == (game.version, without_tokens(fetched))
        game = move(game)
    assert game.ply > 20


def test_a_shared_device_is_pushed_no_hand_until_its_player_is_ready(ada, bo):
    game, client = start_game(ada, bo, here=["Mia"]), client_of(ada)
    assert "card held" not in table_for(watcher(client, game))[1]
    devices.lift_curtain(game_id=game.id, user_id=ada.pk)
    assert "card held" in table_for(watcher(client, game))[1]


def test_only_a_running_games_players_are_pushed_it(ada, bo, cy):
    running = start_game(ada, bo, is_public=True)
    assert table_for(watcher(client_of(cy), running)) is None
    assert table_for(watcher(client_of(cy), running)._replace(user=str(ada.pk))) is None
    for game in (open_table(ada), play_out(running), Game(id="gone")):
        assert table_for(watcher(client_of(ada), game)) is None


def test_a_player_who_left_is_pushed_no_hand(ada, bo, cy):
    game = start_game(ada, bo, cy)
    leaving.resign(game_id=game.id, user_id=ada.pk)
    assert "card held" not in table_for(watcher(client_of(ada), game))[1]


@pytest.mark.parametrize("ending", [*ENDINGS, "deletion", "expiry"])
def test_an_ended_session_is_pushed_nothing_even_if_its_socket_was_not_told(
    ada, bo, cy, clock, ending
):
    watching = watcher(client := client_of(ada), start_game(ada, bo, cy))
    assert table_for(watching)
    others = {
        "deletion": lambda *_: deletion.delete_account(ada),
        "expiry": lambda *_: clock.wait(days=181),
    }
    (ENDINGS | others)[ending](client, ada)
    assert table_for(watching) is None


class Socket:
    """A table's page, listening to a real hub whose blocking run in the test's transaction."""

    def __init__(self, client, game, cookie_of=None):
        query = f"{Page(client.get(url(game)).text).socket_query}&versions=1&push=en"
        cookie = f"sessionid={(cookie_of or client).session.session_key}"
        self._scope = {"path": "/live/", "query_string": query.encode()}
        self._scope["headers"] = [(b"cookie", cookie.encode())]
        self.hub = new_hub(lambda held: is_still_there(held.user, held.session))

    def run(self, story):
        async def opened():
            incoming, self._sent = asyncio.Queue(), asyncio.Queue()
            incoming.put_nowait({"type": "websocket.connect"})
            task = asyncio.create_task(self.hub(self._scope, incoming.get, self._sent.put))
            await self._sent.get()
            await asyncio.wait_for(story(), 30)
            task.cancel()

        with mock.patch.object(
            blocking, "run", lambda _, work, *given: sync_to_async(work)(*given)
        ):
            async_to_sync(opened)()

    async def next(self):
        """The version, and the table if one came."""
        message = await self._sent.get()
        text = zlib.decompress(message["bytes"]).decode() if "bytes" in message else message["text"]
        version, _, html = text.partition("\n")
        return int(version), html


def test_tables_arrive_in_order_whatever_order_their_signals_come_in(ada, bo):
    game = start_game(ada, bo)
    socket = Socket(client_of(ada), game)

    async def story():
        assert await socket.next() == (game.version, "")
        first, second = [await sync_to_async(move)(game) for _ in range(2)]
        socket.hub.deliver(f"game:{game.id}={second.version} game:{game.id}={first.version}")
        version, html = await socket.next()
        assert (version, Page(html).ply) == (second.version, second.ply)
        third = await sync_to_async(move)(game)
        socket.hub.deliver(f"game:{game.id}={first.version} game:{game.id}={third.version}")
        assert Page((await socket.next())[1]).ply == third.ply

    socket.run(story)


def test_the_mover_is_told_the_version_and_not_sent_the_table_twice(ada, bo):
    game = start_game(ada, bo)
    socket = Socket(client_of(ada), game)

    async def story():
        await socket.next()
        version = (await sync_to_async(move)(game)).version
        socket.hub.deliver(f"game:{game.id}={version},{ada.pk}")
        assert await socket.next() == (version, "")

    socket.run(story)


@pytest.mark.parametrize("holder", ["ada", "bo"])
def test_a_pass_without_its_own_cookie_hears_versions_and_no_cards(ada, bo, holder):
    game = start_game(ada, bo)
    socket = Socket(client_of(ada), game, client_of(User.objects.get(username=holder)))

    async def story():
        await socket.next()
        version = (await sync_to_async(move)(game)).version
        socket.hub.deliver(f"game:{game.id}={version}")
        assert await socket.next() == (version, "")

    socket.run(story)


def test_one_query_answers_every_page_that_comes_back(ada, bo, django_assert_num_queries):
    games = [fresh(start_game(ada, bo)), move(start_game(bo, ada))]
    with django_assert_num_queries(1):
        found = versions_of([*(game.id for game in games), "gone"])
    assert found == {game.id: game.version for game in games}


def test_the_latest_moves_lay_the_same_table_as_the_whole_log(ada, bo, cy, clock):
    def felt(query):
        return without_tokens(client.get(url(game, query), **HTMX).text.split('id="story"')[0])

    game, client = start_game(ada, bo, cy, bots=["easy"], seed=5, win_by="all_awake"), client_of(cy)
    while game.status == "playing":
        game = move(game)
        assert game.ply % 4 or felt("") == felt("?story")
    assert 'id="whole-story"' in client.get(url(game), **HTMX).text


def test_a_push_from_the_game_that_a_move_kept_is_the_same(ada, bo, clock, monkeypatch):
    monkeypatch.setattr("games.play.views.pushes.KEPT_SECONDS", 600)
    game, clients = start_game(ada, bo, pace="1d", seed=3), [client_of(ada), client_of(bo)]
    for _ in range(20):
        mover, watching = clients[game.to_move], watcher(clients[1 - game.to_move], game)
        sent = {"ply": game.ply, "move": Page(mover.get(url(game)).text).moves[0]}
        mover.post(url(game, "move/"), sent, **HTMX)
        read, game = table_for(watching), fresh(game)
        with mock.patch.object(Game, "with_id", side_effect=AssertionError):
            assert table_for(watching, game.version) == read


def test_a_page_of_the_first_release_is_told_to_reload(ada, bo, settings):
    address, client = url(start_game(ada, bo)), client_of(ada)
    update = {"HX-Request": "true", "HX-Target": "stage"}
    old = client.get(address, headers=update)
    assert old["HX-Refresh"] == "true" and "card held" in old.text
    today = client.get(address, headers=update | {"X-Static": settings.STATIC_URL})
    assert "HX-Refresh" not in today and "HX-Refresh" not in client.get(address, **HTMX)
