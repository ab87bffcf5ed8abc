import ast
import re

import pytest
from django.utils import translation

from games.play import refusals
from games.play.services import turns
from tests.helpers import start_game
from tools.stack import ROOT


def test_each_code_is_a_plain_word_with_one_status():
    statuses = {}
    for path in (ROOT / "games").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text())):
            if isinstance(call, ast.Call) and (kind := vars(refusals).get(ast.unparse(call.func))):
                statuses.setdefault(call.args[0].value, set()).add(kind.status)
    assert len(statuses) > 50
    assert [code for code in statuses if not re.fullmatch("[a-z_]+", code)] == []
    assert [code for code in statuses if len(statuses[code]) > 1] == []


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_moves_refusals_have_the_same_codes_in_any_language(ada, bo, cy, language):
    game = start_game(ada, bo)
    for user, ply, move, code in [
        (cy, "0", "king 1", "not_a_player"),
        (bo, "0", "king 1", "not_your_turn"),
        (ada, "7", "king 1", "stale_ply"),
        (ada, "x", "king 1", "bad_ply"),
        (ada, "0", "block", "bad_move"),
    ]:
        with translation.override(language), pytest.raises(refusals.Refused) as refusal:
            turns.play(game_id=game.id, user_id=user.pk, ply=ply, notation=move)
        assert refusal.value.code == code
