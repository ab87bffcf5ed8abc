import asyncio
from unittest import mock

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.core import mail
from django.urls import get_resolver

from games.circles.models import Member
from games.circles.services import joining
from games.moderation.services import blocks
from games.notifications.services import subscriptions
from games.people.services import custody, deletion
from games.play import jobs
from games.play.refusals import NotYours
from games.play.selectors import access
from games.play.services import invitations, sweep, tables
from games.replays.services import uploads
from sleepingqueens.runtime.live import blocking
from sleepingqueens.runtime.live.topics import make_pass
from tests.circles.helpers import at
from tests.helpers import (
    client_of,
    fresh,
    make_user,
    move,
    new_hub,
    open_table,
    play_out,
    start_game,
    url,
)
from tests.people.helpers import a_class, now, remove
from tests.positions import random_game

pytestmark = pytest.mark.django_db
WAYS_OUT = {
    "removed": remove,
    "left": lambda circle, keeper, user: joining.leave(circle_id=circle.id, user=user),
}


def text_of(response):
    return b"".join(response.streaming_content).decode() if response.streaming else response.text


@pytest.mark.parametrize("way_out", WAYS_OUT)
def test_an_adult_who_is_out_of_the_circle_is_out_of_its_childrens_games(ada, bo, cy, way_out):
    circle, mina, _otto = a_class(ada, bo, cy)
    with_child, with_adult, client = start_game(bo, mina), start_game(bo, cy), client_of(bo)
    WAYS_OUT[way_out](circle, ada, bo)
    assert fresh(with_child).seat_of(bo.pk).has_left and fresh(with_adult).plays_here(bo.pk)
    for action in ("say/", "poke/", "move/", "decline/", "rematch/", "seen/"):
        sent = {"phrase": "hello", "ply": 0, "move": "jester"}
        assert client.post(url(with_child, action), sent).status_code == 404, action
    assert (
        client.get(url(with_child)).status_code == 404
        and url(with_child) not in client.get("/").text
    )
    assert url(with_child) in client_of(ada).get(at(circle)).text


def test_they_keep_their_history_without_the_childs_name(ada, bo):
    circle, mina, _otto = a_class(ada, bo)
    game = play_out(start_game(bo, mina))
    invitations.invite(game_id=(table := open_table(bo)).id, host=bo, name=mina.username)
    invitations.decline(game_id=table.id, user_id=mina.pk)
    tables.cancel(game_id=table.id, user_id=bo.pk)
    blocks.block(user=bo, other=mina)
    remove(circle, ada, bo)
    pages = ["/", "/settings/", "/leaderboard/", "/players/bo/", "/players/bo/games/", "/people/"]
    pages += [url(game, page) for page in ("", "replay/", "record.json", "report/")]
    pages += ["/export/" + name for name in ("account.json", "games.jsonl", "results.csv")]
    for page in [*pages, "/games/together/", url(open_table(bo))]:
        response = client_of(bo).get(page)
        text = text_of(response)
        assert response.status_code == 200 and "Mina" not in text, page
        assert mina.username not in text and mina.generated_nickname not in text, page
    assert url(game) not in client_of(bo).get("/players/bo/games/", {"opponent": "Mina"}).text
    assert [
        client_of(bo).post(url(game, a), {"phrase": "hello"}).status_code
        for a in ("say/", "rematch/")
    ] == [403, 403]


def test_their_board_stops_following_the_child(ada, bo):
    circle, mina, _otto = a_class(ada, bo)
    play_out(start_game(bo, mina))
    assert "Mina" in client_of(bo).get("/leaderboard/").text
    remove(circle, ada, bo)
    assert "Mina" not in client_of(bo).get("/leaderboard/").text


def test_no_nudge_tells_them_of_the_child(ada, clock):
    adult = make_user("eve", mail=True)
    circle, mina, _otto = a_class(ada, adult)
    game = start_game(adult, mina, pace="1d")
    game.seats.update(missed=2)
    clock.run(days=1, seconds=1)
    mail.outbox.clear()
    remove(circle, ada, adult)
    clock.run(minutes=2), play_out(game), clock.run(minutes=2)
    assert [sent.subject for sent in mail.outbox] == ["Your game with Former player is over"]
    assert "Mina" not in mail.outbox[0].body


def test_those_on_their_device_go_too(ada, bo):
    circle, mina, _otto = a_class(ada, bo)
    joining.bring(circle_id=circle.id, user=bo, name="Kit")
    circle.members.update(state="in")
    game, room = start_game(bo, mina, here=["Kit"]), open_table(mina, 4)
    tables.join(game_id=room.id, user=bo, here=["Kit"])
    remove(circle, ada, bo)
    assert [[seat.user for seat in fresh(table).people] for table in (game, room)] == [[mina]] * 2


def test_tidy_cuts_off_whom_an_earlier_release_left_playing(ada, bo):
    _circle, mina, _otto = a_class(ada, bo)
    game = start_game(bo, mina)
    Member.objects.filter(user=bo).update(state="removed")
    sweep.tidy()
    assert fresh(game).seat_of(bo.pk).has_left


def test_each_route_that_is_listed_for_children_exists():
    assert set(get_resolver().reverse_dict) >= access.CHILDRENS_ROUTES


def test_a_route_that_is_not_listed_is_closed_to_children(ada):
    _circle, mina, _otto = a_class(ada)
    with mock.patch.object(access, "CHILDRENS_ROUTES", access.CHILDRENS_ROUTES - {"rules"}):
        assert [client_of(user).get("/rules/").status_code for user in (mina, ada)] == [403, 200]


def test_the_services_hold_a_child_to_the_same(ada):
    circle, mina, otto = a_class(ada)
    for act in (
        lambda: open_table(mina, is_public=True),
        lambda: open_table(mina, here=["Kit"]),
        lambda: joining.create(user=mina, name="Ours", picture="moon"),
        lambda: joining.leave(circle_id=circle.id, user=mina),
        lambda: joining.bring(circle_id=circle.id, user=mina, name="Kit"),
        lambda: custody.issue_link(user=mina, player=mina),
        lambda: custody.issue_link(user=mina, player=otto),
        lambda: subscriptions.subscribe(user=mina, endpoint="", p256dh="", auth=""),
        lambda: uploads.keep(
            data=str(random_game(1).to_json()).replace("'", '"').encode(), user=mina, key=""
        ),
    ):
        with pytest.raises(NotYours):
            act()
    assert not deletion.delete_account(mina, only_if=lambda child: access.may_change(mina, child))
    client_of(mina).post("/games/quick/", {"nickname": "Call 555"})
    assert now(mina).name == "Mina"


@pytest.fixture
def listen(django_capture_on_commit_callbacks):
    """What a socket is sent as it opens, and then during each step."""

    def heard(page, user, *steps):
        hub, signals, found = new_hub(), [], []
        query = f"game={page}&versions=1" + (f"&pass={make_pass(user.pk, 'abc')}" if user else "")

        def act(step):
            with django_capture_on_commit_callbacks(execute=True):
                step()

        async def story():
            incoming, sent = asyncio.Queue(), asyncio.Queue()
            incoming.put_nowait({"type": "websocket.connect"})
            scope = {"path": "/live/", "query_string": query.encode(), "client": ("::1", 1)}
            task = asyncio.create_task(hub(scope, incoming.get, sent.put))
            await sent.get()
            for step in (lambda: None, *steps):
                await sync_to_async(act)(step)
                hub.deliver(" ".join(signals))
                signals.clear()
                for _turn in range(20):  # the hub's questions queue behind these
                    await sync_to_async(int)()
                found.append([sent.get_nowait()["text"] for _ in range(sent.qsize())])
            task.cancel()

        with (
            mock.patch.object(blocking, "run", lambda _, work, *given: sync_to_async(work)(*given)),
            mock.patch.object(jobs, "_signal", signals.append),
        ):
            async_to_sync(story)()
        return found

    return heard


def test_to_an_outsiders_socket_a_childs_game_does_not_exist(ada, bo, listen):
    _circle, mina, otto = a_class(ada)
    game = start_game(mina, otto)
    nothing = listen("0" * 20, None, lambda: move(game))
    assert nothing == [["changed"], []]
    assert [listen(game.id, user, lambda: move(game)) for user in (None, bo)] == [nothing] * 2
    version = fresh(game).version
    assert listen(game.id, ada, lambda: move(game)) == [[str(version)], [str(version + 1)]]


def test_a_socket_stops_hearing_a_room_when_a_child_comes(ada, listen):
    _circle, mina, _otto = a_class(ada)
    game = open_table(ada)
    heard = listen(
        game.id, None, lambda: tables.join(game_id=game.id, user=mina), lambda: move(game)
    )
    assert heard[1:] == [["changed"], []]


@pytest.mark.parametrize("page", ["circle", "game"])
def test_a_removed_members_socket_falls_silent(ada, bo, listen, page):
    circle, mina, otto = a_class(ada, bo)
    game = start_game(mina, otto)

    def stir():
        move(game), jobs.announce_page(f"circle-{circle.id}")

    name = game.id if page == "game" else f"circle-{circle.id}"
    heard = listen(name, bo, stir, lambda: remove(circle, ada, bo), stir)
    assert heard[1] and heard[2:] == [["changed"], []]
    assert listen(name, None, stir) == listen(name, bo, stir) == [["changed"], []]


def test_nobody_hears_anothers_search(ada, bo, listen):
    name = f"seek-{ada.pk}"
    heard = [listen(name, user, lambda: jobs.announce_page(name))[1] for user in (ada, bo, None)]
    assert heard == [["changed"], [], []]
