import re

import pytest

from games.learning.lesson import SCRIPT, next_stop
from games.play.refusals import Invalid, OverLimit
from games.play.services import talk
from tests.helpers import client_of, move, start_game, url
from tests.positions import position


def recap(page):
    return re.findall(r"<li>(.*?)</li>", re.search(r'id="recap".*?</ol>', page)[0])


def test_a_table_opens_with_what_happened_since_your_last_move(ada, bo, cy):
    game = start_game(ada, bo, cy, state=position("7 10", "8", "9"))
    for notation in ("discard 7", "discard 8", "discard 9", "discard 10"):
        move(game, notation)
    assert recap(client_of(bo).get(url(game)).text) == [
        "bo discarded 8.",
        "cy discarded 9.",
        "ada discarded 10.",
    ]


def test_next_game_is_offered_only_when_one_is_waiting(ada, bo):
    game = start_game(bo, ada)
    assert "/games/next/" not in client_of(ada).get(url(game)).text
    start_game(ada, bo)
    assert "/games/next/" in client_of(ada).get(url(game)).text


@pytest.mark.parametrize(
    ("from_memory", "label"), [(False, "Heart Queen, asleep"), (True, "a sleeping queen")]
)
def test_a_queen_seen_going_to_sleep_is_marked_unless_playing_from_memory(
    ada, bo, from_memory, label
):
    game = start_game(
        ada, bo, state=position("potion", awake=["", "heart"]), from_memory=from_memory
    )
    move(game, "potion heart 12")
    assert f"Bed 12: {label}" in client_of(ada).get(url(game)).text


def test_the_helper_points_out_the_longest_discard_only_if_wanted(ada, bo):
    game = start_game(ada, bo, state=position("1 2 3 4 7"))
    assert "make 7!" not in client_of(ada).get(url(game)).text
    ada.show_helper = True
    ada.save()
    assert "1, 2 and 4 make 7!" in client_of(ada).get(url(game)).text


def test_a_phrase_is_read_in_the_readers_language_and_can_be_muted(ada, bo):
    game = start_game(ada, bo)
    client_of(ada).post(url(game, "say/"), {"phrase": "stop"})
    assert (
        "<b>ada:</b> 1등을 같이 막아요!"
        in client_of(bo).get(url(game), headers={"Accept-Language": "ko"}).text
    )
    bo.mute_talk = True
    bo.save()
    assert "<b>ada:</b>" not in client_of(bo).get(url(game)).text


def test_talk_is_preset_and_rate_limited(ada, bo, clock):
    game = start_game(ada, bo)
    with pytest.raises(Invalid):
        talk.say(game_id=game.id, user_id=ada.pk, phrase="call me")
    for _ in range(4):
        talk.say(game_id=game.id, user_id=ada.pk, phrase="wow")
    with pytest.raises(OverLimit):
        talk.say(game_id=game.id, user_id=ada.pk, phrase="wow")
    clock.wait(seconds=61)
    assert client_of(ada).post(url(game, "say/"), {"phrase": "wow"}).status_code == 302


def test_the_guided_game_needs_no_account_and_teaches_every_card(client):
    page, ply = client.get("/learn/"), 0
    while ply < len(SCRIPT):
        page = client.post("/learn/", {"ply": ply, "move": SCRIPT[ply][0]}, follow=True)
        ply = next_stop(ply + 1)
    for words in ("2 + 3 = 5", "played a King", "Jester turned up 2", "Dragon chased", "Wand broke", "took the Moon",
                  "Heart Queen fell asleep", "Rose Queen", "cats and dogs quarrel", "You win!"):  # fmt: skip
        assert words in page.text


def test_the_guided_game_waits_for_the_move_that_it_teaches(client):
    response = client.post("/learn/", {"ply": 0, "move": "jester"})
    assert response.status_code == 422 and 'name="ply" value="0"' in response.text
