"""The first start on data from a release that did not keep SQ_SECRET_KEY."""

import pytest
from django.test import Client

from accounts import cookies, keys
from accounts.models import Key, User
from tests.helpers import client_of, make_user, user_of

pytestmark = pytest.mark.django_db
OLD, NEW, IN_THE_FOLDER = "old key " * 5, "new key " * 5, "a file's key " * 5


@pytest.fixture
def start(settings):
    """Until this is called, the site signs with OLD."""
    settings.SECRET_KEY = OLD

    def start(given=""):
        settings.GIVEN_SECRET_KEY, settings.SECRET_KEY = given, given or IN_THE_FOLDER
        keys.adopt_shared_secret_key()
        cookies.adopt_cookie_name()

    return start


def a_guest():
    client = Client()
    client.post("/games/new/", {"seats": 2})
    return client


def signed_in(*clients):
    return [client.get("/settings/").status_code == 200 for client in clients]


@pytest.mark.parametrize(("stored", "given"), [(OLD, ""), (OLD, NEW), ("", OLD), (NEW, OLD)])
def test_the_key_that_was_in_use_goes_on(start, ada, stored, given):
    if stored:
        Key.objects.create(name="secret", value=stored)
    guest, member = a_guest(), client_of(ada)
    start(given)
    assert signed_in(guest, member) == [True, True]
    start()
    assert signed_in(guest, member) == [True, True]


@pytest.mark.parametrize("given", ["", NEW])
def test_a_guest_is_kept_even_if_that_key_is_gone(start, ada, given):
    guest, member = a_guest(), client_of(ada)
    start(given)
    assert signed_in(guest, member) == [True, False]


def test_a_session_that_had_ended_stays_ended(start):
    suspended, signed_up = a_guest(), a_guest()
    player = user_of(suspended)
    for is_active in (False, True):
        player.is_active = is_active
        player.save()
    elsewhere = client_of(user_of(signed_up))
    elsewhere.post("/accounts/signup/", {"username": "ada", "password1": "twelve queens"})
    assert User.objects.filter(username="ada").exists()
    start()
    assert signed_in(suspended, signed_up) == [False, False]


def test_sessions_that_a_change_of_key_had_ended_stay_ended(start, settings):
    Key.objects.create(name="secret", value=OLD)
    leaked = a_guest()
    settings.SECRET_KEY = NEW
    since = client_of(make_user("ada"))
    start(NEW)
    assert signed_in(leaked, since) == [False, True]
