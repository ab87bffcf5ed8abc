"""Addresses, their mail and password resets, for a family that shares an address and a device."""

import smtplib
import threading

import pytest
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.core.internal import ratelimit
from django.core import mail
from django.db import connections
from django.test import Client

from accounts import letters
from accounts.models import Letter, User
from accounts.reset_links import ResetTokens
from accounts.selectors import verified_address
from games.notifications.models import Nudge
from tests.accounts.test_accounts import link_in, sent, sign_in, sign_up
from tests.forms import fields_of
from tests.helpers import client_of, make_user, move, start_game, user_of
from tests.positions import position
from tools.visitor import PASSWORD

pytestmark = pytest.mark.django_db
NEW = {"password1": "second secret", "password2": "second secret"}


def manage(client, action, address):
    return client.post("/accounts/email/", {"email": address, f"action_{action}": ""}, follow=True)


def ask_for_reset(address):
    sent().clear()
    Client().post("/accounts/password/reset/", {"email": address})
    return sent()


@pytest.fixture
def refusal(monkeypatch):
    """The mail server answers with the error in this list, and counts the tries in it."""
    tries, send = [], mail.EmailMessage.send

    def try_to_send(message):
        if tries:
            tries.append(message)
            raise tries[0]
        return send(message)

    monkeypatch.setattr(mail.EmailMessage, "send", try_to_send)
    return tries


def test_a_stranger_at_a_mistyped_address_gets_no_way_in(client):
    sign_up("ada", client, email="typo@example.org")
    link, stranger = link_in(sent()[0]), client_of(make_user("stranger"))
    for browser, typed in ((Client(), {}), (stranger, {}), (stranger, {"password": "a guess"})):
        assert browser.post(link, typed).status_code == 403
    assert not ask_for_reset("typo@example.org")
    Client().post("/accounts/login/code/", {"email": "typo@example.org"})
    assert not sent()
    manage(client, "add", "ada@example.org")
    client.post(link_in(sent()[-1]))
    ada = User.objects.get(username="ada")
    assert ada.email == verified_address(ada) == "ada@example.org"
    assert not ask_for_reset("typo@example.org") and len(ask_for_reset("ADA@example.org")) == 1
    manage(client, "remove", "typo@example.org")
    assert [address.email for address in EmailAddress.objects.all()] == ["ada@example.org"]


def test_the_password_confirms_in_another_browser_and_signs_nobody_in(client):
    sign_up("ada", email="ada@example.org")
    link = link_in(sent()[0])
    assert 'name="password"' in client.get(link).text
    assert client.post(link, {"password": PASSWORD}).url == "/"
    assert verified_address(User.objects.get()) and user_of(client) is None


def test_the_link_gives_no_more_guesses_at_the_password_than_signing_in_does(client):
    sign_up("ada", email="typo@example.org")
    link = link_in(sent()[0])
    for _ in range(5):
        assert "not this player’s password" in client.post(link, {"password": "a guess"}).text
    assert "Too many" in client.post(link, {"password": PASSWORD}).text
    assert verified_address(User.objects.get()) is None


def test_only_a_guests_own_browser_confirms_their_address(client):
    client.post("/games/new/", {"seats": 2})
    manage(client, "add", "guest@example.org")
    link, guest = link_in(sent()[0]), user_of(client)
    assert "in the browser where" in Client().get(link).text
    assert Client().post(link, {"password": guest.password}).status_code == 403
    assert "is not confirmed yet" in client.get("/").text
    client.post(link)
    assert verified_address(guest) == "guest@example.org"


def test_a_player_is_reminded_until_an_address_is_confirmed(client):
    def reminders():
        return ["is not confirmed yet" in client.get(path).text for path in ("/", "/settings/")]

    sign_up("ada", client)
    assert reminders() == [False, False]
    manage(client, "add", "ada@example.org")
    assert reminders() == [True, True]
    client.post(link_in(sent()[0]))
    assert reminders() == [False, False]


def test_an_address_given_to_createsuperuser_can_be_confirmed():
    client = client_of(User.objects.create_superuser("root", "root@example.org", PASSWORD))
    assert "is not confirmed yet" in client.get("/").text and not ask_for_reset("root@example.org")
    client.get("/accounts/email/")
    manage(client, "send", "root@example.org")
    client.post(link_in(sent()[0]))
    assert len(ask_for_reset("root@example.org")) == 1


def test_a_link_that_an_earlier_release_sent_to_an_unconfirmed_address_is_void(client):
    sign_up("ada", client, email="typo@example.org")
    manage(client, "add", "ada@example.org")
    ada = User.objects.get()
    earlier = (
        f"/accounts/password/reset/key/{user_pk_to_url_str(ada)}-{ResetTokens().make_token(ada)}/"
    )
    assert "This link no longer works" in Client().get(earlier).text
    client.post(link_in(sent()[-1]))
    assert "This link no longer works" in Client().get(earlier).text


def test_the_newest_confirmed_address_is_used_and_removing_it_falls_back():
    ada = make_user("ada", mail=True)
    client = client_of(ada)
    manage(client, "add", "new@example.org")
    client.post(link_in(sent()[-1]))
    assert verified_address(ada) == "new@example.org"
    manage(client, "remove", "new@example.org")
    assert (
        EmailAddress.objects.get(primary=True).email
        == User.objects.get().email
        == "ada@example.org"
    )


def test_a_reset_reaches_each_child_on_one_address():
    make_user("ada", mail=True)
    sign_up("bo", email="ada@example.org")
    Client().post(link_in(sent()[0]), {"password": PASSWORD})
    subjects = [message.subject for message in ask_for_reset("ada@example.org")]
    assert subjects == ["A new password for ada", "A new password for bo"]


def test_a_childs_links_leave_the_parent_signed_in_and_work_twice(ada):
    parent = client_of(ada)
    sign_up("bo", email="home@example.org")
    link = link_in(sent()[0])
    assert "Send the mail for bo" in parent.get(link).text
    assert [parent.post(link, {"password": PASSWORD}).status_code for _ in range(2)] == [302, 302]
    assert "already confirmed" in parent.get(link).text
    page = parent.get(link_in(ask_for_reset("home@example.org")[0]), follow=True)
    form = fields_of(page, "password1") | NEW
    for _tap in range(2):
        assert "Sign in as bo" in parent.post(page.request["PATH_INFO"], form, follow=True).text
    assert parent.get("/settings/").context["user"] == ada


@pytest.mark.parametrize("by", ["mail", "admin"])
def test_a_new_password_lifts_the_lock_out(client, admin_client, by):
    ada = make_user("ada", mail=True)
    for _ in range(5):
        sign_in("ada", "wrong")
    assert "Too many" in sign_in("ada").text
    if by == "mail":
        client.post(client.get(link_in(ask_for_reset(ada.email)[0])).url, NEW)
    else:
        admin_client.post(
            f"/admin/accounts/user/{ada.pk}/password/", NEW | {"usable_password": "true"}
        )
    assert sign_in("ada", "second secret").status_code == 302


def test_no_request_meets_the_mail_server_so_none_shows_who_has_an_account(refusal):
    refusal.append(TimeoutError())
    make_user("ada", mail=True)
    sign_up("bo", email="unconfirmed@example.org")
    pages = [
        Client().post("/accounts/password/reset/", {"email": address}, follow=True).text
        for address in ("ada@example.org", "unconfirmed@example.org", "nobody@example.org")
    ]
    assert len({page.split("<main")[1] for page in pages}) == 1 and len(refusal) == 1


def test_a_failed_mail_is_shown_retried_and_can_be_asked_for_again(client, refusal, clock):
    refusal.append(ConnectionRefusedError())
    sign_up("ada", client, email="ada@example.org")
    clock.run()
    clock.run(seconds=10)
    assert len(refusal) == 3 and "did not get through" in client.get("/accounts/email/").text
    refusal.clear()
    assert "A link is on its way" in manage(client, "send", "ada@example.org").text
    assert len(sent()) == 1 and Letter.objects.get().content == {}


@pytest.mark.parametrize(("code", "tries"), [(550, 2), (450, 4), (535, 4)])
def test_a_permanent_refusal_is_not_tried_again(refusal, clock, code, tries):
    ada, bo = make_user("ada"), make_user("bo", mail=True)
    refusal.append(smtplib.SMTPRecipientsRefused({bo.email: (code, b"no")}))
    Client().post("/accounts/password/reset/", {"email": bo.email})
    move(start_game(ada, bo, state=position("9")), "discard 9")
    clock.run(minutes=1)
    clock.run(seconds=10)
    assert len(refusal) - 1 == tries
    assert Nudge.objects.filter(user=bo, state="failed").exists() == (code == 550)


def test_mail_to_one_address_is_limited_and_the_page_says_so(client):
    sign_up("ada", client, email="ada@example.org")
    for _ in range(letters.AN_HOUR_FOR_AN_ACCOUNT):
        sent()
        page = manage(client, "send", "ada@example.org").text
    assert "ask again in an hour" in page and len(sent()) == letters.AN_HOUR_FOR_AN_ACCOUNT


def test_an_address_too_long_to_store_is_refused(ada, client):
    address = "a" * 64 + "@" + ".".join(["b" * 59] * 4) + ".org"
    assert "at most 254" in sign_up("bo", email=address).text
    assert "at most 254" in manage(client_of(ada), "add", address).text


def test_signing_up_twice_makes_one_player_and_signs_in():
    first, second, namesake = Client(), Client(), Client()
    typed = {
        "username": "ada",
        "password1": PASSWORD,
        "password2": PASSWORD,
        "email": "a@example.org",
    }
    form = fields_of(first.get("/accounts/signup/"), "username") | typed
    assert [client.post("/accounts/signup/", form).url for client in (first, second)] == ["/", "/"]
    assert second.get("/settings/").status_code == 200 and len(sent()) == 1
    assert Client().post("/accounts/signup/", form | NEW).status_code == 200
    another = fields_of(namesake.get("/accounts/signup/"), "username") | typed
    assert "already has that name" in namesake.post("/accounts/signup/", another).text


def test_changing_the_password_twice_is_no_error(ada):
    client, page = client_of(ada), "/accounts/password/change/"
    form = fields_of(client.get(page), "password1") | NEW | {"oldpassword": PASSWORD}
    assert [client.post(page, form).url for _ in range(2)] == ["/settings/"] * 2


def test_follow_my_browser_works_after_the_menus_language_button(client):
    english = {"headers": {"Accept-Language": "en"}}
    client.post("/accounts/language/", {"language": "ko"})
    sign_up("ada", client)
    form = fields_of(client.get("/settings/", **english), "language")
    assert User.objects.get().language == "ko"
    client.post("/settings/", form | {"language": ""}, **english)
    assert "Your settings are saved." in client.get("/settings/", **english).text
    assert User.objects.get().mail_language == "en"


@pytest.mark.django_db(transaction=True)
def test_waiting_for_the_limits_lock_is_not_a_refusal(monkeypatch):
    monkeypatch.setattr(ratelimit, "CACHE_LOCK_WAIT_TIMEOUT", 0)
    got = []

    def second_request():
        with ratelimit.cache_lock("class") as locked:
            got.append(locked)
        connections.close_all()

    with ratelimit.cache_lock("class"):
        waiting = threading.Thread(target=second_request)
        waiting.start()
        waiting.join(0.2)
    waiting.join()
    assert got == [True]
