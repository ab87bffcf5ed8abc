import copy

import pytest

from accounts.guests import make_guest
from accounts.models import User
from games.play.models import Game
from games.play.selectors.audit import damage
from games.play.services import sweep, tables
from games.stats.models import Standing
from games.stats.services.rebuilding import rebuild
from tests.forms import fields_of
from tests.helpers import (
    browser,
    client_of,
    fresh,
    make_user,
    open_table,
    play_out,
    start_game,
    url,
    user_of,
)
from tools.visitor import PASSWORD

pytestmark = pytest.mark.django_db


def sign_in_over(guest, name):
    client = client_of(guest)
    asked = client.post("/accounts/login/", {"login": name, "password": PASSWORD}, follow=True)
    return client, asked


def totals():
    return {row.user_id: row.tally for row in Standing.objects.all() if row.tally}


@pytest.mark.parametrize("path", ["/games/quick/", "/games/new/", "{table}join/", "/join/{code}/"])
@pytest.mark.parametrize("nickname", ["", "Grandma Jo 할머니"])
def test_each_door_makes_a_guest_and_goes_on(ada, client, path, nickname):
    table = open_table(ada)
    sent = {"nickname": nickname} if nickname else {}
    page = client.post(path.format(table=url(table), code=table.code), sent, follow=True)
    guest = user_of(client)
    assert guest.is_guest and not guest.has_usable_password()
    assert page.request["PATH_INFO"] == url(guest.seats.get().game)
    assert guest.name == (nickname or guest.generated_nickname) and guest.name in page.text


def test_a_second_tap_with_no_session_yet_makes_one_guest_and_one_game():
    first = browser()
    form, second = fields_of(first.get("/"), "play-now"), copy.deepcopy(first)
    assert first.post("/games/quick/", form).url == second.post("/games/quick/", form).url
    assert user_of(first) == user_of(second) == User.objects.get()
    assert Game.objects.count() == 1


def test_the_next_child_at_a_browser_is_a_new_guest():
    client = browser()
    client.post("/games/quick/")
    first = user_of(client)
    client.post("/accounts/logout/")
    client.post("/games/quick/")
    assert user_of(client) != first


def test_a_refusal_leaves_no_guest(ada, bo, client):
    assert client.post(url(start_game(ada, bo), "join/")).status_code == 409
    assert client.post("/games/quick/", {"nickname": "x" * 31}).status_code == 422
    assert not User.objects.exclude(kind="member").exists()


def test_a_classroom_gets_in_but_a_flood_does_not(ada, clock, settings):
    assert int(settings.ACCOUNT_RATE_LIMITS["make_guest"].split("/")[0]) >= 100
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"make_guest": "3/10m/ip"}
    statuses = [client_of(None).post("/games/quick/").status_code for _ in range(4)]
    assert statuses == [302, 302, 302, 429]
    assert client_of(ada).post("/games/quick/").status_code == 302
    clock.wait(minutes=11)
    assert client_of(None).post("/games/quick/").status_code == 302


def test_each_visit_renews_the_year(clock, client):
    client.post("/games/quick/")
    for _ in range(2):
        clock.wait(days=360)
        assert "Your games" in client.get("/").text
    assert client.cookies["sessionid"]["max-age"] == 365 * 86400


def test_a_guest_idle_for_a_year_is_erased_but_never_in_mid_game(ada, clock):
    idle, playing, regular = make_guest(nickname="Idle"), make_guest(), make_guest()
    finished = play_out(start_game(idle, ada, here=["Mia"]))
    start_game(playing, ada)
    clock.wait(days=300)
    client_of(regular).get("/")
    clock.wait(days=64)
    sweep.tidy()
    assert not User.objects.filter(is_deleted=True).exists()
    clock.wait(days=2)
    sweep.tidy()
    assert set(User.objects.filter(is_deleted=False)) == {ada, playing, regular}
    page = client_of(ada).get(url(finished)).text
    assert "Former player" in page and "Idle" not in page and "Mia" not in page


def test_signing_up_keeps_the_player_and_the_games(client):
    client.post("/games/quick/", {"nickname": "Big Jo"})
    guest = user_of(client)
    client.post("/accounts/signup/", {"username": "jo", "password1": PASSWORD})
    member = user_of(client)
    assert (member.pk, member.username, member.name) == (guest.pk, "jo", "Big Jo")
    assert member.is_listed and member.check_password(PASSWORD)
    assert url(Game.objects.get()) in client.get("/").text


def test_a_second_password_is_checked_only_if_it_is_sent(client):
    page = client.get("/accounts/signup/").text
    assert page.count('type="password"') == 1 and "data-reveals" in page
    assert "At least 8 characters" in page and "no spaces" in page
    fields = {"username": "jo", "password1": PASSWORD, "password2": "something else"}
    assert "passwords differ" in client.post("/accounts/signup/", fields).text
    assert not User.objects.exists()


def test_signing_in_offers_the_guests_games(ada, bo):
    guest = make_guest()
    finished, running = play_out(start_game(guest, bo)), start_game(guest, bo, here=["Mia"])
    table = open_table(guest)
    client, asked = sign_in_over(guest, "ada")
    assert asked.request["PATH_INFO"] == "/bring-along/" and not ada.seats.exists()
    for _tap in range(2):
        assert client.post("/bring-along/").url == "/"
    assert all(fresh(game).seat_of(ada.pk) for game in (finished, running, table))
    assert fresh(running).is_shared_by(ada.pk) and fresh(table).host == ada
    assert User.objects.get(pk=guest.pk).is_deleted
    merged = totals()
    rebuild()
    assert merged == totals() and merged[ada.pk]["games:2"] == 1


def test_the_offer_can_be_turned_down(ada, bo):
    guest = make_guest()
    start_game(guest, bo)
    client, _asked = sign_in_over(guest, "ada")
    client.post("/bring-along/", {"leave": "on"})
    assert not ada.seats.exists() and "games along" not in client.get("/").text


def test_a_guest_who_sat_with_the_account_goes_on_as_a_local_player(ada):
    guest = make_guest(nickname="Mia")
    finished, running = play_out(start_game(ada, guest)), start_game(ada, guest)
    waiting = tables.join(game_id=open_table(ada, 3).id, user=guest)
    old_browser = client_of(guest)
    client, _asked = sign_in_over(guest, "ada")
    client.post("/bring-along/")
    assert [seat.user for seat in fresh(finished).seated] == [ada, guest]
    assert [seat.user for seat in fresh(waiting).seated] == [ada]
    assert "Pass the device" in client.get(url(running)).text
    assert "Your games" not in old_browser.get("/").text
    assert play_out(running).has_result and not damage(running.id)


def test_a_guest_is_warned_before_signing_out():
    client = client_of(make_guest())
    assert 'href="/accounts/logout/' in client.get("/").text  # a page, and not the form itself
    page = client.get("/accounts/logout/").text
    assert "lose" in page and "/accounts/signup/" in page


def test_the_room_of_a_guest_who_signs_out_closes():
    guest = make_guest()
    table = open_table(guest)
    client_of(guest).post("/accounts/logout/")
    assert fresh(table).status == "cancelled"


def test_an_account_is_offered_after_a_game_and_not_before(ada):
    guest = make_guest()
    client, game = client_of(guest), start_game(guest, ada)
    assert "keep your games" not in client.get("/").text + client.get(url(game)).text
    assert "Sign up to keep your games" in client.get(url(play_out(game))).text


def test_guests_and_local_players_are_on_no_board_and_unrated(ada):
    guest = make_guest(nickname="Zed")
    rated = play_out(start_game(guest, ada, wants_rating=True))
    assert not rated.is_rated
    for seed in range(3):
        play_out(start_game(guest, bots=["easy"], seed=seed))
    play_out(start_game(ada, here=["Quill"]))
    for board in ("", "all", "bots", "month", "wins"):
        page = client_of(None).get("/leaderboard/", {"board": board}).text
        assert not any(name in page for name in ("guest~", "Zed", "Quill", guest.public_name))
    assert client_of(ada).get(f"/players/{guest.username}/").status_code == 404
    assert client_of(guest).get(f"/players/{guest.username}/").status_code == 200


def test_a_guest_changes_nickname_and_face():
    guest = make_guest()
    client_of(guest).post(f"/people/{guest.username}/", {"nickname": " Aunt  Bé ", "avatar": "dog"})
    guest.refresh_from_db()
    assert (guest.name, guest.avatar) == ("Aunt Bé", "dog")


def test_the_table_says_who_cannot_be_nudged_and_poke_shares_the_link(ada):
    page = client_of(ada).get(url(start_game(make_guest(nickname="Jo"), ada))).text
    assert "Jo, who gets no reminders" in page and 'id="do-poke" data-share=' in page
    page = client_of(ada).get(url(start_game(make_user("gran", mail=True), ada))).text
    assert "no reminders" not in page and "do-poke" in page and "data-share=" not in page
