"""One game with a spoilt row harms only itself."""

import io
import json

import pytest
from django.core import mail
from django.core.management import CommandError, call_command

from games.people.services import deletion
from games.play.models import Game
from games.play.services import bot_turns, leaving
from games.site.health import health
from games.stats.models import Standing
from games.stats.services.rebuilding import rebuild
from tests.helpers import claim, client_of, fresh, make_user, move, play_out, start_game, url


def row(**fields):
    return lambda game: Game.objects.filter(pk=game.pk).update(**fields)


def first_move(**fields):
    return lambda game: game.moves.filter(ply=0).update(**fields)


IN_THE_LOG = {
    "unknown card": row(deck="1 2 unicorn"),
    "short deck": row(deck="1 2 3"),
    "no queens": row(queens=""),
    "rules": row(rules="chess"),
    "unreadable move": first_move(notation="fly", event=""),
    "illegal move": first_move(notation="block"),
    "reshuffle": first_move(reshuffle="unicorn"),
    "lost move": lambda game: game.moves.filter(ply=game.ply - 1).delete(),
    "lost seat": lambda game: game.seats.filter(number=1).delete(),
    "unknown bot": lambda game: game.seats.filter(number=1).update(user=None, bot="genius"),
}
IN_A_COPY = {
    "empty snapshot": row(position={}),
    "snapshot of another shape": row(position=["x"]),
    "event": first_move(event="?"),
}
DAMAGE = IN_THE_LOG | IN_A_COPY


def download(user, name):
    return b"".join(client_of(user).get(f"/export/{name}").streaming_content).decode()


@pytest.fixture
def command(monkeypatch):
    def run(name, out):
        monkeypatch.setattr(f"games.management.commands.{name}.require_migrated_database", list)
        call_command(name, stdout=out)

    return run


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_finished_game_is_named_and_skipped(ada, bo, kind, command):
    bad, good = move(start_game(ada, bo)), move(start_game(ada, bo))
    for game in (bad, good):
        leaving.resign(game_id=game.id, user_id=bo.pk)
        claim(game, ada)
    DAMAGE[kind](bad)
    lost = [bad.id] if kind in IN_THE_LOG else []

    assert len(download(ada, "games.jsonl").splitlines()) == 2 - len(lost)
    assert json.loads(download(ada, "account.json"))["damaged_games"] == lost
    assert download(ada, "results.csv").count("\n") == 3
    for path in ("/", "/players/ada/", "/players/ada/games/"):
        assert good.id in client_of(ada).get(path).text
    for page in ("", "replay/", "record.json", "review/"):
        assert client_of(ada).get(url(bad, page)).status_code in (200, 302, 409)

    command("rebuild", out := io.StringIO())
    assert (f"{bad.id}: skipped" in out.getvalue()) == bool(lost)
    assert Standing.objects.get(user=ada).tally["wins:2"] == 2 - len(lost)
    with pytest.raises(CommandError, match="1 of 2 games"):
        command("verify", out := io.StringIO())
    assert bad.id in out.getvalue() and good.id not in out.getvalue()


@pytest.mark.parametrize("kind", DAMAGE)
def test_nobody_is_held_in_a_damaged_game(ada, bo, kind):
    solo, shared = move(start_game(ada, bots=["easy"])), move(start_game(ada, bo))
    sound = start_game(ada, bo)
    for game in (solo, shared):
        DAMAGE[kind](game)
    assert sound.id in client_of(ada).get("/").text
    assert client_of(ada).post(url(solo, "resign/")).status_code == 302
    assert fresh(solo).status == "finished"
    deletion.delete_account(ada)
    assert fresh(shared).seated[0].has_left and fresh(sound).seated[0].has_left
    deletion.delete_account(bo)
    assert fresh(shared).status == "finished"
    rebuild()


def test_a_damaged_table_says_so_and_offers_the_way_out(ada, bo, caplog):
    game = start_game(ada, bo)
    DAMAGE["empty snapshot"](game)
    played = client_of(ada).post(url(game, "move/"), {"ply": 0, "move": "jester"})
    assert played.status_code == 409 and f"Game {game.id} is damaged" in played.text
    assert url(game, "resign/") in played.text and game.id in caplog.text
    assert url(game, "resign/") not in client_of(None).get(url(game)).text


def test_a_spoilt_event_does_not_keep_a_game_from_ending(ada, bo):
    game = move(start_game(ada, bo, wants_rating=True))
    DAMAGE["event"](game)
    assert play_out(game).ratings.count() == 2


def test_due_work_on_a_damaged_game_is_set_aside(ada, bo, clock):
    timed, sound = start_game(ada, bo, pace="1d"), start_game(ada, bo, pace="1d")
    bots = start_game(ada, bots=["easy"])
    while not bots.bot_to_move:
        bots = move(bots)
    for game in (timed, bots):
        DAMAGE["empty snapshot"](game)
    clock.run(days=1, minutes=5)
    bot_turns.take_bot_turn(bots.id, bots.ply)
    move(sound)
    assert fresh(sound).ply >= 2 and fresh(timed).ply == 0
    assert health()["oldest_due_seconds"] == 0


def test_a_damaged_game_holds_up_no_mail(bo, clock):
    gran = make_user("gran", mail=True)
    bad, good = start_game(gran, bo), start_game(gran, bo)
    DAMAGE["empty snapshot"](bad)
    clock.run(minutes=2)
    assert good.id in mail.outbox[0].body
