"""What the home page, the menu and a new table show, and what they leave out."""

import re

import pytest

from accounts.models import User
from games.play.models import Game
from tests.circles.helpers import make_circle
from tests.forms import fields_of
from tests.helpers import (
    HTMX,
    browser,
    client_of,
    make_user,
    move,
    open_table,
    play_out,
    start_game,
    url,
    user_of,
)
from tests.people.helpers import a_class, a_guest
from tests.positions import position


def page(user, path="/"):
    return client_of(user).get(path).text


def headline(user):
    return re.search(r"<h1[^>]*>(.*?)</h1>", page(user))[1]


def controls(html):
    """Those that show before anything is unfolded, the games aside."""
    html = re.sub(r'<ul class="games.*?</ul>|<details id="languages".*?</details>', "", html)
    html = re.sub(r"(?<=</summary>).*?</details>", "", html)
    return re.findall(r'<(?:a|button|summary|select|input(?! type="hidden"))\b', html)


def test_home_leads_with_whose_turn_it_is_also_on_a_shared_device(ada, bo):
    assert headline(ada) == "Hello, ada!"
    game = start_game(ada, bo, here=["Mia"], state=position("9", "8", ""))
    assert (headline(ada), headline(bo)) == ("Your turn, ada!", "Waiting for ada")
    move(game, "discard 9")
    assert headline(ada) == "It is Mia’s turn." and "<strong>Mia’s turn" in page(ada)
    start_game(ada, bo)
    assert headline(ada) == "Your turn, Mia, ada!"


@pytest.mark.parametrize("circles", [0, 2, 5])
@pytest.mark.parametrize("is_guest", [False, True])
def test_home_has_at_most_twelve_controls(ada, bo, cy, is_guest, circles):
    user = a_guest() if is_guest else ada
    play_out(start_game(user, bots=["easy"]))
    start_game(user, bo), start_game(bo, user), start_game(user, cy, here=["Mia"])
    for _ in range(circles):
        make_circle(user)
    assert 7 <= len(controls(page(user))) <= 12
    assert len(re.findall(r'class="(?:button )?way\b', page(user).split('id="circles"')[0])) == 3


def test_alone_holds_bots_the_path_puzzles_and_the_guided_game(ada):
    _circle, mina, _otto = a_class(ada)
    for user in (ada, mina, None):
        main = page(user, "/alone/").partition("<main")[2]
        assert all(f'"{to}"' in main for to in ("/games/quick/", "/path/", "/puzzles/", "/learn/"))
        assert 'href="/alone/"' in page(user).partition("<main")[2]


def places(user):
    html = page(user) + page(user, "/games/new/")
    return {
        name for name in ("/lobby/", "/find/", "/leaderboard/", 'name="public"') if name in html
    }


def test_a_site_with_no_strangers_shows_no_lobby_matching_or_empty_boards(ada, bo, settings):
    game = start_game(ada, bo)
    assert places(ada) == set()
    play_out(game)
    assert places(ada) == {"/leaderboard/"}
    assert re.findall(r"\?board=(\w+)", page(ada, "/leaderboard/")) == ["people"] * 2
    make_user("stranger")
    assert len(places(ada)) == 4 and "=everyone" not in page(ada, "/leaderboard/")
    settings.SIGNUP = "invited"
    assert places(ada) == {"/leaderboard/"} and places(None) == set()


def test_a_new_table_asks_two_short_questions(ada):
    shown, _, folded = page(ada, "/games/new/").partition('<details id="more"')
    assert re.findall(r'name="pace" value="(\w+)"', shown) == ["live", "none"]
    assert re.findall(r'name="preset" value="(\w+)"', shown) == ["normal", "little", "house"]
    assert all(f'value="{value}"' in folded for value in ("3d", "publisher", "deluxe"))


@pytest.mark.parametrize(
    ("chosen", "choice"),
    [
        ({}, ("guide", "classic", "sums", "either", "classic")),
        ({"equations": "products"}, ("guide", "classic", "sums", "either", "classic")),
        ({"edition": "deluxe"}, ("guide", "deluxe", "sums", "either", "normal")),
        ({"rules": "publisher"}, ("publisher", "classic", "sums", "either", "box")),
    ],
)
def test_normal_takes_the_folded_choices_and_no_house_rule(ada, chosen, choice):
    client = client_of(ada)
    form = fields_of(client.get("/games/new/"), "open-table") | chosen
    client.post("/games/new/", form)
    assert (Game.objects.get().choice, Game.objects.get().pace) == (choice, None)
    again = fields_of(client.get("/games/new/"), "open-table")
    assert (again["preset"], again["rules"], again["edition"]) == ("normal", *choice[:2])


def test_a_newcomer_picks_a_face_on_joining_a_table_or_a_circle(ada):
    table = url(open_table(ada, 3))
    for door, path in ((table, f"{table}join/"), (code := f"/join/{make_circle(ada).code}/", code)):
        phone = browser()
        assert 'name="avatar"' in phone.get(door, follow=True).text
        assert phone.post(path, {"avatar": "nobody"}).status_code == 422 and not user_of(phone)
        phone.post(path, {"avatar": "dragon"})
        assert user_of(phone).avatar == "dragon" and "Dragon" in user_of(phone).name


@pytest.mark.parametrize("goes_on", [False, True])
def test_after_a_move_a_tap_or_a_setting_leads_to_the_next_game(ada, bo, goes_on):
    User.objects.filter(pk=ada.pk).update(goes_on=goes_on)
    first, second, third = (start_game(ada, bo, state=position("9")) for _ in range(3))
    client, sent = client_of(ada), {"ply": 0, "move": "discard 9"}
    assert client.post(url(first, "move/"), sent).url == url(second if goes_on else first)
    answer = client.post(url(second, "move/"), sent, **HTMX)
    assert 'id="next-game"' in answer.text
    assert answer.get("X-Onward") == (url(third) if goes_on else None)
    assert client.post(url(third, "move/"), sent).url == url(third)


def test_the_setting_never_leaves_a_turn_that_goes_on(ada, bo):
    User.objects.filter(pk=ada.pk).update(goes_on=True)
    start_game(ada, bo)
    for game in (
        start_game(ada, bots=["easy"], state=position("9")),
        start_game(ada, bo, here=["Mia"], state=position("9", "", "")),
    ):
        client_of(ada).post(url(game, "ready/"))
        assert client_of(ada).post(url(game, "move/"), {"ply": 0, "move": "discard 9"}).url == url(
            game
        )
