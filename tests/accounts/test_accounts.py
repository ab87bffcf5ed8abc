import re
import unicodedata

import pytest
from django.core import mail
from django.test import Client

from accounts import letters
from accounts.models import User
from accounts.selectors import verified_address
from tests.helpers import client_of, make_user, play_out, start_game
from tools.visitor import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(name, client=None, **more):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}
    return (client or Client()).post("/accounts/signup/", fields)


def sign_in(name, password=PASSWORD, **more):
    return Client().post("/accounts/login/", {"login": name, "password": password, **more})


def sent():
    letters.LetterOutbox().send_due()
    return mail.outbox


def link_in(message):
    return re.search(r"http://127.0.0.1:8000(\S+)", message.body)[1]


def test_a_child_signs_up_with_no_email_and_is_signed_in(client):
    assert sign_up("민지", client).url == "/"
    assert "Your games" in client.get("/").text and not sent()
    client.post("/accounts/logout/")
    assert "Play now" in client.get("/").text and "Your games" not in client.get("/").text


def test_a_korean_name_is_the_same_however_it_is_composed():
    apart = unicodedata.normalize("NFD", "할머니")
    sign_up(apart)
    assert User.objects.get().username == "할머니"
    assert sign_in("할머니").status_code == sign_in(apart).status_code == 302
    assert sign_up("할머니").status_code == 200


@pytest.mark.parametrize(
    "name",
    [
        "ADA",
        "a b",
        "a\nb",
        "<b>",
        "=1",
        "..",
        "a/b",
        "a@b.c",
        "\u3164",
        "Hard",
        "deleted-7",
        "x" * 31,
    ],
)
def test_a_bad_name_is_refused_with_a_reason(ada, name):
    assert 'class="problem"' in sign_up(name).text
    assert User.objects.count() == 1


def test_children_can_share_a_parents_address():
    for name in ("ada", "bo"):
        client = Client()
        sign_up(name, client, email="parent@example.org")
        client.post(link_in(sent()[-1]))
    assert [verified_address(user) for user in User.objects.all()] == ["parent@example.org"] * 2


def test_a_password_can_be_changed_and_reset(client):
    user = make_user("ada", mail=True)
    change = {"oldpassword": PASSWORD, "password1": "second secret", "password2": "second secret"}
    client_of(user).post("/accounts/password/change/", change)
    assert sign_in("ada", "second secret").status_code == 302
    client.post("/accounts/password/reset/", {"email": user.email})
    form = client.get(link_in(sent()[-1])).url
    client.post(form, {"password1": "third secret", "password2": "third secret"})
    assert sign_in("ada", "third secret").status_code == 302


def test_five_wrong_passwords_lock_one_name_and_not_the_classroom(ada, bo):
    for port in range(5):
        fields = {"login": "ada", "password": "wrong"}
        Client().post("/accounts/login/", fields, headers={"Host": f"localhost:{port + 1}"})
    assert "Too many failed login attempts" in sign_in("ＡDA").text
    assert sign_in("bo").status_code == 302


@pytest.mark.parametrize(
    "target", ["https://example.org/", "//example.org", "/\\example.org", "javascript:alert(1)"]
)
def test_no_form_redirects_to_another_site(ada, target):
    assert sign_in("ada", next=target).url == sign_up("bo", next=target).url == "/"
    for path in ("/accounts/language/", "/accounts/logout/"):
        assert client_of(ada).post(path, {"next": target, "language": "ko"}).url == "/"


def test_the_language_follows_the_browser_and_then_the_account(ada):
    client, korean = client_of(ada), {"Accept-Language": "ko"}
    assert "내 게임" in client.get("/", headers=korean).text
    assert User.objects.get().mail_language == "ko"
    client.post("/accounts/language/", {"language": "en"})
    assert "Your games" in client_of(ada).get("/", headers=korean).text


def test_settings_are_saved_or_explained(ada):
    client, fields = (
        client_of(ada),
        {"avatar": "dragon", "defence": "ask", "time_zone": "Asia/Seoul", "quiet_from": "21:00"},
    )
    assert "Quiet hours need a start and a different end." in client.post("/settings/", fields).text
    client.post("/settings/", fields | {"quiet_until": "07:00"})
    ada.refresh_from_db()
    assert (ada.avatar, ada.defence, str(ada.zone), ada.quiet_until.hour) == (
        "dragon",
        "ask",
        "Asia/Seoul",
        7,
    )


def test_an_administrator_sees_games_and_can_rename_reset_and_suspend(ada, bo, admin_client):
    game, theirs, page = (
        play_out(start_game(ada, bo)),
        client_of(bo),
        f"/admin/accounts/user/{ada.pk}",
    )
    assert game.id in admin_client.get("/admin/games/game/").text
    assert game.moves.last().notation in admin_client.get("/admin/games/move/").text
    assert admin_client.get("/admin/accounts/user/add/").status_code == 200
    admin_client.post(f"{page}/change/", {"username": "kinder", "avatar": "cat", "is_active": "on"})
    admin_client.post(
        f"{page}/password/",
        {"password1": "fresh start", "password2": "fresh start", "usable_password": "true"},
    )
    assert sign_in("kinder", "fresh start").status_code == 302
    admin_client.post("/admin/accounts/user/", {"action": "suspend", "_selected_action": bo.pk})
    assert theirs.get("/settings/").status_code == 302
    assert sign_in("bo").url == "/accounts/inactive/"


def test_an_address_can_be_added_and_removed(ada):
    client = client_of(ada)
    client.post("/accounts/email/", {"email": "ada@example.org", "action_add": ""})
    client.post(link_in(sent()[-1]))
    assert User.objects.get().email == verified_address(ada) == "ada@example.org"
    client.post("/accounts/email/", {"email": "ada@example.org", "action_remove": ""})
    assert (User.objects.get().email, verified_address(ada)) == ("", None)


def test_reading_the_page_for_deleting_uses_up_no_tries(ada):
    client = client_of(ada)
    assert {client.get("/settings/delete/").status_code for _ in range(7)} == {200}
    tries = [client.post("/settings/delete/", {"password": "wrong"}) for _ in range(6)]
    assert [answer.status_code for answer in tries] == [422] * 5 + [429]
