import pytest

from accounts.guests import make_guest
from games.play.models import SeatLink
from tests.helpers import browser, client_of, fresh, move, start_game, url, user_of
from tests.positions import position


@pytest.fixture
def jo(clock):
    return make_guest(nickname="Jo")


def waiting_for(player, host, *others, **options):
    state = position("9", "8", *[""] * len(others))
    return move(start_game(host, player, *others, state=state, **options), "discard 9")


def do(user, game, what):
    return client_of(user).post(url(game, "seat/"), {"do": what}).status_code


def issued(game, host, clock):
    clock.wait(days=1)
    assert do(host, game, "issue") == 302
    return f"/seat/{SeatLink.objects.latest('pk').key}/"


def test_only_the_host_issues_one_and_only_after_a_silent_day(ada, bo, jo, clock):
    game = waiting_for(jo, ada, bo)
    clock.wait(hours=23)
    assert do(ada, game, "issue") == 409 and "seat-link" not in client_of(ada).get(url(game)).text
    clock.wait(hours=1)
    assert "seat-link" in client_of(ada).get(url(game)).text
    assert [do(user, game, "issue") for user in (bo, ada, ada)] == [403, 302, 302]
    key = SeatLink.objects.get().key
    for player in (ada, bo, jo):
        assert "There is a link" in client_of(player).get(url(game)).text
        assert (key in client_of(player).get(url(game, "seat/")).text) == (player == ada)


def test_there_is_none_for_a_member_or_at_a_public_table(ada, bo, jo, clock):
    games = [waiting_for(bo, ada), waiting_for(jo, ada, is_public=True)]
    clock.wait(days=2)
    assert [do(ada, game, "issue") for game in games] == [409, 409]


def test_it_gives_that_seat_alone_once_another_player_agrees(ada, bo, jo, clock):
    game, other_game, phone = waiting_for(jo, ada, bo), waiting_for(jo, bo), browser()
    link = issued(game, ada, clock)
    assert phone.get(link).status_code == 200 and phone.post(link).status_code == 409
    assert [do(user, game, "agree") for user in (ada, bo)] == [403, 302]
    assert "card-8" not in phone.get(link).text and user_of(phone) is None
    assert [phone.post(link).url for _tap in range(2)] == [url(game)] * 2
    assert user_of(phone) != jo and user_of(phone).name == "Jo"
    assert 'id="card-8-0"' in phone.get(url(game)).text
    for client, table in ((phone, other_game), (client_of(jo), game)):
        assert "data-card=" not in client.get(url(table)).text
    assert browser().post(link).status_code == 409


def test_with_nobody_to_agree_it_takes_another_day(ada, jo, clock):
    game = waiting_for(jo, ada)
    link = issued(game, ada, clock)
    clock.wait(hours=23)
    assert browser().post(link).status_code == 409
    clock.wait(hours=1)
    assert client_of(ada).post(link).status_code == 403  # the host would hold both hands
    assert browser().post(link).url == url(game)


def test_nobody_on_the_hosts_device_can_agree(ada, jo, clock):
    game = start_game(ada, jo, here=["Mia"], state=position("9", "8", ""))
    move(move(game, "discard 9"), "discard 8")
    issued(game, ada, clock)
    assert do(ada.people_here.get(), game, "agree") == 403


@pytest.mark.parametrize("how", ["void", "move"])
def test_the_old_browser_ends_it(ada, bo, jo, clock, how):
    game = waiting_for(jo, ada, bo)
    link = issued(game, ada, clock)
    do(bo, game, "agree")
    assert do(bo, game, "void") == 403
    do(jo, game, "void") if how == "void" else move(game, "discard 8")
    assert browser().post(link).status_code == 409 and fresh(game).seat_of(jo.pk)
    assert do(ada, game, "issue") == 409
