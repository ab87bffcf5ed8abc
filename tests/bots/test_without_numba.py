"""Where the compiled bot cannot run, nothing else is passed off as Hard."""

import re

import pytest

from games.badges.path import next_step
from games.bots import readiness
from games.play.models import Game
from games.replays.models import Review
from tests.helpers import HTMX, client_of, move, open_table, play_out, start_game, url
from tests.positions import position


@pytest.fixture
def lose_numba(monkeypatch, tmp_path):
    def lose():
        (tmp_path / "numba.py").write_text("raise ImportError('no wheel for this machine')")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        monkeypatch.setenv("SLEEPINGQUEENS_WITHOUT_HARD", "")
        monkeypatch.delenv("SLEEPINGQUEENS_WITHOUT_HARD")
        return readiness.warning()

    return lose


def test_the_warning_names_the_cause(lose_numba):
    assert "Hard bot cannot run here (ImportError: no wheel for this machine)" in lose_numba()


def test_hard_is_not_offered_and_is_refused_with_the_reason(ada, bo, lose_numba):
    client, finished = client_of(ada), play_out(start_game(ada, bo))
    pages = ["/alone/", url(open_table(ada))]
    assert all('value="hard"' in client.get(page).text for page in pages)
    lose_numba()
    assert not any('value="hard"' in client.get(page).text for page in [*pages, "/games/new/"])
    for path, fields in (
        ("/games/quick/", {"bots": 1, "level": "hard"}),
        ("/games/new/", {"seats": 2, "bots": 1, "level": "hard"}),
        ("/path/", {"step": 4}),
        (url(finished, "review/"), {}),
    ):
        assert "cannot run on this site’s computer" in client.post(path, fields, follow=True).text
    assert Game.objects.count() == 2 and not Review.objects.exists()


def test_a_game_that_had_begun_says_who_stands_in(ada, lose_numba):
    game = start_game(ada, bots=["hard"], state=position("9"))
    lose_numba()
    move(move(game, "discard 9"))
    table = client_of(ada).get(url(game), **HTMX).text
    assert game.seats.get(number=1).stood_in and "do-hint" not in table


def test_the_path_leads_round_the_steps_that_need_hard(ada, lose_numba):
    lose_numba()
    offered = re.findall(r'name="step" value="(\d+)"', client_of(ada).get("/path/").text)
    assert sorted(set(map(int, offered))) == [1, 2, 3, 5, 6, 7]
    assert next_step({"step:1", "step:2", "step:3"}).number == 5
