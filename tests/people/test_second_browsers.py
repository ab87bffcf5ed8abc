import copy

import pytest

from accounts.models import User
from games.play.models import SeatLink
from games.play.services import tables
from tests.forms import fields_of
from tests.helpers import browser, client_of, fresh, open_table, start_game, url, user_of
from tests.people.helpers import a_class, a_guest

pytestmark = pytest.mark.django_db


def that_is_me(client, game, guest):
    seat = fresh(game).seat_of(guest.pk)
    return client.post(url(game, "me/"), {"seat": seat.number})


def test_a_guest_in_a_second_browser_is_asked_and_keeps_one_seat(ada):
    game, phone = tables.join(game_id=open_table(ada, 3).id, user=(jo := a_guest())), browser()
    assert "Is that you?" in phone.get(url(game)).text
    sent = {"seat": game.seat_of(jo.pk).number}
    for tap in (copy.deepcopy(phone), phone, phone):
        assert tap.post(url(game, "me/"), sent).url == url(game)
    assert [seat.user for seat in fresh(game).seated] == [ada, user_of(phone)]
    assert user_of(phone).name == "Jo" and user_of(phone) != jo
    assert "no longer have a seat" in client_of(jo).get("/").text


def test_the_same_nickname_deals_nothing_until_it_is_said_to_be_someone_else():
    game, phone = open_table(a_guest()), browser()
    asked = phone.post(url(game, "join/"), {"nickname": "jo"})
    assert asked.status_code == 409 and "Is that you?" in asked.text and User.objects.count() == 1
    phone.post(url(game, "join/"), fields_of(asked, "join"))
    assert fresh(game).status == "playing"


def test_a_second_tap_on_join_is_not_taken_for_a_second_browser(ada):
    game, phone = open_table(ada, 3), browser()
    for tap in (copy.deepcopy(phone), phone):
        assert tap.post(url(game, "join/"), {"nickname": "Jo"}).status_code == 302
    assert len(fresh(game).seated) == 2


def test_a_hosts_seat_and_table_move_only_after_a_day_away(clock):
    game, phone = open_table(host := a_guest()), browser()
    refusal = that_is_me(phone, game, host)
    assert refusal.status_code == 409 and "Continue on another device" in refusal.text
    assert user_of(phone) is None
    clock.wait(days=1, minutes=1)
    that_is_me(phone, game, host)
    assert fresh(game).host == user_of(phone) == fresh(game).seated[0].user


def test_no_seat_is_offered_among_strangers_or_children_nor_a_members(ada, bo):
    _circle, mina, _otto = a_class(ada, bo, jo := a_guest())
    with_child = tables.join(game_id=open_table(mina, 3).id, user=jo)
    public = tables.join(game_id=open_table(ada, 3, is_public=True).id, user=jo)
    for game, seated in ((with_child, jo), (public, jo), (open_table(ada), ada)):
        assert "Is that you?" not in client_of(bo).get(url(game)).text
        assert that_is_me(client_of(bo), game, seated).status_code == 409


def test_someone_whom_the_host_removed_takes_nobodys_seat(ada, bo):
    game = open_table(ada, 4)
    for user in (jo := a_guest(), bo):
        game = tables.join(game_id=game.id, user=user)
    tables.remove(game_id=game.id, user_id=ada.pk, seat_number=str(game.seat_of(bo.pk).number))
    assert that_is_me(client_of(bo), game, jo).status_code == 403


def test_a_host_who_lost_their_cookies_gets_a_link_from_another_player(ada, bo, clock):
    game, phone = start_game(host := a_guest(), ada, bo, here=["Mia"]), browser()
    assert "/accounts/lost/" in phone.get(url(game)).text
    assert "any other player can" in phone.get("/accounts/lost/").text
    clock.wait(days=1)
    answers = [(ada, "issue"), (ada, "agree"), (bo, "agree")]
    statuses = [client_of(u).post(url(game, "seat/"), {"do": do}).status_code for u, do in answers]
    key = SeatLink.objects.get().key
    assert statuses == [302, 403, 302] and key not in client_of(bo).get(url(game, "seat/")).text
    phone.post(f"/seat/{key}/")
    game = fresh(game)
    assert game.host == user_of(phone) != host and game.is_shared_by(game.host_id)
