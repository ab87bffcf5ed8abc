"""The API's routes: who may call each, what they give, and how they refuse."""

import json
import re
from random import Random
from typing import get_args

import pytest
from django.db import transaction

from accounts.models import User
from games.api import limits
from games.api.services import tokens
from games.api.views import routes, schemas
from games.bots.arena import play_game
from games.engine import GUIDE, POINTS, RULE_SETS, Queen, legal_moves, view_of
from games.engine.parsing import parse_record
from games.engine.rules import OPTIONS
from games.play.models import Game, Seat
from games.play.rule_choice import NORMAL, PRESETS
from games.play.selectors.audit import disagreements
from games.play.services import invitations, leaving
from tests.api.helpers import Caller, failure, make_bot, reader_of
from tests.helpers import client_of, fresh, make_user, move, open_table, play_out, start_game
from tests.play.test_secrets import PROBES, change_secrets
from tests.positions import position

pytestmark = pytest.mark.django_db
# As the bot, another's bot, the other player's own token, an outsider's; and then with no token,
# a wrong one, a revoked one, a suspended maker's, and only a session's cookie.
NOBODY = (401,) * 5
ROUTES = {
    "GET openapi.json": (200,) * 9,
    "GET me": (200, 200, 200, 200, *NOBODY),
    "GET games": (200, 200, 200, 200, *NOBODY),
    "GET games?running=true": (200, 200, 403, 403, *NOBODY),
    "POST games": (200, 200, 403, 403, *NOBODY),
    "GET turns": (200, 200, 403, 403, *NOBODY),
    "GET games/{running}": (200, 404, 403, 404, *NOBODY),
    "GET games/{finished}": (200, 404, 200, 404, *NOBODY),
    "POST games/{running}/moves": (200, 404, 403, 403, *NOBODY),
    "POST games/{finished}/moves": (409, 404, 403, 403, *NOBODY),
    "POST games/{running}/resign": (200, 404, 403, 403, *NOBODY),
    "GET games/{running}/record": (403, 404, 403, 404, *NOBODY),
    "GET games/{finished}/record": (200, 404, 200, 404, *NOBODY),
    "GET games/nothing": (404, 404, 404, 404, *NOBODY),
}


def against(person, bot, **options):
    """The person sits first."""
    options.setdefault("sealed", False)
    table = start_game(person, bots=["easy"], **options)
    table.seats.filter(number=1).update(bot="", user=bot.user, defence="ask")
    return fresh(table)


def test_each_route_answers_each_kind_of_token_as_listed(ada, bo, cy, robo):
    running = move(against(bo, robo, state=position("1", "jester")), "discard 1")
    places = {"running": running.id, "finished": play_out(against(bo, robo)).id}
    revoked, suspended, cookie = make_bot(cy, "gone"), make_bot(make_user("di"), "x"), Caller("")
    tokens.revoke(user=cy, name="gone")
    User.objects.filter(username="di").update(is_active=False)
    cookie.client.cookies = client_of(bo).cookies
    callers = [robo, make_bot(cy, "other"), reader_of(bo), reader_of(cy)]
    callers += [Caller(""), Caller("sq_wrong"), revoked, suspended, cookie]

    def attempt(caller, route):
        method, path = route.format(**places).split()
        body = {"ply": 1, "move": "jester"} if path.endswith("moves") else {}
        with transaction.atomic():
            response = caller.get(path) if method == "GET" else caller.post(path, **body)
            transaction.set_rollback(True)
        assert "no-store" in response["Cache-Control"] and not response.cookies
        return response.status_code if response.status_code == 200 else failure(response)[0]

    assert {route: tuple(attempt(one, route) for one in callers) for route in ROUTES} == ROUTES
    described = {
        f"{method.upper()} {path.removeprefix('/api/v1/')}"
        for path, methods in routes.description()["paths"].items()
        for method in methods
    }
    assert described <= {re.sub(r"{\w+}", "{id}", route) for route in ROUTES}


def test_a_bot_plays_a_whole_game_and_reads_its_record(robo):
    view = robo.post("games", bots=2, level="easy", edition="deluxe").json()
    game = Game.objects.get()
    assert (view["id"], len(view["players"]), len(view["beds"])) == (game.id, 3, 16)
    while view["phase"] != "over":
        assert set(schemas.View(**view).model_dump()) == set(view)
        seen = view_of(fresh(game).state, view["seat"])
        assert view["legal"] == sorted(map(str, legal_moves(seen))) != []
        assert view["hand"] == sorted(map(str, seen.hand))
        assert robo.get("turns").json() == [view] == [robo.get(f"games/{game.id}").json()]
        view = robo.answer(view).json()
    record = parse_record(robo.get(f"games/{game.id}/record").text)
    assert [str(one) for one in record.moves] == [event["move"] for event in view["history"]]
    assert list(record.replay()[0].winners) == view["winners"] and view["seal"] == record.notes.seal
    assert record.notes.bots == (0, 1, 2) and robo.get("turns").json() == []
    assert not list(disagreements(fresh(game)))


def test_the_arena_gives_a_program_the_same_fields(robo):
    class Listener:
        def ask(self, line):
            lines.append(line)
            return line["legal"][0]

        def tell(self, line):
            lines.append(line)

    lines = []
    play_game(["run:x", "easy"], GUIDE, Random(1), {0: Listener()}, "0:0")
    for line in lines:
        assert json.loads(schemas.View(**line).model_dump_json()) == line
    assert list(lines[0]) == list(robo.post("games").json()) and lines[-1]["winners"]


def test_a_move_sent_twice_is_made_once(robo):
    view = robo.post("games").json()
    first, second = robo.answer(view), robo.answer(view)
    assert first.status_code == 200 and first.json() == second.json()
    assert failure(robo.answer(view, view["legal"][0])) == (409, "stale_ply")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('{"ply": 1, "move": "king 99"}', (422, "bad_move")),
        ('{"ply": 1, "move": "allow"}', (422, "bad_move")),
        ('{"ply": 1, "move": "\\u0000\\ud800"}', (422, "bad_field")),
        ('{"ply": 1, "move": "\\u0000"}', (422, "bad_move")),
        ('{"ply": 7, "move": "jester"}', (409, "stale_ply")),
        ('{"ply": -1, "move": "jester"}', (422, "bad_field")),
        ('{"move": "jester"}', (422, "bad_field")),
        ("[]", (422, "bad_field")),
        ("", (422, "bad_field")),
        ("ply=0&move=jester", (400, "bad_json")),
        ("[" * 30_000, (400, "bad_json")),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_move_gets_a_code_and_a_sentence(bo, robo, body, expected):
    game = move(against(bo, robo, state=position("1", "jester")), "discard 1")
    response = robo.client.post(f"/api/v1/games/{game.id}/moves", body, "application/json")
    assert failure(response) == expected and fresh(game).ply == 1


def test_other_mistakes_are_json_too(ada, robo):
    assert failure(robo.get("nowhere")) == (404, "no_such_route")
    assert failure(robo.post("turns")) == (405, "wrong_method")
    assert failure(robo.get("games/a%00b")) == (400, "bad_request")
    assert failure(robo.get("turns?wait=soon")) == (422, "bad_field")
    assert "“levle”" in robo.post("games", levle="easy").json()["message"]
    table = open_table(ada, 3)
    invitations.invite(game_id=table.id, host=ada, name="robo")
    assert failure(robo.get(f"games/{table.id}")) == (409, "not_started")
    game = Game.objects.get(pk=robo.post("games").json()["id"])
    Game.objects.filter(pk=game.pk).update(position={})
    assert failure(robo.get(f"games/{game.id}")) == (409, "damaged_game")
    assert robo.get("turns").json() == []


def test_no_answer_depends_on_a_secret(bo, robo, clock):
    def everything():
        paths = [f"games/{game.id}", f"games/{game.id}/record", "turns", "games?running=true"]
        seen = [robo.get(path) for path in paths]
        assert [response.status_code for response in seen] == [200, 403, 200, 200]
        for probe in PROBES:
            with transaction.atomic():
                response = robo.post(f"games/{game.id}/moves", ply=game.ply, move=probe)
                seen += [response] * (response.status_code != 200)  # a move made turns up cards
                transaction.set_rollback(True)
        return [re.sub('"seal":"\\w+"', "", response.text) for response in seen]

    game, phases = against(bo, robo, seed=3), set()
    Seat.objects.update(defence="ask")
    while game.status == "playing":
        if (game.state.phase, game.to_move) not in phases:
            phases.add((game.state.phase, game.to_move))
            before = everything()
            with transaction.atomic():
                change_secrets(game, 1)
                assert everything() == before
                transaction.set_rollback(True)
        game = move(game)
    assert {phase for phase, _seat in phases} == {"turn", "wake", "defend"}


def test_a_bot_that_has_left_sees_no_hand(ada, bo, robo):
    game = against(bo, robo)
    for _tap in "12":
        view = robo.post(f"games/{game.id}/resign").json()
        assert (view["hand"], view["legal"], view["players"][1]["has_left"]) == ([], [], True)
    assert failure(robo.answer(view, "jester")) == (403, "not_a_player")
    leaving.resign(game_id=game.id, user_id=bo.pk)
    assert robo.get(f"games/{game.id}").json()["phase"] == "over"


def test_finished_games_come_in_pages(ada, bo, monkeypatch):
    monkeypatch.setattr(limits, "PAGE", 2)
    games = [play_out(start_game(ada, bo, seed=seed)).id for seed in range(3)]
    start_game(ada, bo)
    reader = reader_of(ada)
    first = reader.get("games").json()
    second = reader.get(f"games?before={first[-1]['finished_at']}").json()
    assert [one["id"] for one in first + second] == games[::-1]
    assert reader.get("games?before=0001-01-01T00:00:00%2B09:00").json() == []


def test_each_limit_says_when_to_come_back(robo, monkeypatch):
    def refusal(response):
        return *failure(response), int(response["Retry-After"])

    monkeypatch.setattr(limits, "GAMES_AT_ONCE", 2)
    monkeypatch.setattr(limits, "GAMES_A_DAY", 1)
    first, _second = (robo.post("games").json() for _ in "12")
    assert refusal(robo.post("games")) == (429, "too_many_games", 10)
    robo.post(f"games/{first['id']}/resign")
    assert refusal(robo.post("games")) == (429, "too_many_games_today", 3600)
    monkeypatch.setattr("games.api.views.guards.time.monotonic", lambda: 1e9)
    answers = [robo.get("me") for _ in range(limits.BURST + 2)]
    assert answers[limits.BURST - 2].status_code == 200
    assert refusal(answers[-1]) == (429, "too_many_requests", 1)


def test_the_terms_are_those_of_the_pages():
    def values(name):
        return set(get_args(get_args(schemas.Terms.model_fields[name].annotation)[0]))

    assert values("preset") == {*PRESETS, NORMAL} and values("rules") == set(RULE_SETS)
    for name, known in OPTIONS.items():
        assert get_args(schemas.Rules.model_fields[name].annotation) == known
        assert name not in schemas.Terms.model_fields or values(name) == set(known)


def test_the_page_of_docs_has_every_route_and_field_and_asks_no_other_site(client):
    page = client.get("/api/v1/", follow=True).text
    for path in routes.description()["paths"]:
        assert path in page
    assert all(f"<code>{name}</code>" in page for name in schemas.View.model_fields)
    assert not re.search(r'(src|href)="(https?:)?//(?!testserver|localhost|127)', page)
    assert set(list(POINTS)[-4:]) == set(Queen) - set(GUIDE.queens)
