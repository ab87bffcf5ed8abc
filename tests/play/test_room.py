import re

import pytest

from accounts.guests import make_guest
from games.play import codes
from games.play.models import PACES, Game
from games.play.services import tables
from tests.forms import fields_of
from tests.helpers import client_of, fresh, make_user, open_table, url, user_of


def post(user, game, action, **data):
    return client_of(user).post(url(game, f"{action}/"), data).status_code


def test_a_spare_seat_goes_to_a_bot_a_friend_or_someone_here_and_the_host_deals(ada, bo):
    game = open_table(ada)
    post(ada, game, "bot", level="easy", place="new")
    post(ada, game, "local", here="Mia", place="new")
    post(ada, game, "invite", name="bo", place="new")
    assert (fresh(game).size, len(fresh(game).seated), fresh(game).status) == (5, 3, "waiting")
    assert post(ada, game, "bot", level="easy", place="new") == 409
    post(ada, game, "start")
    assert (fresh(game).size, fresh(game).status) == (3, "playing")


def test_the_last_friend_starts_the_game_but_the_hosts_own_tap_does_not(ada, bo):
    by_host, by_friend = open_table(ada), open_table(ada)
    post(ada, by_host, "bot", level="easy", place="free")
    post(bo, by_friend, "join")
    assert (fresh(by_host).status, fresh(by_friend).status) == ("waiting", "playing")


def test_the_host_changes_the_terms_until_the_deal(ada, bo):
    game = tables.join(game_id=open_table(ada, 4).id, user=bo)
    post(ada, game, "terms", pace="3d", rules="publisher", memory="on", seats=3)
    post(ada, game, "terms", pace="1d")
    game = fresh(game)
    assert (game.pace, game.rules, game.from_memory) == (PACES["1d"], "publisher", True)
    assert post(ada, game, "terms", pace="soon") == 422
    post(ada, game, "start")
    assert post(ada, game, "terms", pace="live") == 409


def test_terms_stay_once_a_stranger_has_sat_down_on_them(ada, bo):
    game = open_table(ada, 3, is_public=True)
    assert post(ada, game, "terms", pace="1d") == 302
    post(bo, game, "join")
    for change in ({"pace": "live"}, {"public": ""}, {"seats": 4}):
        assert post(ada, game, "terms", **change) == 409
    post(bo, game, "leave")
    assert post(ada, game, "terms", pace="live") == 302


def test_the_last_choices_fill_the_form_but_never_a_post(ada):
    client = client_of(ada)
    client.post("/games/new/", {"seats": 4, "pace": "3d", "rules": "publisher"})
    for path, mark, seats in (("/games/new/", "open-table", "4"), ("/", "with-friends", "2")):
        form = fields_of(client.get(path), mark)
        assert (form["seats"], form["pace"], form["rules"]) == (seats, "3d", "publisher")
    client.post("/games/new/", {"seats": 2})
    game = Game.objects.get(size=2)
    assert (game.pace, game.rules) == (None, "guide")


def test_a_code_has_no_look_alikes_and_lives_while_a_seat_is_open(ada, bo, client):
    game = open_table(ada)
    assert re.fullmatch("[A-Z0-9]{6}", game.code) and not set(codes.ALPHABET) & set("01ILO5S2Z8B")
    page = client_of(ada).get(url(game)).text
    assert f'href="/join/{game.code}/"' in page and 'class="qr"' in page and "data-share=" in page
    assert client.get(f"/join/{game.code.lower()}/").url == url(game)
    typed = f" {game.code[:3].lower()} {game.code[3:]} "
    assert client.get("/join/", {"code": typed}).url == f"/join/{game.code}/"
    post(bo, game, "join")
    assert client.get(f"/join/{game.code}/").status_code == 404
    assert client_of(bo).post(f"/join/{game.code}/").url == url(game)  # a second tap


def test_guessing_codes_is_limited(ada, client, clock):
    game = open_table(ada)
    assert {client.get("/join/AAAAAA/").status_code for _ in range(60)} == {404}
    assert client.get(f"/join/{game.code}/").status_code == 429
    assert client.post(url(game, "join/")).status_code == 302 and user_of(client)


@pytest.mark.parametrize(("language", "words"), [("en", "invites you"), ("ko", "초대")])
def test_a_chat_app_shows_an_invitation_in_the_hosts_language(db, client, language, words):
    game = open_table(make_user("gran", nickname='Gran "Jo"', language=language))
    page = client.get(url(game), headers={"Accept-Language": "en"}).text
    shown = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert "Gran &quot;Jo&quot;" in shown["title"] and words in shown["title"]
    assert re.fullmatch(r"http://\S+/invitation\S*jpg", shown["image"])


def test_a_guest_invites_by_link_only(bo):
    host = make_guest()
    assert post(host, open_table(host), "invite", name="bo") == 403
