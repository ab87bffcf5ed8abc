"""Several seats on one device: the curtain, open hands, and the people whom it remembers."""

import re
from dataclasses import replace
from random import Random

import pytest
from django.core import mail
from django.db import transaction

from accounts.guests import make_guest
from games.engine.snapshot import dump_state
from games.play.models import Game
from games.play.services import devices
from games.stats.models import Standing
from tests.helpers import HTMX, client_of, fresh, make_user, move, play_out, start_game, url
from tests.play.test_secrets import comparable, everything_for
from tests.positions import position, with_other_secrets


def cards(response):
    return re.findall(r'data-card="(\w+)"', response.text)


def prompt(response):
    return re.search(r'id="prompt"[^>]*>([^<]*)', response.text)[1]


def test_people_here_take_seats_and_a_table_that_they_fill_starts(db, client):
    client.post("/games/new/", {"seats": 3, "here": "Mia, 큰 형", "nickname": "Dad", "rated": "on"})
    game = Game.objects.get()
    assert sorted(seat.user.name for seat in game.seated) == ["Dad", "Mia", "큰 형"]
    assert game.status == "playing" and not game.is_rated


@pytest.mark.parametrize(
    ("here", "why"), [("Mia, mia", "Two people here"), ("a,b,c,d,e", "five seats at most")]
)
def test_a_bad_list_of_people_is_refused_and_kept(ada, here, why):
    response = client_of(ada).post("/games/new/", {"here": here})
    assert response.status_code == 422 and why in response.text and here in response.text
    assert not ada.people_here.exists()


def test_a_hand_and_its_moves_are_sent_only_between_the_tap_and_the_move(ada):
    game = start_game(ada, here=["Mia"], state=position("9 9 9 9 king", "8 8 8 8 knight"))
    client = client_of(ada)
    for ply, name, card in ((0, "ada", "9"), (1, "Mia", "8")):
        curtain = client.get(url(game))
        assert prompt(curtain) == f"Pass the device to {name}." and not cards(curtain)
        assert 'name="move"' not in curtain.text
        client.post(url(game, "ready/"))
        assert cards(client.get(url(game))).count(card) == 4
        sent = {"ply": ply, "move": f"discard {card}"}
        assert not cards(client.post(url(game, "move/"), sent, **HTMX))


def test_a_late_second_tap_does_not_open_the_next_hand(ada):
    game = move(start_game(ada, here=["Mia"], state=position("9")), "discard 9")
    response = client_of(ada).post(url(game, "ready/"), {"ply": 0}, **HTMX)
    assert response.status_code == 409 and not cards(response)


@pytest.mark.parametrize("defence", ["ask", "block"])
def test_an_attack_on_a_local_player_has_no_tell(ada, defence):
    curtains = []
    for guard in ("dragon", "9"):
        state = position("knight 1 1 1 1", f"{guard} 2 2 2 2", awake=["", "cat"])
        game = start_game(ada, here=["Mia"], state=state)
        game.seats.update(defence=defence)
        game = move(game, "knight cat")
        curtain = client_of(ada).get(url(game), **HTMX)
        assert prompt(curtain).startswith("Pass the device") and not cards(curtain)
        curtains.append(comparable(curtain)[2].replace(game.id, ""))
    assert (curtains[0] == curtains[1]) == (defence == "ask")  # else the answer is already public


def test_a_jester_that_lands_on_a_local_player_passes_the_device(ada):
    game = move(start_game(ada, here=["Mia"], state=position("jester", draw="1")), "jester")
    client = client_of(ada)
    assert prompt(client.get(url(game))) == "Pass the device to Mia."
    assert 'value="wake 1"' in client.post(url(game, "ready/"), **HTMX).text


@pytest.mark.slow
@pytest.mark.parametrize("open_hands", [False, True])
def test_no_reader_gets_more_than_the_hands_that_are_theirs_to_see(clock, open_hands):
    dad, far = make_guest(), make_guest()
    game = start_game(dad, far, here=["Mia"], bots=["easy"], seed=3)
    devices.set_open_hands(game_id=game.id, user_id=dad.pk, are_open=open_hands)

    def depends_only_on(reader, seats):
        client, now = client_of(reader), fresh(game)
        before = everything_for(client, now, dad.username)
        kept = [
            hand if n in seats else now.state.shown[n] for n, hand in enumerate(now.state.hands)
        ]
        twin = with_other_secrets(replace(now.state, shown=tuple(kept)), None, Random(now.ply))
        with transaction.atomic():
            position = dump_state(replace(twin, shown=now.state.shown))
            Game.objects.filter(pk=game.pk).update(position=position)
            assert before == everything_for(client, now, dad.username)
            transaction.set_rollback(True)

    met = set()
    while game.status == "playing" and len(met) < 6:
        if (moment := (game.to_move, game.state.phase == "turn")) not in met:
            met.add(moment)
            depends_only_on(dad, {0, 1} if open_hands else set())
            if game.to_move < 2:
                client_of(dad).post(url(game, "ready/"))
                depends_only_on(dad, {0, 1} if open_hands else {game.to_move})
            depends_only_on(far, {3})
            depends_only_on(None, set())
        game = move(game)
    assert len(met) > 4


def test_open_hands_show_the_devices_seats_with_no_curtain(ada, bo):
    game = start_game(ada, bo, here=["Mia"])
    client_of(ada).post(url(game, "hands/"), {"open_hands": "on"})
    page = client_of(ada).get(url(game))
    assert len(cards(page)) == 5 and page.text.count('class="open-hand"') == 1
    assert 'id="curtain"' not in page.text
    assert 'class="open-hand"' not in client_of(bo).get(url(game)).text


def test_people_here_are_remembered_with_their_own_history(ada):
    for seed in range(2):
        game = play_out(start_game(ada, here=["Mia" if seed else "MIA"], seed=seed))
    mia, client = ada.people_here.get(), client_of(ada)
    assert Standing.objects.get(user=mia).tally["games:2"] == 2 and mia.avatar != ada.avatar
    assert url(game) in client.get(f"/players/{mia.username}/games/").text
    assert f'value="{mia.username}"' in client.get("/games/together/").text
    client.post(url(game, "rematch/"))
    assert fresh(game).rematch.status == "playing" and fresh(game).rematch.seat_of(mia.pk)


def test_someone_is_forgotten_only_between_games(ada):
    game = start_game(ada, here=["Mia"])
    forget = f"/people/{ada.people_here.get().username}/forget/"
    assert "still in a game" in client_of(ada).post(forget, follow=True).text
    play_out(game)
    client_of(ada).post(forget)
    assert "Mia" not in client_of(ada).get(url(game)).text


def test_a_device_gets_one_nudge(ada, clock):
    dad = make_user("dad", mail=True)
    game = start_game(dad, ada, here=["Mia", "Jo"])
    for _moment in ("the start", "the end"):
        clock.run(minutes=2)
        assert [sent.to for sent in mail.outbox] == [["dad@example.org"]]
        mail.outbox.clear()
        game = play_out(game)
    assert not ada.people_here.exists() and dad.nudges.filter(kind="over").count() == 1


def test_one_local_player_can_leave_while_the_other_plays_on(ada, bo):
    game, client = start_game(ada, bo, here=["Mia"]), client_of(ada)
    client.post(url(game, "resign/"), {"player": "ada"})
    assert [seat.has_left for seat in fresh(game).seated] == [True, False, False]
    page = client.get(url(game))
    assert not cards(page) and "Pass the device to Mia" in page.text
    client.post(url(game, "ready/"))
    assert cards(client.get(url(game))) == [str(card) for card in fresh(game).state.hands[1]]
    assert url(game) in client.get("/").text and play_out(game).has_result
