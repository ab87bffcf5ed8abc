"""Playing on from a finished game, sharing a moment of it, and the coach."""

import re

import pytest
from django.core.management import call_command

from games.badges.models import Award
from games.engine import view_of
from games.play.models import Game
from games.play.selectors.logs import replayed
from games.replays.models import Review
from games.stats.services.rebuilding import rebuild
from tests.circles.helpers import kids_of, make_circle
from tests.helpers import browser, client_of, fresh, make_user, play_out, start_game, url, user_of
from tests.people.helpers import a_guest, merge
from tests.stats.test_ledger import figures

pytestmark = pytest.mark.django_db


@pytest.fixture
def over(ada, bo):
    return play_out(start_game(ada, bo, bots=["easy"], sealed=False, seed=3))


def play_on(client, game, ply, **more):
    return client.post(url(game, "play-on/"), {"ply": ply, **more})


def led_to(response):
    return Game.objects.get(pk=response.url.split("/")[2])


def test_any_move_can_be_played_on_from_with_the_same_cards(over, cy):
    for ply in range(0, over.ply, 5):
        game, before = led_to(play_on(client_of(cy), over, ply)), replayed(over).steps[ply].before
        assert (game.ply, game.state) == (ply, before)
        levels = [
            "" if n == before.to_move else s.bot or "baseline" for n, s in enumerate(over.seated)
        ]
        assert [seat.bot for seat in game.seated] == levels
        assert game.seat_of(cy.pk).number == game.to_move
        assert client_of(cy).get(url(game)).text.count("data-card=") == len(
            view_of(before, game.to_move).hand
        )


def test_it_counts_for_nothing_and_says_how_the_real_game_went(over, ada):
    before = figures(), list(Award.objects.values())
    games = [play_out(led_to(play_on(client_of(ada), over, ply))) for ply in (0, over.ply - 1)]
    assert (figures(), list(Award.objects.values())) == before
    rebuild()
    call_command("verify")
    assert (figures(), list(Award.objects.values())) == before
    for game in games:
        rank = over.seated[game.seat_of(ada.pk).number].rank
        said = "this seat won." if rank == 1 else f"this seat finished in place {rank} of 3."
        assert said in client_of(ada).get(url(game)).text
    assert "Practice" in client_of(ada).get("/players/ada/games/").text
    sheet = b"".join(client_of(ada).get("/export/results.csv").streaming_content).decode()
    assert [line.rpartition(",")[2] for line in sheet.splitlines()] == [
        "practice",
        "False",
        "True",
        "True",
    ]
    assert client_of(ada).get(url(games[1], "record.json")).json()["played_on_from"] == over.ply - 1
    again = re.search(
        r'name="ply"\s+value="(\d+)">Try it again', client_of(ada).get(url(games[1])).text
    )[1]
    assert led_to(play_on(client_of(ada), games[1], again)).state == replayed(over).steps[-1].before


def test_a_visitor_becomes_a_guest_once_and_brings_the_game_along(over, cy):
    client = browser()
    first, second = (play_on(client, over, 4, repeat_token="a" * 16) for _ in "12")
    assert first.url == second.url
    game = play_out(led_to(first))
    merge(user_of(client), cy)
    assert fresh(game).seat_of(cy.pk) and not Award.objects.filter(user=cy).exists()


@pytest.mark.parametrize("ply", ["", "x", "-1", "end", "99999"])
def test_a_place_with_no_move_is_refused_and_leaves_no_guest(over, ply):
    client = browser()
    assert play_on(client, over, over.ply if ply == "end" else ply).status_code == 422
    assert user_of(client) is None and Game.objects.count() == 1


def test_a_childs_game_is_played_on_and_previewed_only_by_their_circle(ada, bo, client):
    (kid,) = kids_of(make_circle(ada, kids=["Leo"]))
    game = play_out(start_game(ada, kid.user))
    assert play_on(client_of(bo), game, 2).status_code == 404
    assert client.get(url(game, "replay/?ply=2")).status_code == 404
    assert led_to(play_on(client_of(kid.user), game, 2)).seat_of(kid.user_id)


def test_a_childs_side_plays_on_from_its_own_game(ada):
    game, client = play_out(start_game(ada, here=["Mia"])), client_of(ada)
    mia = ada.people_here.get()
    client.post("/who/", {"player": mia.username})
    practice = led_to(play_on(client, game, 3))
    assert practice.seat_of(mia.pk).holder == ada
    assert 'name="move"' in client.get(url(practice)).text


def test_a_link_to_a_moment_has_a_preview_of_what_everyone_saw(over, client):
    html = client.get(url(over, "replay/?ply=3")).text
    told = re.search(r'<li id="line-2"[^>]*>([^<]+)', html)[1]
    assert f'property="og:description" content="{told}"' in html
    assert re.search(rf'data-share="http[^"]+{url(over, "replay/")}\?ply=3"', html)


def reviewed(game, slips):
    chances = [[1 / game.size] * game.size] * (game.ply + 1)
    result = {"chances": chances, "turning_points": [], "better_moves": slips, "shares": []}
    Review.objects.create(game=game, result=result)


def test_the_coach_opens_with_a_sentence_and_three_of_the_readers_own_moments(over):
    log = replayed(over)
    kings = [(ply, s.event) for ply, s in enumerate(log.steps) if s.event.move.action == "king"]
    slips = [
        {"ply": ply, "seat": e.seat, "played": "discard king", "move": str(e.move), "gain": 0.1}
        for ply, e in kings * 4
    ]
    reviewed(over, slips)
    reader = next(user for _ply, event in kings if (user := over.seated[event.seat].user))
    own = {
        ply
        for ply, step in enumerate(log.steps)
        if step.event.seat == over.seat_of(reader.pk).number
    }
    html = client_of(reader).get(url(over, "replay/")).text.partition('id="review"')[2]
    opening, _, folded = html.partition('<details id="review-figures">')
    shown = [int(ply) for ply in re.findall(r"\?ply=(\d+)&amp;seat", opening)]
    assert len(shown) == 3 and set(shown) <= own
    assert "better move" in re.search('class="verdict">([^<]+)', opening)[1]
    assert "Try it again" in opening and "Luck or choices?" in folded
    stranger = client_of(make_user("di")).get(url(over, "replay/")).text
    assert 'class="verdict"' not in stranger and "Luck or choices?" in stranger


def test_each_player_on_a_device_is_coached_and_a_helped_find_earns_no_praise(ada):
    for preset, is_praised in (("", True), ("little", False)):
        game = play_out(start_game(ada, here=["Mia"], preset=preset, win_by="queens"))
        reviewed(game, [])
        html = client_of(ada).get(url(game, "replay/")).text
        assert html.count('class="verdict"') == 2 and ("Well spotted" in html) == is_praised


def test_a_guests_own_review_follows_them_into_an_account(bo, cy):
    game = play_out(start_game(guest := a_guest(), bo))
    reviewed(game, [])
    assert 'class="verdict"' in merge(guest, cy).get(url(game, "replay/")).text
