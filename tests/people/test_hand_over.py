import copy

import pytest

from accounts.models import Consent
from games.circles.services import joining, keeping
from games.people.services import deletion
from games.play.selectors.audit import stranded_seats
from tests.circles.helpers import at, member, standings
from tests.helpers import browser, client_of, fresh, open_table, play_out, start_game, url, user_of
from tests.people.helpers import (
    a_class,
    a_guest,
    agree,
    browser_of,
    hand_over_link,
    link_in,
    now,
    own_sign_in,
    remove,
    sign_in,
)
from tools.visitor import PASSWORD

pytestmark = pytest.mark.django_db


def is_adopted(circle, child, parent):
    is_in = member(circle, child).state == "in" and not circle.members.filter(user=parent)
    return is_in and now(child).device_of == parent and not parent.seats.exists()


@pytest.mark.parametrize("is_a_guest", [False, True])
def test_a_parent_who_is_signed_in_gets_the_child_on_their_device(ada, bo, is_a_guest):
    (circle, mina, otto), parent = a_class(ada), a_guest() if is_a_guest else bo
    play_out(start_game(mina, otto))
    card, link, phone = (
        member(circle, mina).card,
        hand_over_link(circle, ada, mina),
        browser_of(parent),
    )
    assert [phone.post(link).url for _tap in range(2)] == ["/people/"] * 2
    assert user_of(phone) == parent and is_adopted(circle, mina, parent)
    assert standings(circle, ada)["Mina"][0] == 1
    assert phone.get(at(circle)).status_code == browser().get(f"/card/{card}/").status_code == 404
    assert phone.get(f"/players/{mina.username}/").status_code == 200
    assert browser().post(link).status_code == 404


@pytest.mark.parametrize("answer", [{}, {"leave": "on"}])
def test_a_parent_who_signs_in_afterwards_does_too_whatever_they_answer(ada, bo, answer):
    circle, mina, otto = a_class(ada)
    phone = browser()
    for child in (mina, otto):
        page = phone.post(hand_over_link(circle, ada, child), follow=True)
        assert f"Give {child.name} a name and a password" in page.text
    assert "now plays on your device" in sign_in(phone, bo).text
    phone.post("/bring-along/", answer)
    assert is_adopted(circle, mina, bo) and is_adopted(circle, otto, bo)


def test_days_later_the_parent_is_asked_and_the_child_is_never_merged(ada, bo, clock):
    circle, mina, _otto = a_class(ada)
    tablet = browser()
    tablet.post(hand_over_link(circle, ada, mina))
    clock.wait(days=2)
    assert "Should Mina play on your device?" in sign_in(tablet, bo).text
    tablet.post("/bring-along/", {"leave": "on"})
    assert now(mina).is_guest and "Carry on as Mina" in tablet.get("/").text
    tablet.post("/bring-along/", {"guest": mina.username})
    assert is_adopted(circle, mina, bo)


def test_on_the_childs_own_device_they_get_the_sign_in_and_no_guest_is_lost(ada):
    circle, mina, _otto = a_class(ada)
    tablet = browser_of(parent := a_guest())
    page = tablet.post(hand_over_link(circle, ada, mina), {"as_child": ""}, follow=True)
    assert page.request["PATH_INFO"] == "/accounts/signup/" and "Carry on as Jo" in page.text
    tablet.post("/accounts/signup/", {"username": "mina", "password1": PASSWORD})
    assert user_of(tablet) == mina and now(mina).is_member and now(parent).is_guest


def test_a_running_game_goes_on_from_the_parents_device(ada, bo):
    circle, mina, otto = a_class(ada)
    game, room, phone = start_game(mina, otto), open_table(mina), browser_of(bo)
    phone.post(hand_over_link(circle, ada, mina))
    assert url(game) in phone.get("/").text and "data-card" in phone.get(url(game)).text
    assert fresh(room).status == "cancelled" and not stranded_seats()
    assert play_out(game).has_result and "Otto" in phone.get(url(game)).text


def test_a_parent_who_is_turned_away_at_the_door_leaves_the_child_in(ada, bo):
    circle, mina, _otto = a_class(ada)
    browser_of(bo).post(hand_over_link(circle, ada, mina))
    joining.join(circle_id=circle.id, code=circle.code, user=bo)
    remove(circle, ada, bo)
    assert member(circle, mina).state == "in"


def test_a_hand_over_ends_what_the_keeper_could_do_and_had_allowed(ada, bo):
    circle, mina, _otto = a_class(ada, bo)
    agree(mina, bo, by=ada)
    games = [start_game(owner, here=["Mina"]) for owner in (ada, bo)]
    browser().post(hand_over_link(circle, ada, mina))
    assert not Consent.objects.exists()
    assert [fresh(game).seat_of(mina.pk).holder for game in games] == [None, None]


def test_the_link_of_a_keeper_who_was_removed_is_void(ada, bo):
    circle, mina, _otto = a_class(ada, bo)
    keeping.set_keeper(
        circle_id=circle.id, user=ada, member_id=member(circle, bo).pk, is_keeper=True
    )
    link = hand_over_link(circle, bo, mina)
    remove(circle, ada, bo)
    assert browser().post(link).status_code == 404 and now(mina).kind == "child"


def test_a_guest_owner_cannot_spend_anothers_sign_in_on_the_same_tablet():
    tablet = browser_of(owner := a_guest())
    start_game(owner, here=["Mia"])
    mia = owner.people_here.get()
    link = link_in(tablet.post(f"/people/{mia.username}/sign-in/"))
    assert "Open this link on the other device" in tablet.get(link).text
    assert tablet.post(link).status_code == 409 and user_of(tablet) == owner
    phone = browser()
    for tap in (copy.deepcopy(phone), phone):
        tap.post(link)
        assert user_of(tap) == mia


def test_deleting_an_account_spares_the_seat_of_someone_with_their_own_sign_in(ada, bo):
    game = start_game(ada, bo, here=["Mia", "Kit"])
    mia, kit = ada.people_here.order_by("pk")
    phone = own_sign_in(ada, mia)
    deletion.delete_account(ada)
    assert [seat.has_left for seat in fresh(game).seated] == [True, False, True, False]
    assert now(kit).is_deleted and "data-card" in phone.get(url(game)).text


def test_a_suspended_keeper_leaves_the_childrens_seats_to_them(ada, admin_client):
    _circle, mina, _otto = a_class(ada)
    game = start_game(ada, here=["Mina"])
    admin_client.post("/admin/accounts/user/", {"action": "suspend", "_selected_action": ada.pk})
    assert [seat.has_left for seat in fresh(game).seated] == [True, False]
    assert "data-card" in client_of(mina).get(url(game)).text


@pytest.mark.parametrize("was_in_care", [False, True])
def test_a_parent_never_swallows_a_child_who_signed_in_on_their_tablet(ada, bo, was_in_care):
    (circle, mina, _otto), tablet = a_class(ada), browser_of(bo)
    tablet.post(hand_over_link(circle, ada, mina)) if was_in_care else start_game(bo, here=["Mina"])
    child = bo.people_here.get()
    tablet.post(link_in(tablet.post(f"/people/{child.username}/sign-in/")))
    assert "Should Mina play on your device?" in sign_in(tablet, bo).text
    tablet.post("/bring-along/")
    assert now(child).device_of == bo and not bo.memberships.exists()


def test_the_parent_who_opens_the_link_again_is_led_to_the_child(ada, bo):
    (circle, mina, _otto), phone = a_class(ada), browser_of(bo)
    phone.post(link := hand_over_link(circle, ada, mina))
    assert phone.get(link).url == "/people/"
