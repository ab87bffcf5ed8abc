import re

import pytest

from games.play.models import Move
from tests.helpers import HTMX, client_of, fresh, log, move, open_table, start_game, url
from tests.positions import position


@pytest.fixture
def game(ada, bo):
    return start_game(ada, bo, state=position("2 3 6 9 king", "7 8"))


def send(user, game, ply, move, **options):
    return client_of(user).post(url(game, "move/"), {"ply": ply, "move": move}, **options)


def test_only_the_seat_to_move_gets_a_plain_form_with_every_legal_move(game, ada, bo):
    page = client_of(ada).get(url(game)).text
    assert f'action="{url(game, "move/")}"' in page and 'name="ply" value="0"' in page
    numbers = ["3 6 9", "2", "3", "6", "9", "king"]
    expected = {f"discard {cards}" for cards in numbers} | {f"king {bed}" for bed in range(1, 13)}
    assert set(re.findall(r'<option value="([^"]+)"', page)) == expected
    assert 'name="move"' not in client_of(bo).get(url(game)).text


def test_a_move_is_a_row_and_redirects_to_the_table(game, ada):
    response = send(ada, game, 0, "discard 9")
    assert (response.status_code, response.url) == (302, url(game))
    row = Move.objects.get()
    assert (row.ply, row.seat, row.notation, row.source) == (0, 0, "discard 9", "player")
    assert row.made_at >= game.started_at


def test_with_htmx_a_move_returns_the_fragment(game, ada):
    response = send(ada, game, 0, "discard 9", **HTMX)
    assert response.status_code == 200 and "HX-Request" in response["Vary"]
    assert response.text.lstrip().startswith('<div id="live"')
    assert "ada discarded 9." in response.text


def test_the_same_move_sent_again_changes_nothing(game, ada, bo):
    send(ada, game, 0, "discard 3 6 9")
    send(bo, game, 1, "discard 7")
    assert send(ada, game, 0, "Discard 9 6 3").status_code == 302
    assert len(log(game)) == 2


def test_the_winning_move_sent_again_is_still_a_repeat(ada, bo):
    game = start_game(ada, bo, state=position("king", awake=["heart cat moon"], beds={1: "cake"}))
    assert [send(ada, game, 0, "king 1").status_code for _ in range(2)] == [302, 302]
    assert send(ada, game, 1, "discard 1").status_code == 409


@pytest.mark.parametrize(
    ("who", "ply", "move", "status", "why"),
    [
        ("ada", 0, "discard 2", 409, "The game had moved on."),
        ("bo", 0, "discard 9", 409, "The game had moved on."),
        ("bo", 5, "discard 7", 409, "The game had moved on."),
        ("ada", 1, "discard 2", 409, "It is not your turn."),
        ("bo", 1, "discard 7 8", 422, "7 and 8 are not a pair."),
        ("bo", 1, "king 1", 422, "You have no King."),
        ("bo", 1, "<b>fly</b>", 422, "“&lt;b&gt;fly&lt;/b&gt;” is not a move."),
        ("bo", 1, "king \0", 422, "There is no bed"),
        ("bo", 1, "", 422, "No move was given."),
        ("bo", "one", "discard 7", 422, "did not say which move"),
        ("bo", "-1", "discard 7", 422, "did not say which move"),
        ("bo", "9" * 5000, "discard 7", 422, "did not say which move"),
        ("cy", 1, "discard 7", 403, "You are not playing in this game."),
        (None, 1, "discard 7", 403, "You are signed out."),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_refusal_shows_the_table_says_why_and_changes_nothing(
    game, ada, bo, cy, who, ply, move, status, why
):
    send(ada, game, 0, "discard 9")
    before = fresh(game)
    response = send({"ada": ada, "bo": bo, "cy": cy}.get(who), game, ply, move)
    assert response.status_code == status
    assert why in response.text and 'id="bed-12"' in response.text
    assert (fresh(game).position, fresh(game).version, len(log(game))) == (
        before.position,
        before.version,
        1,
    )


def test_no_move_before_the_start(ada):
    assert send(ada, open_table(ada), 0, "jester").status_code == 409


def test_an_update_that_brings_nothing_new_is_empty(game, bo):
    client = client_of(bo)
    assert client.get(url(game), {"version": game.version}, **HTMX).status_code == 204
    assert client.get(url(game), {"version": game.version - 1}, **HTMX).status_code == 200


def test_a_bot_does_not_move_in_the_request(ada):
    game = start_game(ada, bots=["baseline"], state=position("9"))
    send(ada, game, 0, "discard 9")
    assert (fresh(game).ply, fresh(game).bot_to_move) == (1, True)


def test_the_end_is_announced_with_the_reason_and_standings(ada, bo):
    game = start_game(
        ada, bo, state=position("king", awake=["heart cat moon", "dog"], beds={1: "cake"})
    )
    send(ada, game, 0, "king 1")
    assert "You win!" in client_of(ada).get(url(game)).text
    page = client_of(bo).get(url(game)).text
    assert "ada wins!" in page and "ada reached 50 points." in page
    assert [(seat.rank, seat.points) for seat in fresh(game).seated] == [(1, 50), (2, 15)]


def test_a_long_story_can_be_read_whole(ada, bo):
    game = start_game(ada, bo)
    while game.ply < 35:
        game = move(game, f"discard {game.state.hands[game.to_move][0]}")
    assert client_of(ada).get(url(game)).text.count("data-did=") == 30
    assert client_of(ada).get(url(game) + "?story").text.count("data-did=") == game.ply
