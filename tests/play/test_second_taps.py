"""Doing it twice does it once."""

import json

import pytest
from django.test import Client

from games.play.models import Game
from games.play.services import leaving, tables
from games.replays.models import Upload
from tests.forms import fields_of
from tests.helpers import client_of, fresh, open_table, race, start_game, url
from tests.positions import position, random_game
from tools.visitor import PASSWORD


def tap_twice(user, page, action, **chosen):
    client = client_of(user)
    fields = fields_of(client.get(page), action) | chosen
    first, second = (client.post(action, fields) for _ in range(2))
    assert first.status_code == second.status_code == 302
    assert first["Location"] == second["Location"]


@pytest.mark.parametrize(
    ("page", "action", "chosen"),
    [("/alone/", "/games/quick/", {"level": "easy"}), ("/games/new/", "/games/new/", {"seats": 2})],
)
def test_two_taps_make_one_game_and_a_fresh_page_another(ada, page, action, chosen):
    for games in (1, 2):
        tap_twice(ada, page, action, **chosen)
        assert Game.objects.count() == games


def test_two_taps_add_one_bot(ada):
    game = open_table(ada, 4)
    for seats in (2, 3):
        tap_twice(ada, url(game), url(game, "bot/"), level="easy")
        assert len(fresh(game).seated) == seats


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_the_same_moment_add_one_bot(ada):
    game, clients = open_table(ada, 3), [client_of(ada) for _ in range(4)]
    fields = fields_of(clients[0].get(url(game)), url(game, "bot/"))
    answers = race(*(lambda c=client: c.post(url(game, "bot/"), fields) for client in clients))
    assert {answer.status_code for answer in answers} == {302} and len(fresh(game).seated) == 2


def test_a_program_that_sends_no_key_gets_one_action_a_post(ada):
    game, client = open_table(ada, 4), client_of(ada)
    for _ in range(2):
        client.post(url(game, "bot/"))
        client.post("/games/quick/", {"bots": 1})
    assert len(fresh(game).seated) == 3 and Game.objects.count() == 3


@pytest.mark.parametrize("action", ["start", "cancel", "leave", "remove"])
def test_a_second_tap_in_the_waiting_room_is_no_refusal(ada, bo, action):
    game = tables.join(game_id=open_table(ada, 3).id, user=bo)
    user, seat = bo if action == "leave" else ada, game.seat_of(bo.pk).number
    tap_twice(user, url(game), url(game, f"{action}/"), seat=seat)


@pytest.mark.parametrize("action", ["resign", "poke", "say", "claim"])
def test_a_second_tap_at_the_table_is_no_refusal(ada, bo, action):
    game = start_game(ada, bo, state=position("9"), is_public=action == "claim")
    if action == "claim":
        leaving.resign(game_id=game.id, user_id=ada.pk)
    tap_twice(bo, url(game), url(game, f"{action}/"), phrase="hello")
    assert len(fresh(game).remarks) == (action == "say")


def test_two_players_with_the_same_page_are_not_each_others_repeat(ada, bo):
    game = start_game(ada, bo)
    fields = fields_of(client_of(ada).get(url(game)), url(game, "say/")) | {"phrase": "hello"}
    for user in (ada, bo):
        client_of(user).post(url(game, "say/"), fields)
    assert len(fresh(game).remarks) == 2


def test_a_refused_form_can_be_sent_again(ada, bo):
    game, client = open_table(ada, 2), client_of(ada)
    fields = {"repeat_token": "1"}
    assert client.post(url(game, "leave/"), fields).status_code == 302
    assert [client.post(url(game, "start/"), fields).status_code for _ in range(2)] == [409, 409]


def test_two_taps_keep_one_upload(db):
    client = client_of(None)
    fields = fields_of(client.get("/records/"), "file")
    for seed in (1, 1, 2):
        client.post("/records/", fields | {"record": json.dumps(random_game(seed).to_json())})
    assert Upload.objects.count() == 2


def test_a_second_tap_on_sign_in_goes_where_the_first_went(ada):
    client = Client(enforce_csrf_checks=True)
    fields = fields_of(client.get("/accounts/login/?next=/lobby/"), "login")
    for _ in range(2):
        answer = client.post("/accounts/login/", fields | {"login": "Ada", "password": PASSWORD})
        assert answer["Location"] == "/lobby/"


@pytest.mark.parametrize(
    ("path", "typed", "said"),
    [
        ("/accounts/password/change/", ("oldpassword", "password1", "password2"), "is changed"),
        ("/settings/delete/", ("password",), "is deleted"),
    ],
)
def test_a_second_tap_that_missed_the_first_answer_ends_well(ada, path, typed, said):
    first, second = client_of(ada), Client()
    second.cookies["sessionid"] = first.cookies["sessionid"].value
    fields = fields_of(first.get(path), typed[0]) | dict.fromkeys(typed, "another good one")
    fields[typed[0]] = PASSWORD
    first.post(path, fields)
    assert said in second.post(path, fields, follow=True).text
