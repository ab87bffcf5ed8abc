"""The helper leads nobody astray, and where only queens count nothing speaks of points."""

import io
import re

import pytest
from django.core import mail
from django.core.management import call_command

from games.engine import Rules
from games.replays.services import reviews
from tests.helpers import client_of, make_user, move, play_out, start_game, url
from tests.positions import position

LITTLE = {"win_by": "queens", "preset": "little"}
FOUR = "rose cake rainbow starfish"
POINTS = re.compile(r'Queen \(\d+\)|Queen, \d|is worth|\d points|class="worth"|data-worth="\d')


@pytest.mark.parametrize(
    ("hand", "awake", "helps"),
    [
        ("2 3 5 9 knight", [FOUR, "moon"], False),
        ("2 3 5 9 knight", ["", "moon"], False),
        ("2 3 5 9 potion", ["", "moon"], False),
        ("2 3 5 9 king", ["", ""], False),
        ("2 2 6 9 jester", ["", ""], False),
        ("2 3 5 knight potion", [FOUR, ""], True),
        ("2 3 5 dragon wand", ["", "moon"], True),
    ],
)
def test_a_little_one_is_shown_a_discard_only_with_nothing_better_to_play(ada, hand, awake, helps):
    state = position(hand, awake=awake, rules=Rules(win_by="queens"))
    game = start_game(ada, bots=["easy"], state=state, **LITTLE)
    assert ("data-suggests" in client_of(ada).get(url(game)).text) == helps


@pytest.mark.parametrize("card", ["knight", "king"])
@pytest.mark.parametrize(("own", "helps"), [(FOUR, False), ("cake", True)])
def test_the_helper_that_was_asked_for_is_silent_when_a_card_could_win(db, card, own, helps):
    ada, state = make_user("ada", show_helper=True), position(f"2 3 5 {card}", awake=[own, "moon"])
    game = start_game(ada, bots=["easy"], state=state)
    assert ("data-suggests" in client_of(ada).get(url(game)).text) == helps


@pytest.mark.parametrize("rules", [LITTLE, {}])
def test_points_are_shown_only_where_they_count(ada, rules, tmp_path):
    game, client = play_out(start_game(ada, bots=["easy"], **rules)), client_of(ada)
    reviews.ask(game=game, user=ada)
    reviews.run_due()
    (file := tmp_path / "game.json").write_text(client.get(url(game, "record.json")).text)
    call_command("replay", str(file), stdout=(out := io.StringIO()))
    pages = [client.get(url(game, page)).text for page in ("?story", "replay/?ply=999")]
    assert all(page.count('id="about-heart"') == 1 for page in pages)
    assert [bool(POINTS.search(text)) for text in (*pages, out.getvalue())] == [not rules] * 3


def test_a_mail_about_such_a_game_gives_no_points(bo, clock):
    state = position("king", beds={1: "heart"}, rules=Rules(win_by="queens"))
    move(start_game(bo, make_user("gran", mail=True), state=state, pace="1d", **LITTLE), "king 1")
    clock.run(minutes=2)
    assert "woke the Heart Queen." in mail.outbox[-1].body
