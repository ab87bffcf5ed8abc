import csv
import io
import json
import re

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from games.engine.cards import CARD_NAMED
from games.engine.parsing import parse_record
from games.play import limits
from games.play.services import hints
from games.replays.models import Review, Upload
from games.replays.services import reviews
from games.stats.models import Standing
from games.stats.selectors import history
from games.stats.selectors.exports import as_text
from tests.helpers import HTMX, client_of, fresh, make_user, open_table, play_out, start_game, url
from tests.positions import position, random_game
from tools.visitor import PASSWORD


@pytest.fixture
def game(ada, bo):
    return play_out(start_game(ada, bo, seed=3))


def download(user, name):
    response = client_of(user).get(f"/export/{name}")
    assert response.streaming
    return b"".join(response.streaming_content).decode()


def listed(reader, path):
    return re.findall(r'id="game-(\w+)"', client_of(reader).get(path).text)


@pytest.mark.parametrize("page", ["replay/", "replay/?ply=0", "record.json", "review/"])
def test_nothing_of_a_game_in_progress_is_reachable(ada, bo, page):
    assert client_of(ada).get(url(start_game(ada, bo), page)).status_code == 403


def test_anyone_with_the_link_can_watch_with_no_hand(ada, bo, client):
    page = client.get(url(start_game(ada, bo))).text
    assert "You are watching" in page and 'id="bed-1"' in page and "card held" not in page


def test_the_record_replays_to_the_same_end(game, client):
    record = parse_record(client.get(url(game, "record.json")).text)
    assert record.players == ("ada", "bo") and record.replay()[0] == game.state


def test_a_replay_shows_all_cards_or_what_one_seat_knew(game, client):
    face_up, as_bo = (client.get(url(game, f"replay/?ply=0&seat={seat}")).text for seat in ("", 1))
    assert face_up.count(", asleep") == 12 and "open-hand" in face_up
    assert ", asleep" not in as_bo and "open-hand" not in as_bo
    assert re.findall(r'data-card="(\w+)"', as_bo) == sorted(
        game.deck.split()[5:10], key=lambda c: int(CARD_NAMED[c])
    )


@pytest.mark.parametrize(
    ("asked", "shown"), [("7", 7), ("99999999999999", None), ("-1", 0), ("²", 0)]
)
def test_every_ply_has_an_address(game, client, asked, shown):
    page = client.get(url(game, "replay/"), {"ply": asked}).text
    assert f'data-ply="{game.ply if shown is None else shown}"' in page


def test_an_uploaded_record_can_be_watched_and_touches_no_stats(ada):
    record = random_game(1)
    record.players = ("<script>alert(1)</script>", "ada", *record.players[2:])
    saved = json.dumps(record.to_json(), indent=2).encode("utf-16")
    response = client_of(ada).post("/records/", {"file": SimpleUploadedFile("game.txt", saved)})
    page = client_of(None).get(response.url, {"ply": 9}).text
    assert 'data-ply="9"' in page and "&lt;script&gt;" in page and "<script>alert" not in page
    assert not Standing.objects.exists()


def test_a_bad_paste_is_explained_and_kept(db, client):
    text = json.dumps(random_game(1).to_json() | {"moves": ["block"]})
    response = client.post("/records/", {"record": text})
    assert (
        response.status_code == 422 and "Move 1 (block): Nobody is attacking you." in response.text
    )
    assert "sleeping-queens/1" in response.text and not Upload.objects.exists()


def test_games_among_friends_are_not_listed_for_strangers(game, ada, bo, cy):
    public = play_out(start_game(ada, bo, is_public=True))
    for path in ("/players/ada/", "/players/ada/games/"):
        assert listed(bo, path) == [public.id, game.id]
        assert listed(cy, path) == listed(None, path) == [public.id]
    assert "Head to head" not in client_of(cy).get("/players/ada/").text


def test_a_hidden_profile_is_seen_only_by_its_owner(ada, bo):
    User.objects.filter(pk=ada.pk).update(is_hidden=True)
    for path in ("/players/ada/", "/players/ada/games/"):
        assert [client_of(user).get(path).status_code for user in (ada, bo)] == [200, 404]


def test_a_history_is_filtered_and_paged(ada, bo, cy, clock):
    old = play_out(start_game(ada, bo))
    clock.wait(days=3)
    big, solo = play_out(start_game(ada, bo, cy)), play_out(start_game(ada, bots=["easy"]))
    for query, games in {
        "opponent=BO": [big, old],
        "opponent=Pip": [solo],
        "opponent=' or 1=1": [],
        "size=3": [big],
        "until=2027-03-01": [old],
        "since=2027-03-02": [solo, big],
        "result=won": [g for g in (solo, big, old) if g.seated[0].rank == 1],
        "result=lost": [g for g in (solo, big, old) if g.seated[0].rank > 1],
    }.items():
        assert listed(ada, f"/players/ada/games/?{query}") == [g.id for g in games], query
    first, older = history.page_of_games(ada, ada, history.Filters(), size=2)
    rest, none = history.page_of_games(ada, ada, history.Filters(before=older), size=2)
    assert [item.summary.id for item in first + rest] == [solo.id, big.id, old.id] and none is None
    assert client_of(ada).get("/players/ada/games/?since=9999-12-31").status_code == 422


def test_exports_hold_finished_games_only(game, ada, bo):
    running = start_game(ada, bo, seed=9)
    (line,) = download(ada, "games.jsonl").splitlines()
    assert parse_record(line).replay()[0] == game.state
    everything = download(ada, "account.json")
    assert json.loads(everything)["account"][0]["username"] == "ada"
    assert running.deck not in everything and ada.password not in everything


def test_a_name_never_acts_as_a_formula(game, ada, bo):
    User.objects.filter(pk=bo.pk).update(username="=cmd|' /C calc'!A0")
    (row,) = csv.DictReader(io.StringIO(download(ada, "results.csv").lstrip("\ufeff")))
    assert (row["opponents"], row["rank"]) == ("'=cmd|' /C calc'!A0", str(game.seated[0].rank))
    assert [as_text(cell)[0] for cell in ("+1", "-1", "@a", " =1", "\t1", "＝1")] == ["'"] * 6


def test_deleting_an_account_removes_the_name_everywhere_and_keeps_the_others_history(bo, cy):
    gran = make_user("Wilhelmina", mail=True, time_zone="Asia/Seoul")
    finished = play_out(start_game(gran, bo, wants_rating=True))
    running, waiting, rating = start_game(gran, bo, cy), open_table(gran), bo.standing.rating
    client, elsewhere = client_of(gran), client_of(gran)
    client.post("/records/", {"record": client.get(url(finished, "record.json")).text})
    assert client.post("/settings/delete/", {"password": "wrong"}).status_code == 422
    client.post("/settings/delete/", {"password": PASSWORD})
    for model in apps.get_models():
        assert not re.search("Wilhelmina|Seoul", str(list(model.objects.values()))), model
    assert (fresh(running).seated[0].bot, fresh(waiting).status) == ("baseline", "cancelled")
    assert elsewhere.get("/settings/").status_code == 302
    assert listed(bo, "/players/bo/games/") == [finished.id]
    assert "Former player" in client_of(bo).get(url(finished, "replay/")).text
    assert Standing.objects.get(user=bo).rating == rating


def test_a_hint_is_hards_move_with_a_reason_and_only_against_bots(ada, bo):
    state = position("knight", awake=["heart cat", "pancake"], discards="dragon dragon dragon")
    assert client_of(ada).post(url(start_game(ada, bo), "hint/")).status_code == 403
    game = start_game(ada, bots=["easy"], state=state)
    assert "Finding a hint" in client_of(ada).post(url(game, "hint/"), **HTMX).text
    hints.give_hint(game.id, 0, 0)
    page = client_of(ada).get(url(game)).text
    assert (
        "Knight: take the Pancake Queen.</b> <span>All three Dragons are in the discard pile"
        in page
    )
    assert "Dragons" not in client_of(bo).get(url(game), **HTMX).text


def test_a_review_runs_once_and_joins_the_replay(ada, bo, monkeypatch):
    game = play_out(start_game(ada, bo))
    assert "<progress" in client_of(ada).post(url(game, "review/"), **HTMX).text
    reviews.run_due()
    client_of(bo).post(url(game, "review/"))
    assert (Review.objects.get().attempts, Review.objects.get().due_at) == (1, None)
    for language, words in (("en", "Chance to win, move by move"), ("ko", "수마다 이길 확률")):
        assert (
            words
            in client_of(None).get(url(game, "replay/"), headers={"Accept-Language": language}).text
        )
    monkeypatch.setattr(limits, "REVIEWS_A_DAY", 1)
    assert client_of(ada).post(url(play_out(start_game(ada, bo)), "review/")).status_code == 429


QUERIES = {"/": 21, "/lobby/": 15, "/players/ada/": 17, "/players/ada/games/": 11, "/leaderboard/": 19, "/stats/": 8,
           "{running}": 12, "{finished}": 24, "{finished}replay/": 11}  # fmt: skip


@pytest.mark.parametrize("games", [1, 4])
def test_query_counts_do_not_grow_with_the_games(ada, django_assert_num_queries, games):
    for number in range(games):
        other = make_user(f"p{number}")
        finished, running = (
            play_out(start_game(ada, other, wants_rating=True)),
            start_game(ada, other),
        )
        open_table(other, is_public=True)
    client = client_of(ada)
    for path, count in QUERIES.items():
        path = path.format(running=url(running), finished=url(finished))
        client.get(path)
        with django_assert_num_queries(count, info=path):
            assert client.get(path).status_code == 200
