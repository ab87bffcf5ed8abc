"""At ten sizes, with two to five players, nothing at the table is cut or covered."""

import json

import pytest

from tests.browser.fitting import misfits
from tools.clicking import sign_in
from tools.screenshots import show

pytestmark = [pytest.mark.stack, pytest.mark.browser]
TABLES = """
import json
from games.play.services import devices
from tests.helpers import *
from tests.positions import position

me, *others = [make_user(name) for name in ("Grandmother", "Christopher", "Hopscotch", "Alexandra", "Jo")]
here = ["Christopher", "Big Brother", "Alexandra", "Jo"]
queens = ["cat rose cake", "moon rainbow starfish", "sunflower", "dog ladybug", "peacock"]
tables = {}
for size in (2, 3, 4, 5):
    hands = ["king 2 3 5 9", *[""] * (size - 1)]
    # The longest sentence that a move has: the Dog wakes beside the Cat.
    state = position(*hands, awake=[*queens[:3], "ladybug", "peacock"][:size], beds={1: "dog"})
    play = start_game(me, *others[: size - 1], state=position(*hands, awake=queens[:size]))
    sofa = start_game(me, here=here[: size - 1], state=position(*hands, awake=queens[:size]))
    devices.set_open_hands(game_id=sofa.id, user_id=me.pk, are_open=True)
    move(sofa, "discard 2 3 5")
    over = play_out(start_game(me, *others[: size - 1], seed=size))
    tables |= {
        f"play {size}": url(play),
        f"open hands {size}": url(sofa),
        f"replay {size}": f"{url(over)}replay/?ply={over.ply - 1}",
        f"result {size}": url(over),
    }
    quarrel = move(start_game(me, *others[: size - 1], state=state), "king 1")
    tables[f"waiting {size}"] = url(quarrel)
hoard = play_out(start_game(me, others[0], edition="deluxe", win_by="all_awake"))
print(json.dumps(tables | {"result of many": url(hoard)}))
"""
PUZZLES = {name: f"/puzzles/{name}/" for name in ("practice", "sums")} | {"daily": "/daily/"}


@pytest.fixture(scope="module")
def tables(site):
    return json.loads(site.python(TABLES))


@pytest.mark.parametrize("locale", ["en", "ko"])
def test_no_name_queen_or_prompt_is_covered(visit, tables, locale):
    page, found = visit(locale=locale, reduced_motion="reduce"), {}
    sign_in(page, "Grandmother")
    for name, path in (tables | PUZZLES).items():
        show(page, path, *["#card-2-0", "#card-3-0", "#card-5-0"] * name.startswith("play"))
        found[name] = misfits(page, whole_names=True)
    assert {name: problems for name, problems in found.items() if problems} == {}
