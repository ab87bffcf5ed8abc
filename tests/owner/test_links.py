"""The link that makes an owner, and those that an owner makes."""

import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.guests import make_guest
from accounts.models import User
from tests.circles.helpers import kids_of, make_circle
from tests.forms import fields_of
from tests.helpers import browser, client_of, make_user, start_game, url, user_of
from tools.visitor import PASSWORD


@pytest.fixture(autouse=True)
def closed(settings, clock):
    settings.SIGNUP = "invited"


def printed_link(*flags):
    call_command("owner", *flags, stdout=(out := StringIO()))
    found = re.search(r"/accounts/signup/owner/\w+/", out.getvalue())
    return found and found[0]


def form_of(client, link, name):
    return fields_of(client.get(link), "username") | {"username": name, "password1": PASSWORD}


def owners():
    return list(User.objects.filter(is_superuser=True, is_staff=True).values_list("username"))


def path_in(page):
    return re.search(r'id="link" readonly value="http://[^/]+([^"]+)', page.text)[1]


def test_its_opener_signs_up_on_a_closed_site_as_the_owner_and_then_it_is_spent():
    link, mum, late = printed_link(), browser(), browser()
    too_late = form_of(late, link, "late")
    assert mum.post(link, form_of(mum, link, "mum"))["Location"] == "/owner/"
    assert late.post(link, too_late).status_code == late.get(link).status_code == 404
    assert owners() == [("mum",)] and User.objects.count() == 1
    assert printed_link("--first") is None


def test_a_second_tap_signs_the_same_owner_in():
    link, first, second = printed_link(), browser(), Client()
    form = form_of(first, link, "mum")
    second.cookies = first.cookies.__class__(first.cookies.output(header=""))
    assert [each.post(link, form)["Location"] for each in (first, second, first)] == ["/owner/"] * 3
    assert user_of(second) == user_of(first) == User.objects.get()


def test_a_refused_form_keeps_the_link():
    link, mum = printed_link(), browser()
    assert "too short" in mum.post(link, form_of(mum, link, "mum") | {"password1": "x"}).text
    mum.post(link, form_of(mum, link, "mum"))
    assert owners() == [("mum",)]


def test_a_guest_stays_the_same_player(bo):
    guest, link = make_guest(), printed_link()
    game, client = start_game(guest, bo, here=["Mia"]), client_of(guest)
    client.post(link, form_of(client, link, "mum"))
    assert User.objects.get(is_superuser=True).pk == guest.pk and url(game) in client.get("/").text


def test_a_member_must_tap_and_the_next_at_that_device_gets_nothing(ada, bo):
    link, tablet = printed_link(), client_of(ada)
    assert "Make ada the owner" in tablet.get(link).text and owners() == []
    tablet.post(link)
    tablet.force_login(bo)
    assert tablet.post(link).status_code == 404 and owners() == [("ada",)]


def test_a_child_in_care_cannot_use_it(ada):
    (child,), link = kids_of(make_circle(ada, kids=["Mia"])), printed_link()
    assert client_of(child.user).post(link, {"username": "mia"}).status_code == 403
    assert Client().get(link).status_code == 200


def test_it_ends_after_a_day_or_with_the_next_one(clock):
    first, second = printed_link(), printed_link()
    assert [Client().get(link).status_code for link in (first, second)] == [404, 200]
    clock.wait(hours=25)
    assert Client().get(second).status_code == 404


def test_a_site_whose_owner_deleted_their_account_gets_a_new_link(owner):
    client_of(owner).post("/settings/delete/", {"password": PASSWORD})
    assert owners() == [] and printed_link("--first")


def test_a_fresh_invitation_lets_newcomers_in_for_a_week(owner, clock):
    link, aunt = path_in(client_of(owner).get("/owner/invitation/")), browser()
    aunt.get(link)
    assert aunt.post("/games/quick/").status_code == 302
    clock.wait(days=8)
    assert Client().get(link).status_code == 404
    assert Client().get(path_in(client_of(owner).get("/owner/invitation/"))).status_code == 302


def test_a_guest_carries_on_at_a_new_address_with_the_people_on_their_device(owner, bo, clock):
    gran = make_guest(nickname="Gran")
    game, mum = start_game(gran, bo, here=["Mia"]), client_of(owner)
    make_guest(nickname="Uncle")
    listed = mum.get("/owner/guests/?name=gra").text
    assert re.findall(r"<span>(\w+)<br>", listed) == ["Gran"]
    link, phone = path_in(mum.post("/owner/guests/", {"guest": gran.username})), browser()
    clock.wait(days=6)
    phone.post(link)
    assert user_of(phone) == gran and url(game) in phone.get("/").text
    assert browser().post(link).status_code == 404


def test_no_link_is_made_for_anyone_but_a_guest(owner, ada):
    start_game(ada, here=["Mia"])
    (child,) = kids_of(make_circle(ada, kids=["Jo"]))
    for player in (ada, ada.people_here.get(), child.user):
        assert (
            client_of(owner).post("/owner/guests/", {"guest": player.username}).status_code == 404
        )


def test_staff_who_only_moderate_are_no_owners():
    client = client_of(make_user("mod", is_staff=True))
    assert client.get("/owner/").status_code == 403 and "/owner/" not in client.get("/").text
