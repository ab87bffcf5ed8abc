import re
from collections import Counter
from importlib import import_module
from random import Random

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client

from accounts.guests import make_guest
from games.badges.deeds import Tale
from games.badges.models import Award
from games.badges.path import STEPS
from games.badges.presenters import BADGES
from games.bots.arena import play_game
from games.engine import GUIDE, Action, Event, Move, Queen, Rules, describe
from games.engine.cards import points
from games.engine.snapshot import load_event
from games.people.services import deletion, merging
from games.play.models import Game
from games.play.services import leaving
from games.stats.services.rebuilding import rebuild
from tests.helpers import browser, claim, client_of, fresh, move, play_out, start_game, url, user_of
from tests.positions import after, position


def awards():
    return set(Award.objects.values_list("user", "name", "game", "ply"))


def names(user):
    return set(user.awards.values_list("name", flat=True))


def win(user, *others, **table):
    games = (play_out(start_game(user, *others, seed=seed, **table)) for seed in range(40))
    return next(game for game in games if game.seated[0].rank == 1)


def is_true(name, steps, ply):
    before, event, then = steps[ply - 1]
    own = [step.event.move for step in steps[:ply] if step.event.seat == 0]
    facts = {
        "crown": lambda: 0 in then.winners,
        "big-sum": lambda: sum(event.move.cards[:4]) == event.move.cards[4],
        "cats-and-dogs": lambda: then.awake == before.awake and event.queen in ("cat", "dog"),
        "good-memory": lambda: Move(Action.POTION, (), event.queen, event.bed) in own,
        "bold-knight": lambda: before.attack.action is Action.KNIGHT and before.turn == 0,
        "last-laugh": lambda: before.turned_up.is_number and 0 in then.winners,
        "rose-win": lambda: before.awake[0][-1] is Queen.ROSE and not before.turned_up,
        "last-dragon": lambda: before.turn in after(before, "allow").winners,
        "castle-wall": lambda: own.count(Move(Action.BLOCK)) == 3,
        "lucky-streak": lambda: min(before.turned_up, then.turned_up) > 10,
        "comeback": lambda: any(
            points(queens) >= points(step.before.awake[0]) + 30
            for step in steps
            for queens in step.before.awake
        ),
        "early-bird": lambda: (
            sum(
                s.before.turn == 0 and s.before.phase == "turn" and not s.before.turned_up
                for s in steps
            )
            <= 5
        ),
    }
    return facts[name]()


def test_each_badge_is_true_of_the_position_at_its_moment():
    earned = Counter()
    for number in range(2500):
        rules = Rules(edition="deluxe") if number % 5 == 0 else GUIDE
        record, winners = play_game(["baseline"] * (2 + number % 3), rules, Random(number))
        steps = list(record.steps())
        tale = Tale(rules, len(record.players), [step.event for step in steps])
        deeds = tale.deeds(0, has_won=0 in winners, unchosen=())
        gilded = {name[7:] for name in deeds if name.startswith("gilded:")}
        assert gilded == (set(steps[-1].after.awake[0]) if 0 in winners else set())
        for name, ply in deeds.items():
            earned[name] += 1
            assert name.startswith("gilded:") or is_true(name, steps, ply), (number, name)
    assert len(BADGES) == 12 and all(earned[badge.name] for badge in BADGES), earned


def test_what_the_clock_or_a_bot_did_for_someone_earns_nothing():
    tale = Tale(GUIDE, 2, [load_event("0|discard 1 1 2 3 7||||0|False")])
    assert tale.deeds(0, has_won=False, unchosen=()) == {"big-sum": 1}
    assert tale.deeds(0, has_won=False, unchosen={0}) == {}


def test_a_badge_shows_at_the_result_and_links_to_its_moment(ada, bo, cy):
    game = move(start_game(ada, bo, state=position("1 1 2 3 7")), "discard 1 1 2 3 7")
    assert not awards()
    leaving.resign(game_id=game.id, user_id=bo.pk)
    claim(game, ada)
    link = f'href="{url(game, "replay/")}?ply=1"'
    assert link in client_of(ada).get(url(game)).text
    for reader, may_open in ((ada, True), (bo, True), (cy, False), (None, False)):
        page = client_of(reader).get("/players/ada/").text
        assert 'id="badge-big-sum" class=""' in page and (game.id in page) == may_open


def test_rebuild_and_the_upgrade_give_the_same_awards(ada, bo):
    for seed in range(6):
        play_out(start_game(ada, bo, seed=seed))
        play_out(start_game(bo, bots=["easy"], seed=seed))
    live = awards()
    assert {"crown", "step:1"} < names(bo)
    Award.objects.update(ply=0)
    rebuild()
    assert awards() == live
    Award.objects.all().delete()
    old = MigrationLoader(connection).project_state(("honours", "0001_initial")).apps
    import_module("games.badges.migrations.0002_old_games").award_old_games(old, None)
    assert awards() == live


def test_winning_gilds_the_queens_at_hand_and_the_collection_stays(ada):
    game = win(ada, bots=["easy"])
    page = client_of(ada).get("/players/ada/").text
    assert page.count('class="gilded"') == len(game.state.awake[0])
    collected = [name for name in ada.standing.tally if name.startswith("queen:")]
    assert page.count("× 0") == len(Queen) - len(collected)


def test_a_win_earns_its_step_and_the_result_offers_the_next(ada):
    game, client = win(ada, bots=["easy"]), client_of(ada)
    page = client.get(url(game)).text
    assert "Step 1 earned" in page and 'name="step" value="2"' in page
    assert 'id="next-step"' not in Client().get(url(game)).text
    sent = {"step": 2, "repeat_token": "tap"}
    assert len({client.post("/path/", sent)["Location"] for _tap in range(2)}) == 1
    assert [s.bot for s in Game.objects.get(status="playing").seated if s.bot] == ["baseline"]


@pytest.mark.parametrize("table", [{"win_by": "queens"}, {"here": ["Mia"]}])
def test_house_rules_and_company_earn_no_step(ada, table):
    win(ada, bots=["easy"], **table)
    assert "crown" in names(ada) and not Award.objects.filter(name__startswith="step")


def test_a_resigned_game_earns_no_step_and_offers_the_same_again(ada):
    game = start_game(ada, bots=["easy"])
    leaving.resign(game_id=game.id, user_id=ada.pk)
    page = client_of(ada).get(url(fresh(game))).text
    assert not awards() and "Play again" in page and 'id="next-step"' not in page


def test_a_visitor_starts_on_any_step_as_a_guest(db):
    visitor = browser()
    assert visitor.post("/path/", {"step": "11"}).status_code == 422 and not user_of(visitor)
    visitor.post("/path/", {"step": "10"})
    assert user_of(visitor).is_guest and Game.objects.get().size == 5
    assert len({step.bots for step in STEPS}) == 10


def test_a_guests_awards_come_along_and_an_erased_players_stay_gone(ada):
    guest = make_guest()
    game = win(guest, bots=["easy"])
    win(ada, bots=["easy"])
    merging.bring_along(guest=guest, user=ada)
    assert ada.awards.get(name="step:1").game == game and not names(guest)
    deletion.delete_account(ada)
    rebuild()
    assert not awards()


def test_home_has_turns_first_and_then_one_gold_thing(clock, ada, bo):
    def gold():
        main = client_of(ada).get("/").text.partition("<main")[2]
        buttons = re.findall(r'<(?:button|a [^>]*class="button)[^>]*>', main)
        return [re.search(r'id="([^"]+)', b)[1] for b in buttons if "quiet" not in b]

    assert gold() == ["with-friends"]
    game = start_game(ada, bo)
    page = client_of(ada).get("/").text
    assert gold() == [] and page.index(game.id) < page.index('id="with-friends"')


def test_a_step_that_was_begun_is_taken_up_again(ada):
    def begin(step):
        return client_of(ada).post("/path/", {"step": step})["Location"]

    first = begin("1")
    assert begin("1") == first != begin("2")
    play_out(Game.objects.get(pk=first.split("/")[2]))
    assert begin("1") != first


def tale_of(state, *moves):
    """The queens who are awake in `state` were woken before these moves."""
    events = [
        Event(seat, Move(Action.KING, bed=1), queen=queen, bed=1)
        for seat, queens in enumerate(state.awake)
        for queen in queens
    ]
    for notation in moves:
        events.append(describe(state, Move.parse(notation), state := after(state, notation)))
    return Tale(state.rules, len(state.hands), events)


@pytest.mark.parametrize(
    ("badge", "hand", "moves"),
    [
        ("last-laugh", "jester", ["jester", "wake 2"]),
        ("rose-win", "king", ["king 1", "wake 2"]),
        ("bold-knight", "knight", ["knight moon", "allow"]),
    ],
)
def test_only_a_move_that_ended_the_game_earns_a_badge_for_winning(badge, hand, moves):
    def deeds(own):
        beds = {1: "rose", 2: "ladybug"}
        state = position(hand, awake=[own, "moon pancake dog"], beds=beds, draw="2")
        return set(tale_of(state, *moves).deeds(0, has_won=True, unchosen=()))

    assert badge in deeds("heart cat cake" if badge != "rose-win" else "heart cat")
    assert {name for name in deeds("") if not name.startswith("gilded")} == {"crown"}


def test_a_knights_win_is_the_attackers_deed_whoever_answered():
    state = position("knight", awake=["heart cat cake", "moon"])
    tale = tale_of(state, "knight moon", "allow")
    assert "bold-knight" in tale.deeds(0, has_won=True, unchosen={5})
    assert "bold-knight" not in tale.deeds(0, has_won=True, unchosen={4})


@pytest.mark.parametrize(("win_by", "earns"), [("either", True), ("queens", False)])
def test_nobody_is_points_behind_where_points_do_not_count(win_by, earns):
    awake = ["heart cat", "rose cake rainbow starfish"]
    state = position("9", "king", awake=awake, beds={1: "moon"}, rules=Rules(win_by=win_by))
    deeds = tale_of(state, "discard 9", "king 1").deeds(1, has_won=True, unchosen=())
    assert ("comeback" in deeds) == earns


def test_a_stand_in_does_not_change_the_step_and_the_upgrade_mends_one_that_did(ada):
    game = start_game(ada, bots=["hard"], state=position("king", awake=["heart cat pancake"]))
    game.seats.filter(bot="hard").update(stood_in=True)
    move(game, "king 2")
    live = awards()
    assert {name for name in names(ada) if name.startswith("step")} == {"step:4"}
    Award.objects.filter(name="step:4").update(name="step:2")
    Award.objects.create(user=ada, name="last-laugh", game=game, ply=1)
    old = MigrationLoader(connection).project_state(("honours", "0002_old_games")).apps
    import_module("games.badges.migrations.0003_true_awards").award_again(old, None)
    assert awards() == live


def test_an_earned_step_links_to_its_game_and_only_your_profile_to_your_path(ada, bo):
    game = win(ada, bots=["easy"])
    link = f'href="{url(game, "replay/")}?ply={game.ply}"'
    assert link in client_of(ada).get("/path/").text
    own, other = (client_of(u).get("/players/ada/").text.partition("<main")[2] for u in (ada, bo))
    assert f"{link}>1. The meadow" in own and 'href="/path/"' in own
    assert "1. The meadow" in other and game.id not in other
    assert 'href="/path/"' not in other.partition("</main")[0]
