import copy
import re

import pytest
from allauth.account.models import EmailAddress
from django.core import mail

from accounts import letters
from accounts.guests import make_guest
from accounts.models import User
from tests.helpers import browser, client_of, make_user, start_game, url, user_of

pytestmark = pytest.mark.django_db
HOME = "family@example.org"


def link_from(response):
    assert 'class="qr"' in response.text
    return re.search(r'id="link" readonly value="http://[^/]+([^"]+)"', response.text)[1]


def device_link(user, **data):
    return link_from(client_of(user).post("/accounts/device/", data))


def at_home(name, *, verified=True, **fields):
    user = make_user(name, **fields)
    EmailAddress.objects.create(user=user, email=HOME, verified=verified, primary=True)
    return user


def ask_for_code(client, address=HOME, then=""):
    mail.outbox.clear()
    client.post(f"/accounts/login/code/?next={then}", {"email": address})
    letters.LetterOutbox().send_due()
    return re.search(r"\d{4} \d{4}", mail.outbox[0].body)[0] if mail.outbox else None


def enter(client, code, then=""):
    return client.post(f"/accounts/login/code/confirm/?next={then}", {"code": code})


def test_a_device_link_is_spent_by_one_post_and_by_no_preview(ada):
    guest = make_guest()
    table = url(start_game(guest, ada))
    link, phone, scanner = device_link(guest, next=table), browser(), browser()
    assert [scanner.get(link).status_code, scanner.head(link).status_code] == [200, 200]
    second_tap = copy.deepcopy(phone)
    assert phone.post(link).url == second_tap.post(link).url == table
    assert user_of(phone) == guest
    assert scanner.post(link).status_code == 404 and user_of(scanner) is None


@pytest.mark.parametrize("ending", ["time", "password", "suspension"])
def test_a_device_link_dies(ada, clock, ending):
    link = device_link(ada)
    if ending == "time":
        clock.wait(minutes=10)
    elif ending == "password":
        ada.set_password("another good one")
    else:
        ada.is_active = False
    ada.save()
    assert browser().post(link).status_code == 404


def test_a_local_player_is_given_a_sign_in_of_their_own(ada):
    game, tablet = start_game(ada, here=["Mia"]), browser()
    mia = ada.people_here.get()
    tablet.post(link_from(client_of(ada).post(f"/people/{mia.username}/sign-in/")))
    assert user_of(tablet) == mia and url(game) in tablet.get("/").text
    assert client_of(ada).post(f"/people/{mia.username}/sign-in/").status_code == 404


def test_a_mailed_code_signs_in_once_however_it_is_typed():
    gran, phone, other = at_home("gran"), browser(), browser()
    code = ask_for_code(phone, HOME.upper())
    ask_for_code(other)
    assert enter(phone, "0000 0000").status_code == 422
    assert enter(phone, f" {code.replace(' ', '-')} ", "/rules/").url == "/rules/"
    assert user_of(phone) == gran
    assert enter(other, code).status_code == 422


def test_a_family_is_asked_who_it_is_only_after_the_code():
    _gran, mia = at_home("gran"), at_home("mia")
    at_home("boss", is_staff=True)
    at_home("squatter", verified=False)
    client = browser()
    code = ask_for_code(client)
    assert "mia" not in client.get("/accounts/login/code/confirm/").text + mail.outbox[0].body
    assert client.get("/accounts/login/code/who/").status_code == 302
    page = client.get(enter(client, code).url).text
    assert re.findall(r'name="player" value="(\w+)"', page) == ["gran", "mia"]
    for refused in ("boss", "squatter"):
        client.post("/accounts/login/code/who/", {"player": refused})
        assert user_of(client) is None
    client.post("/accounts/login/code/who/", {"player": "mia"})
    assert user_of(client) == mia


@pytest.mark.parametrize("fields", [{"verified": False}, {"is_staff": True}, {"is_active": False}])
def test_no_code_goes_to_staff_or_to_an_unconfirmed_address(fields):
    at_home("gran", **fields)
    client = browser()
    assert ask_for_code(client) is None
    assert client.get("/accounts/login/code/confirm/").status_code == 200  # and nothing tells


def test_a_code_runs_out_and_cannot_be_guessed(clock):
    at_home("gran")
    client = browser()
    code = ask_for_code(client)
    clock.wait(minutes=15)
    assert enter(client, code).status_code == 422
    code = ask_for_code(client)
    assert [enter(client, n).status_code for n in range(1, 11)][-2:] == [422, 429]
    assert enter(client, code).status_code == 429


def test_a_guest_adds_just_an_address_and_gets_back_in_by_it():
    guest = make_guest(nickname="Jo")
    client = client_of(guest)
    client.post("/accounts/email/", {"email": HOME, "action_add": ""})
    letters.LetterOutbox().send_due()
    assert "guest~" not in mail.outbox[0].body
    client.post(re.search(r"http://127.0.0.1:8000(\S+)", mail.outbox[0].body)[1])
    phone = browser()
    enter(phone, ask_for_code(phone))
    assert user_of(phone) == guest and User.objects.get().is_guest
