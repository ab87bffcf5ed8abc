import csv
import io
import json
import re

import pytest
from django.core.management import call_command

from games.bots.reasons import reason_for
from games.engine import Rules, view_of
from games.engine.parsing import parse_record
from games.engine.snapshot import dump_state
from games.play.models import Game
from games.play.presenters import hints
from games.play.presenters.people import cast, occupants_named
from games.play.rule_choice import PRESETS, RuleChoice
from games.play.selectors.audit import damage
from games.play.services import tables
from games.stats.models import SiteStats, Standing
from games.stats.selectors import history
from games.stats.services.rebuilding import rebuild
from tests.circles.helpers import at, games_of, make_circle, member
from tests.forms import fields_of
from tests.helpers import client_of, fresh, move, open_table, play_out, start_game, url
from tests.positions import CASES, DELUXE, EVERY_RULES, position, random_game

ALL = {"edition": "deluxe", "equations": "products", "win_by": "all_awake"}
CLASSIC = ("guide", "classic", "sums", "either")


def page_of(user, *hands, rules, **where):
    options = RuleChoice.from_rules(rules)._asdict()
    game = start_game(user, bots=["easy"], state=position(*hands, rules=rules, **where), **options)
    return game, client_of(user).get(url(game)).text


@pytest.mark.parametrize("path", ["/games/new/", "/games/quick/"])
@pytest.mark.parametrize(
    ("sent", "stored"),
    [
        ({}, CLASSIC),
        (ALL, ("guide", *ALL.values())),
        (ALL | {"preset": "classic"}, CLASSIC),
        (ALL | {"preset": "box"}, ("publisher", "deluxe", "sums", "either")),
        (ALL | {"preset": "little"}, ("guide", "classic", "sums", "queens")),
        (ALL | {"preset": "house", "rules": "publisher"}, ("publisher", *ALL.values())),
    ],
)
def test_a_preset_or_the_switches_choose_the_rules(ada, path, sent, stored):
    client_of(ada).post(path, {"seats": 2, "bots": 1} | sent)
    game = Game.objects.get()
    assert game.choice[:4] == stored and game.state.rules == game.choice.engine


@pytest.mark.parametrize("path", ["/games/new/", "/games/quick/"])
@pytest.mark.parametrize("option", RuleChoice._fields)
def test_an_unknown_value_is_refused_by_name(ada, path, option):
    response = client_of(ada).post(path, {option: "wild"})
    assert response.status_code == 422 and f"“{option}” cannot be “wild”" in response.text


@pytest.mark.parametrize(
    ("version", "rules", "why"),
    [
        (2, {"wild_cards": True}, "do not know: “wild_cards”"),
        (2, {"win_by": "luck"}, "“win_by” must be “either”, “queens” or “all_awake”, not “luck”"),
        (1, {"equations": "products"}, "“equations” needs the format “sleeping-queens/2”"),
        (2, {"edition": "deluxe"}, "needs 1 of “icecream”, but has 0"),
        (3, {}, "“sleeping-queens/3”"),
    ],
)
def test_a_record_with_an_unknown_option_is_refused_by_name(db, client, version, rules, why):
    record = CASES[0]["record"] | {"format": f"sleeping-queens/{version}", "rules": rules}
    response = client.post("/records/", {"record": json.dumps(record)})
    assert response.status_code == 422 and why in response.text


def test_only_a_game_with_a_new_option_is_stored_in_a_new_form():
    for rules in EVERY_RULES:
        record, is_old = random_game(0, rules=rules, moves=0), rules[2:] == CLASSIC[1:]
        assert record.to_json()["format"] == f"sleeping-queens/{1 if is_old else 2}"
        assert len(record.to_json()["rules"]) == (2 if is_old else 5)
        assert ("version" not in dump_state(record.start())) == is_old


def test_the_choice_fills_the_next_forms_and_is_shown_to_whoever_joins(ada, client):
    host = client_of(ada)
    table = host.post("/games/new/", ALL | {"preset": "house"}).url
    for said in ("Strawberry Queen", "2 × 3 = 6", "Play until every queen is awake"):
        assert said in client.get(table).text.split('id="words"')[0]
    forms = [("/games/new/", "open-table"), ("/games/together/", "deal"), (table, "terms")]
    for path, mark in [*forms, ("/", "with-friends"), ("/alone/", "/games/quick/")]:
        assert fields_of(host.get(path), mark).items() >= (ALL | {"preset": "house"}).items()
    host.post("/games/quick/", {"preset": "little"})
    assert fields_of(host.get("/alone/"), "/games/quick/")["preset"] == "little"


def test_one_switch_in_the_room_leaves_the_others_and_a_rematch_keeps_them(ada, bo):
    game = open_table(ada, edition="deluxe")
    client_of(ada).post(url(game, "terms/"), {"win_by": "queens"})
    game = play_out(tables.join(game_id=game.id, user=bo))
    client_of(bo).post(url(game, "rematch/"))
    assert fresh(game).rematch.choice[:4] == ("guide", "deluxe", "sums", "queens")


def test_little_ones_get_the_helper_and_open_hands(ada):
    table = client_of(ada).post("/games/new/", {"preset": "little", "here": "Mia"}).url
    state = position("2 3 5 9 9", rules=Rules(win_by="queens"))
    Game.objects.update(position=dump_state(state))
    page = client_of(ada).get(table).text
    assert "2 and 3 make 5!" in page and 'class="open-hand"' in page


def test_a_circle_has_default_rules_for_its_tables_and_game_days(ada, bo):
    circle, keeper = make_circle(ada, bo), client_of(ada)
    keeper.post(at(circle, "keep/"), {"name": "Ours", "preset": "box", "edition": "deluxe"})
    both = [member(circle, user).pk for user in (ada, bo)]
    keeper.post(at(circle, "play/"), {"member": both})
    form = fields_of(keeper.get(at(circle, "days/new/")), "start")
    keeper.post(at(circle, "days/new/"), form | {"member": both})
    assert [game.choice[:2] for game in Game.objects.all()] == [("publisher", "deluxe")] * 2
    assert len(games_of(circle.days.get(), 1)[0].state.asleep) == 16


def test_the_table_has_sixteen_beds_and_explains_the_strawberry_queen(ada):
    game, page = page_of(ada, "knight potion", rules=DELUXE, awake=["", "strawberry"])
    said = "No Knight or Potion can touch the Strawberry Queen."
    assert (
        page.count("data-bed=") == 16
        and "data-protected" in page
        and page.count(f'data-why="{said}"') == 2
    )
    refused = client_of(ada).post(url(game, "move/"), {"ply": 0, "move": "knight strawberry"})
    assert refused.status_code == 422 and f'role="alert">{said}' in refused.text


def test_a_product_is_written_as_one(ada):
    game, page = page_of(ada, "2 3 5 6 9", rules=Rules(equations="products"))
    assert "Discard 2 × 3 = 6" in page and "Discard 2 + 3 = 5" in page
    refused = client_of(ada).post(url(game, "move/"), {"ply": 0, "move": "discard 2 3 9"})
    assert "Neither 2 + 3 nor 2 × 3 is 9." in refused.text
    assert "ada discarded 2 × 3 = 6." in client_of(ada).get(url(move(game, "discard 2 3 6"))).text


@pytest.mark.parametrize(
    ("win_by", "progress"),
    [
        ("either", "2 of 5 queens, 35 of 50 points"),
        ("queens", "2 of 5 queens"),
        ("all_awake", "35 points"),
    ],
)
def test_progress_follows_the_way_to_win(ada, win_by, progress):
    _game, page = page_of(ada, rules=Rules(win_by=win_by), awake=["heart cat"])
    assert re.search(rf'class="sr">\s*{progress}\s*<', page)


def test_by_queens_places_go_by_queens(ada, bo, cy):
    rules, awake = (
        Rules(win_by="queens"),
        ["moon ladybug peacock sunflower", "heart", "cake rainbow"],
    )
    state = position("king", "", "", awake=awake, beds={1: "dog"}, rules=rules)
    game = move(start_game(ada, bo, cy, state=state, win_by="queens"), "king 1")
    assert [seat.rank for seat in game.seated] == [1, 3, 2] and game.ending == "queens"
    assert "2 queens" in client_of(ada).get(url(game)).text


def test_no_hint_speaks_of_points_where_they_do_not_count():
    players = cast(occupants_named(["a", "b", "c"], None))
    for before, event, _after in random_game(
        3, 3, Rules(edition="deluxe", win_by="queens")
    ).steps():
        reason = reason_for(event.move, view_of(before, event.seat))
        said = hints.hint({"move": str(event.move), "reason": reason}, players).reason
        assert "points" not in said and "worth" not in said


def test_house_rules_count_for_no_rating_and_deluxe_may(ada, bo):
    for options in ({"equations": "products"}, {"win_by": "queens"}):
        table = open_table(ada, wants_rating=True, **options)
        assert "has house rules" in client_of(bo).get(url(table)).text
        assert not play_out(tables.join(game_id=table.id, user=bo)).is_rated
        play_out(start_game(ada, bots=["easy"], **options))
    assert Standing.objects.values_list("rated_games", "ladder_games").get(user=ada) == (0, 0)
    play_out(start_game(ada, bo, wants_rating=True, edition="deluxe"))
    play_out(start_game(ada, bots=["easy"], edition="deluxe"))
    assert Standing.objects.values_list("rated_games", "ladder_games").get(user=ada) == (1, 1)


def test_history_and_stats_filter_by_rules_and_agree_with_rebuild(ada, bo):
    sent = [{"preset": preset} for preset in PRESETS] + [
        {"edition": "deluxe"},
        {"win_by": "queens"},
    ]
    games = [play_out(start_game(ada, bo, **RuleChoice().changed_by(s)._asdict())) for s in sent]
    client = client_of(ada)
    for kind, count in (("classic", 2), ("box", 1), ("little", 1), ("house", 2)):
        found = {
            game.summary.id
            for game in history.page_of_games(ada, ada, history.Filters(rules=kind))[0]
        }
        assert (
            found == {game.id for game in games if game.choice.kind == kind} and len(found) == count
        )
        for path in ("/players/ada/", "/stats/"):
            page = client.get(path, {"rules": kind}).text
            assert f" / {count}</td>" in page and " / 6</td>" not in page
        assert client.get("/players/ada/games/", {"rules": kind}).text.count('id="row-') == count
    counted = Standing.objects.get(user=ada).by_rules, SiteStats.objects.get().by_rules
    rebuild()
    assert counted == (Standing.objects.get(user=ada).by_rules, SiteStats.objects.get().by_rules)


def test_such_a_game_verifies_replays_exports_and_uploads(ada, bo):
    game, client = play_out(start_game(ada, bo, **ALL)), client_of(ada)
    assert not damage(game.id) and not any(game.state.asleep) and game.ending == "all_awake"
    text = client.get("/export/games.jsonl").getvalue().decode()
    assert parse_record(text).replay()[0] == game.state
    uploaded = client.post("/records/", {"record": text}).url
    for replay in (url(game, "replay/"), uploaded):
        page = client.get(replay, {"ply": game.ply}).text
        assert page.count("data-bed=") == 16 and "Every queen is awake" in page
    (row,) = csv.DictReader(io.StringIO(client.get("/export/results.csv").getvalue().decode()))
    assert row.items() >= ALL.items() and "Book Queen" in client.get("/players/ada/").text


def test_the_rules_page_says_what_is_our_own_reading(db, client):
    page = client.get("/rules/").text
    assert "our own reading" in page and "Butterfly Queen" in page and "Wake them all" in page


def test_the_arena_takes_the_options_and_other_habits(tmp_path, capsys):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in ALL.items()]
    file = tmp_path / "games.jsonl"
    call_command("arena", "hoarder", "hunter", "pacifist", *flags, games=3, records=str(file))
    assert "edition deluxe" in capsys.readouterr().out
    assert {parse_record(line).rules for line in file.read_text().splitlines()} == {Rules(**ALL)}
