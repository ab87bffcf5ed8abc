import html
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.engine import reading
from games.play.presenters.people import cast, occupants_named
from games.replays.models import Upload
from games.replays.services import uploads
from tests.helpers import client_of, play_out, start_game
from tests.positions import random_game

DATA = random_game(1, players=3, moves=12).to_json()


def send(client, text):
    return client.post("/records/", {"file": SimpleUploadedFile("games", text.encode())})


def offered(page):
    return list(map(html.unescape, re.findall(r' name="record" value="([^"]*)"', page.text)))


@pytest.mark.parametrize("export", ["games.jsonl", "account.json"])
def test_a_game_can_be_picked_from_the_sites_own_download(ada, bo, export):
    games = [play_out(start_game(ada, bo)), play_out(start_game(ada, bots=["easy"], seed=2))]
    client = client_of(ada)
    page = send(client, b"".join(client.get(f"/export/{export}").streaming_content).decode())
    assert page.status_code == 200 and "ada, Pip (bot)" in page.text and not Upload.objects.exists()
    for game, record in zip(games, offered(page), strict=True):
        replay = client.post("/records/", {"record": record}, follow=True)
        assert f'max="{game.ply}"' in replay.text


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: json.dumps(json.loads(text), indent=2),
        lambda text: json.dumps(json.loads(text), sort_keys=True),
        lambda text: text.replace("\n", "\r\n"),
    ],
    ids=["pretty", "one line", "CRLF"],
)
def test_an_accounts_download_opens_however_it_was_saved_again(ada, bo, resave):
    game, client = play_out(start_game(ada, bo)), client_of(ada)
    text = b"".join(client.get("/export/account.json").streaming_content).decode()
    assert f'max="{game.ply}"' in client.get(send(client, resave(text)).url).text


def test_an_array_of_one_opens_at_once(db, client):
    assert send(client, json.dumps([DATA], indent=2)).status_code == 302


def test_the_list_names_a_bad_record_and_says_where_it_stopped(db, client, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_GAMES", 3)
    page = send(client, json.dumps([DATA, {}, DATA, DATA]))
    assert len(offered(page)) == 2 and "2. “format” is missing." in page.text
    assert "The rest of the file was not read." in page.text


@pytest.mark.parametrize(
    "text", ["[\n" * 400_000, "[" * 400_000, '{"a": [' + "1,\n" * 600_000], ids=len
)
def test_a_file_past_a_limit_is_refused_without_reading_on(db, client, text, monkeypatch):
    monkeypatch.delattr(reading._Text, "skip_broken_value")
    assert send(client, text).status_code == 422


def test_unused_reshuffles_are_not_kept(db, client):
    played = random_game(7, players=3).to_json()
    assert played["reshuffles"]
    send(client, json.dumps(played | {"reshuffles": [*played["reshuffles"], "1 " * 9999]}))
    assert json.loads(Upload.objects.get().record) == played


@pytest.mark.parametrize(
    "names",
    [["a", "a", "a 1"], ["easy", "Pip", "Pip (bot)"], ["easy", "easy", "Pip 1"], ["", "", "easy"]],
    ids=str,
)
def test_namesakes_are_told_apart(db, client, names):
    players = cast(occupants_named(names, [n for n, name in enumerate(names) if name == "easy"]))
    assert len({p.name for p in players}) == len({p.label for p in players}) == 3
    page = client.get(send(client, json.dumps(DATA | {"players": names})).url)
    assert page.text.count("<polyline") == 3


@pytest.mark.parametrize(
    "notes",
    [
        {"ending": "claimed", "ranks": [1, 2, 3]},
        {"ending": "queens", "ranks": [1, 2, 3]},
        {"ending": "too_long"},
        {"ending": "claimed", "left": [{"seat": 1, "ply": 0}] * 2},
        {"ending": "abandoned", "left": [{"seat": 1, "ply": 0}]},
        {"ending": "claimed", "left": [{"seat": 9, "ply": 0}, {"seat": 1, "ply": 13}]},
        {"ending": ["claimed"], "left": [{"seat": True, "ply": -1}, {"seat": 0.5}, 3, None]},
        {"left": "bo", "missed": {"a": 1}, "bots": [float("nan"), 10**400], "finished": 7},
        {"finished": "0001-01-01T00:00+23:00"},
    ],
    ids=lambda notes: str(notes)[:60],
)
def test_a_result_that_does_not_fit_the_game_is_ignored(db, client, notes):
    page = client.get(send(client, json.dumps(DATA | notes)).url, {"ply": 99}).text
    assert re.search(r'id="prompt"[^>]*>p\d (is|must)', page)
    assert len(offered(send(client, json.dumps([DATA | notes] * 2)))) == 2
