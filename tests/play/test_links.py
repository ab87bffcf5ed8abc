"""A link leads to what it promised."""

import re
from urllib.parse import quote

import pytest
from allauth.account.models import EmailAddress
from django.core import mail

from accounts.models import User
from games.replays.models import Review
from tests.forms import fields_of
from tests.helpers import HTMX, client_of, fresh, make_user, open_table, play_out, start_game, url
from tests.positions import position
from tools.visitor import PASSWORD

BROWSER = {"Accept": "text/html,*/*"}


def sign_in(client, form, name, **headers):
    fields = fields_of(form, "login") | {"login": name, "password": PASSWORD}
    return client.post("/accounts/login/", fields, follow=True, headers=BROWSER | headers)


@pytest.fixture
def nudged(clock, bo, settings):
    game = start_game(make_user("민지", mail=True), bo, state=position("9"))
    clock.run(minutes=2)
    return game, re.search(rf"{settings.BASE_URL}(/games/\S+)", mail.outbox[0].body)[1]


def test_signed_out_a_nudge_asks_for_sign_in_and_ends_at_the_move(nudged):
    client = client_of(None)
    form = client.get(nudged[1], follow=True)
    assert "Please sign in to carry on." in form.text
    assert fields_of(form, "login")["login"] == "민지"
    assert 'name="move"' in sign_in(client, form, "민지").text


def test_a_nudge_says_so_if_someone_else_is_signed_in(nudged, bo):
    client = client_of(bo)
    asked = client.get(nudged[1])
    assert "This is for 민지" in asked.text and "signed in as bo" in asked.text
    form = client.post("/accounts/logout/", fields_of(asked, "sign-in-as"), follow=True)
    assert 'name="move"' in sign_in(client, form, "민지").text


def test_a_bare_link_to_a_game_offers_sign_in(nudged, cy):
    game = nudged[0]
    assert "Are you playing in it?" in client_of(None).get(url(game)).text
    assert "You are watching as cy." in client_of(cy).get(url(game)).text


def test_a_move_from_an_ended_session_asks_for_sign_in(nudged):
    game, sent = nudged[0], {"ply": 0, "move": "discard 9"}
    refused = client_of(None).post(url(game, "move/"), sent)
    assert refused.status_code == 403 and "You are signed out" in refused.text
    refused = client_of(None).post(url(game, "move/"), sent, **HTMX)
    assert refused["HX-Redirect"] == f"/accounts/login/?next={url(game)}"


def test_an_open_page_does_nothing_in_the_name_of_whoever_signed_in_since(nudged, bo):
    game = nudged[0]
    headers = {"X-Reader": quote("민지"), "HX-Current-URL": f"http://testserver{url(game)}"}
    answer = client_of(bo).post(url(game, "resign/"), headers=headers)
    assert answer["HX-Redirect"] == nudged[1] and len(fresh(game).people) == 2


@pytest.mark.parametrize("page", ["//example.org/", "http://a//example.org", "http://[", "\\x"])
def test_the_way_back_stays_on_the_site(db, page):
    answer = client_of(None).get("/", headers={"X-Reader": "ada", "HX-Current-URL": page})
    assert answer["HX-Redirect"] == "/?for=ada"


def test_a_review_asked_for_signed_out_starts_after_sign_in(ada, bo):
    game, client = play_out(start_game(ada, bo)), client_of(None)
    form = client.post(url(game, "review/"), follow=True)
    assert not Review.objects.exists()
    assert "review-progress" in sign_in(client, form, "ada").text


def test_a_download_after_sign_in_leaves_the_form_behind(ada):
    client = client_of(None)
    form = client.get("/export/results.csv", follow=True)
    page = sign_in(client, form, "ada", Referer="http://testserver/accounts/login/?next=x")
    assert 'content="0; url=/export/results.csv"' in page.text


def test_signing_in_from_the_menu_comes_back(ada, bo):
    replay, client = url(play_out(start_game(ada, bo)), "replay/?ply=3"), client_of(None)
    link = re.search(r'href="(/accounts/login/[^"]*)"', client.get(replay).text)[1]
    assert sign_in(client, client.get(link), "ada").redirect_chain[-1][0] == replay


@pytest.mark.parametrize(
    "tail", [")", ",", "!", ").", "에서", "로 와", "를!", "”", ").Thanks", ">"]
)
@pytest.mark.parametrize("slash", ["/", ""])
def test_an_invitation_survives_the_sentence_around_it(ada, tail, slash):
    game = open_table(ada)
    opened = client_of(None).get(quote(f"/games/{game.id}{slash}{tail}"), follow=True)
    assert opened.status_code == 200 and opened.redirect_chain[-1][0] == url(game)


def test_other_links_survive_too_and_wrong_ones_stay_wrong(ada, bo):
    game, client = play_out(start_game(ada, bo)), client_of(None)
    for path in (
        url(game, "record.json."),
        url(game, "replay/을"),
        "/players/ada)",
        "/rules/,",
        "/)",
        "/에서",
        "/leaderboard/?board=month)",
    ):
        assert client.get(path, follow=True).status_code == 200, path
    assert client.get(url(game, "replay/?ply=3)")).context["table"].ply == 3
    for path in ("/players/ada-2/", "/players/ada민/", "/없음", "/games/0123/)", url(game, "x/")):
        assert client.get(path, follow=True).status_code == 404, path


def test_reloading_after_a_refusal_opens_the_page_of_the_form(ada):
    game, client = open_table(ada), client_of(ada)
    pages = {
        url(game, "invite/"): url(game),
        "/games/quick/": "/",
        "/settings/block/": "/settings/",
    }
    for action, page in pages.items():
        assert client.get(action, headers=BROWSER)["Location"] == page
        for_a_program = client.get(action)
        assert for_a_program.status_code == 405 and f'href="{page}"' in for_a_program.text


def test_a_stale_form_is_not_saved_for_whoever_signed_in_since(ada, bo):
    client = client_of(bo, enforce_csrf_checks=True)
    sent = {"reader": "ada", "avatar": "dog"}
    page = client.post("/settings/", sent, headers={"Referer": "http://x/settings/"}, follow=True)
    assert "This is for ada" in page.text


def test_a_forgotten_password_does_not_lose_the_game(nudged, clock):
    client = client_of(None)
    form = client.get(nudged[1] + ")", follow=True)
    link = re.search(r'href="(/accounts/password/reset/[^"]*)"', form.text)[1]
    asked = fields_of(client.get(link), "email") | {"email": "minji@example.org"}
    for table in (EmailAddress, User):
        table.objects.filter(email__startswith="민지").update(email="minji@example.org")
    client.post("/accounts/password/reset/", asked)
    clock.run()
    form = client.get(re.search(r"/accounts/password/\S+", mail.outbox[-1].body)[0], follow=True)
    chosen = dict.fromkeys(("password1", "password2"), PASSWORD)
    done = client.post(form.redirect_chain[-1][0], chosen, follow=True)
    form = client.post("/accounts/logout/", fields_of(done, "sign-in-as"), follow=True)
    assert 'name="move"' in sign_in(client, form, "민지").text
