"""The table, the replay, the review, the record and its upload all tell the same result."""

import csv
import io
import json
import re

import pytest
from django.apps import apps
from django.core import mail
from django.core.management import call_command

from accounts.models import User
from games.play import limits
from games.play.services import leaving
from games.replays.models import Review
from games.replays.services import reviews
from games.replays.views import review_context
from tests.helpers import (
    OLD_SHAPES,
    claim,
    client_of,
    fresh,
    make_user,
    move,
    play_out,
    start_game,
    url,
)

KOREAN = {"headers": {"Accept-Language": "ko"}}


def resign(game, *people):
    for person in people:
        leaving.resign(game_id=game.id, user_id=person.pk)
    return fresh(game)


def some_moves(game, count=6):
    for _ in range(count):
        game = move(game)
    return game


def the_leavers_bot_wins(ada, bo):
    games = (play_out(resign(some_moves(start_game(ada, bo, seed=n)), bo)) for n in range(20))
    return next(game for game in games if game.state.winners == (1,))


def claimed(ada, bo, moves=6):
    game = resign(some_moves(start_game(ada, bo), moves), bo)
    claim(game, ada)
    return fresh(game)


ENDINGS = {
    "the leaver's bot wins": (the_leavers_bot_wins, "ada wins!", [1, 0]),
    "claimed": (claimed, "ada wins!", [1, 0]),
    "against bots": (lambda a, b: resign(some_moves(start_game(a, bots=["easy"])), a), "Pip wins!", [0, 1]),
    "all left": (lambda a, b: resign(some_moves(start_game(a, b)), a, b), "No winner", [0, 0]),
}  # fmt: skip


def text_of(id_, page):
    return re.search(f'id="{id_}"[^>]*>([^<]*)', page.text)[1]


def stored_by_the_first_release(game):
    """It followed the cards alone, and judged every move."""
    last = [float(seat in game.state.winners) for seat in (0, 1)] if game.state.winners else None
    moves = game.moves.order_by("ply")
    better = [{"ply": m.ply, "seat": m.seat, "played": m.notation, "move": "jester", "gain": 0.1} for m in moves]  # fmt: skip
    result = {
        "chances": [[0.4, 0.6]] * game.ply + [last or [0.4, 0.6]],
        "turning_points": [],
        "better_moves": better,
        "shares": [{"choices": -0.1, "margin": 0.01, "luck": 0.6}] * 2,
    }
    Review.objects.create(game=game, result=result)
    OLD_SHAPES.redo_reviews(apps, None)


@pytest.mark.parametrize("name", ENDINGS)
def test_every_page_tells_the_same_result(ada, bo, client, name, tmp_path):
    play, headline, chances = ENDINGS[name]
    game = play(ada, bo)
    table = client.get(url(game))
    said = f"{text_of('result-headline', table)} {text_of('result-reason', table)}"
    assert said.startswith(headline)
    assert text_of("prompt", client.get(url(game, "replay/?ply=999"))) == said

    record = client.get(url(game, "record.json")).json()
    as_released = {key: value for key, value in record.items() if key not in ("bots", "missed")}
    for data in (record, as_released, record | {"ranks": [2, 2]}):
        kept = client.post("/records/", {"record": json.dumps(data)})
        assert text_of("prompt", client.get(kept.url, {"ply": 999})) == said

    (file := tmp_path / "game.json").write_text(json.dumps(record))
    call_command("replay", str(file), stdout=(out := io.StringIO()))
    winner = f"Won by {record['players'][chances.index(1)]}." if any(chances) else "No winner."
    assert winner in out.getvalue()

    stored_by_the_first_release(game)
    chart = review_context(game)["report"].chart
    assert [line.last for line in chart.series] == [f"{100 * chance}%" for chance in chances]


def test_a_game_that_was_too_long_uploads_as_over(ada, bo, client, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_IN_A_GAME", 6)
    record = client.get(url(play_out(start_game(ada, bo)), "record.json")).text
    kept = client.post("/records/", {"record": record})
    assert text_of("prompt", client.get(kept.url, {"ply": 6})).startswith("No winner")


def test_an_old_review_blames_nobody_for_a_bots_moves(ada, bo):
    game = the_leavers_bot_wins(ada, bo)
    stored_by_the_first_release(game)
    report = review_context(game)["report"]
    stayer, leaver = report.verdicts
    assert 0 < max(note.ply for note in leaver.better_moves) < game.seated[1].left_ply
    # Once the only other player has left, no move can change the result.
    assert max(note.ply for note in stayer.better_moves) < game.seated[1].left_ply
    assert (leaver.choices, stayer.choices, stayer.luck) == ("–", "–", "–")
    assert [note.text[:11] for note in report.turning_points] == ["bo resigned"]


@pytest.mark.slow
def test_a_new_review_judges_only_a_leavers_own_moves(ada, bo):
    game = play_out(resign(start_game(ada, bo), bo))
    reviews.ask(game=game, user=ada)
    reviews.run_due()
    stored = Review.objects.get().result
    assert stored["chances"][1:] == [[1, 0]] * game.ply
    assert stored["shares"][1]["choices"] == max(-0.5, -stored["chances"][0][1])
    assert review_context(game)["report"].verdicts[1].remark == "There are no moves to look at."


def test_nobody_is_praised_for_a_game_with_no_moves(ada, bo, client):
    game = claimed(ada, bo, moves=0)
    stored_by_the_first_release(game)
    page = client.get(url(game, "replay/")).text
    assert "Well played" not in page and page.count("There are no moves to look at.") == 2


def test_a_replay_says_which_moves_the_clock_and_a_bot_made(ada, bo, client, clock):
    game = start_game(ada, bo, pace="live")
    clock.run(seconds=61)
    game = play_out(resign(game, bo))
    kept = client.post("/records/", {"record": client.get(url(game, "record.json")).text})
    for address in (url(game, "replay/"), kept.url):
        assert "Time ran out, so this was played" in client.get(address, {"ply": 1}).text
        assert "A bot played this for them" in client.get(address, {"ply": 9}).text


def test_a_person_named_like_a_bot_is_no_bot_in_an_upload(ada, bo, client):
    game = play_out(start_game(ada, bo))
    User.objects.filter(pk=bo.pk).update(username="hard")
    kept = client.post("/records/", {"record": client.get(url(game, "record.json")).text})
    assert "What hard knew" in client.get(kept.url).text


def test_bots_are_labelled_wherever_they_are_listed(ada):
    game, client = start_game(ada, bots=["easy", "easy"]), client_of(ada)
    assert "Pip (bot), Hopscotch (bot)" in client.get("/").text
    table = client.get(url(game)).text
    assert table.count('<small class="role">bot</small>') == 2 and "#bot-easy-2" in table
    resign(game, ada)
    for path in (url(game), url(game, "replay/"), "/players/ada/games/"):
        assert "Hopscotch (bot)" in client.get(path).text


def test_the_csv_has_the_players_own_date_and_a_whole_link(ada, bo, clock, settings):
    User.objects.filter(pk=ada.pk).update(time_zone="America/Los_Angeles")
    clock.wait(hours=15)
    game = claimed(ada, bo)
    text = b"".join(client_of(ada).get("/export/results.csv").streaming_content)
    (row,) = csv.DictReader(io.StringIO(text.decode("utf-8-sig")))
    assert list(row.values())[:2] == ["2027-03-02T03:00:00+00:00", url(game)]
    assert list(row.items())[11:] == [
        ("local_date", "2027-03-01"),
        ("local_time", "19:00"),
        ("time_zone", "America/Los_Angeles"),
        ("link", settings.BASE_URL + url(game)),
        ("nickname", "ada"),
        ("opponent_nicknames", "bo"),
        ("edition", "classic"),
        ("equations", "sums"),
        ("win_by", "either"),
        ("practice", "False"),
    ]


@pytest.mark.parametrize(
    ("zone", "english", "korean"),
    [
        ("", "March 2, 2027, 2:35 p.m. UTC", "2027년 3월 2일 오후 2:35 UTC"),
        ("Asia/Seoul", "March 2, 2027, 11:35 p.m. KST", "2027년 3월 2일 오후 11:35 KST"),
        ("Asia/Dubai", "March 2, 2027, 6:35 p.m. UTC+04", "2027년 3월 2일 오후 6:35 UTC+04"),
    ],
)
def test_a_time_names_its_zone_and_follows_the_language(
    ada, bo, client, clock, zone, english, korean
):
    clock.wait(hours=2, minutes=35)
    game = start_game(ada, bo, pace="1d")
    client.cookies["zone"] = zone
    assert english in client.get(url(game)).text and korean in client.get(url(game), **KOREAN).text


def test_a_korean_mail_puts_the_half_of_the_day_first(bo, clock):
    start_game(make_user("gran", mail=True, language="ko", time_zone="Asia/Seoul"), bo, pace="1d")
    clock.run(minutes=2)
    assert "2027년 3월 2일 오후 9:00" in mail.outbox[0].body
