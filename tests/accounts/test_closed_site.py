import pytest

from accounts.models import User
from sleepingqueens.runtime.web import welcome
from tests.helpers import client_of, open_table, start_game, url, user_of
from tools.visitor import PASSWORD

pytestmark = pytest.mark.django_db
SIGN_UP = {"username": "jo", "password1": PASSWORD}


@pytest.fixture(autouse=True)
def closed(settings):
    settings.SIGNUP = "invited"


def test_a_stranger_gets_no_account(ada, bo, client):
    public, full = open_table(ada, is_public=True), start_game(ada, bo)
    doors = ["/games/quick/", "/games/new/", "/accounts/signup/", url(public, "join/")]
    doors += [f"/join/{public.code}/", f"/accounts/signup/?next={url(full)}"]
    for door in doors:
        response = client.post(door, SIGN_UP)
        assert response.status_code == 403 and "by invitation" in response.text, door
    assert client.post(url(full, "join/")).status_code == 409
    assert User.objects.count() == 2 and "play-now" not in client.get("/").text


@pytest.mark.parametrize(
    "path", ["/lobby/", "/leaderboard/", "/stats/", "/players/ada/", "/players/ada/games/"]
)
def test_lists_of_players_need_a_sign_in(ada, client, path):
    assert client.get(path).url.startswith("/accounts/login/")
    assert client_of(ada).get(path).status_code == 200


def test_a_private_table_with_a_free_seat_lets_a_guest_or_a_member_in(ada):
    table, guest, member = open_table(ada, 3), client_of(None), client_of(None)
    guest.post(url(table, "join/"))
    member.post(f"/accounts/signup/?next={url(table)}", SIGN_UP)
    assert user_of(guest).is_guest and user_of(member).username == "jo"
    guest.post("/accounts/signup/", SIGN_UP | {"username": "mia"})
    assert user_of(guest).username == "mia"


def test_the_link_that_serve_prints_lets_people_in_for_a_week(client, clock):
    link = welcome.path()
    assert client.get(link[:-3] + "x/").status_code == 404
    client.get(link)
    assert not User.objects.exists()
    assert client.post("/games/quick/").status_code == 302
    clock.wait(days=7, seconds=1)
    assert client_of(None).get(link).status_code == 404
