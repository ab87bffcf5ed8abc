"""A site with no EMAIL_URL says so, and does not keep its mail for ever."""

import os

import pytest
from django.core.mail import EmailMessage
from django.test import Client
from django.utils import timezone

from accounts import letters
from accounts.models import User
from games.people.services import deletion
from games.play.services import sweep
from sleepingqueens.runtime import service_urls
from tests.accounts.test_accounts import sign_up
from tests.accounts.test_addresses import manage
from tests.helpers import client_of, make_user, move, start_game, url
from tests.positions import position

pytestmark = pytest.mark.django_db
NOTICE = "This site does not send e-mail"


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    settings.EMAIL_BACKEND = service_urls.email()["EMAIL_BACKEND"]
    return tmp_path / "mail"


def pages_about_mail():
    ada, visitor = Client(), Client()
    sign_up("ada", ada, email="ada@example.org")
    asked = {"email": "ada@example.org"}
    return [
        *(ada.get(path).text for path in ("/", "/settings/", "/accounts/confirm-email/")),
        manage(ada, "send", "ada@example.org").text,
        visitor.get("/accounts/signup/").text,
        *(
            page.text
            for path in ("/accounts/password/reset/", "/accounts/login/code/")
            for page in (visitor.get(path), visitor.post(path, asked, follow=True))
        ),
    ]


def test_no_page_says_that_mail_is_on_its_way(folder):
    for page in pages_about_mail():
        assert NOTICE in page and "on its way" not in page and "your mailbox" not in page


def test_with_a_mail_server_no_page_says_that_there_is_none():
    assert not any(NOTICE in page for page in pages_about_mail())


def test_the_table_does_not_count_on_a_nudge_that_stays_in_the_folder(folder, ada):
    game = move(start_game(ada, make_user("bo", mail=True), state=position("9")), "discard 9")
    assert "bo, who gets no reminders" in client_of(ada).get(url(game)).text


def test_mail_is_removed_after_a_week_even_once_there_is_a_mail_server(folder, settings):
    for days in (6, 8):
        EmailMessage(to=["ada@example.org"]).send()
        os.utime(max(folder.iterdir()), (0, timezone.now().timestamp() - days * 86400))
    younger = min(folder.iterdir())
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    sweep.tidy()
    assert list(folder.iterdir()) == [younger]


@pytest.mark.parametrize("shared", ["home@example.org", "home@한국.example.org"])
def test_a_deleted_accounts_mails_go_and_its_sisters_stay(
    folder, clock, shared, django_capture_on_commit_callbacks
):
    sign_up("sister", email=shared)
    letters.LetterOutbox().send_due()
    (hers,) = folder.iterdir()
    bo = make_user("bo", mail=True)
    game = move(start_game(make_user("ada"), bo, state=position("9")), "discard 9")
    clock.run(minutes=2)
    assert any(game.id in path.read_text() for path in folder.iterdir())  # a nudge
    manage(client_of(bo), "add", shared)
    manage(client_of(bo), "remove", bo.email)
    letters.LetterOutbox().send_due()
    EmailMessage(to=[shared]).send()  # as a sign-in code is, or any mail of an earlier release
    assert len(list(folder.iterdir())) == 4
    with django_capture_on_commit_callbacks(execute=True):
        deletion.delete_account(User.objects.get(pk=bo.pk))
    assert list(folder.iterdir()) == [hers]
