import html
import json
import re
from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest
from django.apps import apps
from django.test import Client

from accounts.guests import make_guest
from games.engine import Action, Card, Queen, legal_moves, view_of
from games.engine.cards import points, spell
from games.people.services import deletion, merging
from games.play.models import Game
from games.play.presenters.people import cast
from games.play.presenters.words import name_of
from games.play.services import leaving
from games.puzzles import answers, finding, presenters, reasons, shelves
from games.puzzles.finding import grade
from games.puzzles.models import Solver
from games.puzzles.progress import Attempt, Run
from games.replays.models import Review
from games.replays.services import reviews
from tests.helpers import HTMX, OLD_SHAPES, claim, client_of, fresh, start_game, url
from tests.helpers import move as make
from tests.positions import after, position

MONDAY = date(2027, 3, 1)
SHELVES = sorted(path.name.split(".")[0] for path in shelves.FOLDER.iterdir())


def options(page):
    return re.findall(r'<option value="([^"]+)"', page.text)


def notice(page):
    return html.unescape(re.search(r'role="alert">([^<]*)', page.text)[1])


def stars(client):
    week = re.search(r'<ol id="week".*?</ol>', client.get("/puzzles/").text, re.S)[0]
    return ["starred" in classes for classes in re.findall(r'<li class="([^"]*)"', week)]


def wrong_moves(puzzle):
    return [move for move in legal_moves(puzzle.sight()[0]) if move not in puzzle.answers]


def key_on(page):
    return re.search(r'name="puzzle" value="([^"]+)"', page.text)[1]


def practised(page):
    _name, _number, shelf, place = key_on(page).split(":")
    return shelf, shelves.taken_from(shelf, int(place))


def solve(client, day):
    move = shelves.of_the_day(day).answers[0]
    return client.post("/daily/", {"puzzle": f"day:{day}", "move": str(move)})


@pytest.mark.parametrize("shelf", SHELVES)
def test_each_shelf_holds_what_its_name_says(shelf):
    for number in range(0, shelves.size_of(shelf), 7):
        puzzle = shelves.taken_from(shelf, number)
        assert grade(puzzle) > 1 if shelf == "daily" else grade(puzzle) == int(shelf[-1])
        if puzzle.kind == "best":
            worst = min(puzzle.chances[str(move)] for move in puzzle.answers)
            assert all(puzzle.chances[str(move)] < worst - 3 for move in wrong_moves(puzzle))
        else:
            found = finding.KINDS[puzzle.kind](*puzzle.sight(), Random(0))
            assert set(found) == set(puzzle.answers)


@pytest.mark.parametrize("later", range(3))
def test_a_visitor_tries_again_until_it_plays_out(clock, django_user_model, later):
    clock.wait(days=later)
    puzzle, visitor = shelves.of_the_day(MONDAY + timedelta(later)), Client()
    ply, wrong = len(puzzle.record.moves), str(wrong_moves(puzzle)[0])
    assert wrong in options(visitor.get("/daily/"))
    for _tap in range(2):
        page = visitor.post("/daily/", {"ply": ply, "move": wrong})
        assert page.status_code == 200 and wrong in options(page) and notice(page)
    assert not any(stars(visitor))
    for _tap in range(2):
        page = visitor.post("/daily/", {"ply": ply, "move": str(puzzle.answers[0])}, follow=True)
        assert "Solved in 2 tries" in page.text and not options(page)
        assert f'data-did="{puzzle.answers[0]}"' in page.text
    assert stars(visitor) == [False] * 6 + [True] and not django_user_model.objects.exists()
    shared = html.unescape(re.search(r'data-text="([^"]*)"', page.text)[1])
    assert shared.splitlines()[1:] == ["Solved in 2 tries", "🌙" * 6 + "⭐"]


@pytest.mark.parametrize("later", range(3))
def test_the_page_depends_on_neither_the_hidden_cards_nor_the_answer(clock, monkeypatch, later):
    puzzle = shelves.of_the_day(MONDAY + timedelta(later))
    state, record = puzzle.record.replay()[0], puzzle.record
    unseen = [bed for bed, queen in enumerate(state.asleep) if queen and not state.seen[bed]]
    queens, drawn = list(record.queens), len(record.deck) - len(state.draw_pile)
    for bed, other in zip(unseen, unseen[::-1], strict=True):
        queens[bed] = record.queens[other]
    deck = record.deck[:drawn] + record.deck[drawn:][::-1]
    twin = puzzle._replace(record=replace(record, queens=tuple(queens), deck=deck))
    assert twin.record.replay()[0] != state

    def pages(shown, *tries):
        monkeypatch.setattr(shelves, "of_the_day", lambda day: shown)
        found = [Client().get("/daily/"), *(Client().post("/daily/", {"move": m}) for m in tries)]
        return [re.sub(r'csrfmiddlewaretoken" value="\w+', "", page.text) for page in found]

    wrong = wrong_moves(puzzle)
    assert pages(puzzle, *wrong) == pages(twin, *wrong)
    assert pages(puzzle) == pages(puzzle._replace(answers=wrong, chances={}))


def test_the_list_of_moves_does_not_put_the_longest_discard_first(clock):
    puzzle = shelves.taken_from("discard-2", 0)
    table = presenters.on_the_table(
        puzzle, presenters.with_bots(puzzle, None), Attempt(), has_just_tried=False
    )["table"]
    assert len(next(move for move in table.moves if move.cards).cards) == 1


@pytest.mark.parametrize("shelf", ["win-1", "win-2", "win-3"])
def test_why_a_move_does_not_win_is_true(shelf):
    for number in range(40):
        puzzle = shelves.taken_from(shelf, number)
        state, (view, _history) = puzzle.record.replay()[0], puzzle.sight()
        players = cast(presenters.with_bots(puzzle, None))
        for move in wrong_moves(puzzle):
            said = reasons.why_wrong(puzzle, move, view, players)
            first = f" {said.lower()}".partition(".")[0]
            named = next((q for q in Queen if f" the {name_of(q)}".lower() in first), None)
            if "may be in that bed" in said:
                assert named in state.asleep and named not in state.seen
                beds = list(state.asleep)
                beds[beds.index(named)], beds[move.bed - 1] = beds[move.bed - 1], named
                assert not after(replace(state, asleep=tuple(beds)), str(move)).winners
            elif "you have only" in said:
                assert f"only {points((*view.awake[view.seat], named))} of" in said
            elif "Dragon" in said:
                assert (view.hand + view.discard_pile).count(Card.DRAGON) < 3
            else:
                assert move.action is not Action.KNIGHT and len(said) > 20


def test_no_win_puzzle_turns_on_the_rose_queens_second_pick():
    state = position("king 1", awake=["heart cat cake", "moon"], beds={1: "rose", 2: "pancake"})
    seen = (Queen.ROSE, Queen.PANCAKE, *[None] * 10)
    assert answers.certain_wins(view_of(replace(state, seen=seen), 0)) == []


def test_each_has_the_puzzle_of_their_own_calendar_day(clock):
    here, there = Client(), Client()
    there.cookies["zone"] = "Pacific/Auckland"
    assert key_on(here.get("/daily/")) == "day:2027-03-01"
    assert key_on(there.get("/daily/")) == "day:2027-03-02"
    assert key_on(here.get("/daily/?day=2027-03-02")) == "day:2027-03-01"
    assert "data-guessed-day" in here.get("/daily/").text
    assert "data-guessed-day" not in there.get("/daily/").text


def test_a_page_from_before_midnight_and_a_missed_day_can_be_solved(clock):
    visitor = Client()
    clock.wait(days=2)
    assert solve(visitor, MONDAY)["Location"] == f"/daily/?day={MONDAY}"
    assert stars(visitor) == [False] * 4 + [True, False, False]
    assert solve(visitor, MONDAY - timedelta(30)).status_code == 409


@pytest.mark.parametrize(
    ("sent", "status"),
    [({"move": "dance"}, 422), ({"move": "block"}, 422), ({}, 422), ({"ply": "999"}, 409)],
)
def test_a_bad_try_is_refused_and_not_counted(clock, sent, status):
    visitor = Client()
    page = visitor.post("/daily/", sent, **HTMX)
    assert page.status_code == status and notice(page) and options(page)
    solve(visitor, MONDAY)
    assert "first try" in visitor.get("/daily/").text


def test_a_hint_comes_only_after_a_try(clock):
    visitor, puzzle = Client(), shelves.of_the_day(MONDAY)
    assert "data-suggests" not in visitor.post("/daily/", {"hint": ""}).text
    visitor.post("/daily/", {"move": str(wrong_moves(puzzle)[0])})
    assert f'data-suggests="{puzzle.answers[0]}"' in visitor.post("/daily/", {"hint": ""}).text
    solve(visitor, MONDAY)
    assert stars(visitor)[-1]


def test_stars_follow_a_visitor_who_becomes_a_guest_and_then_a_member(clock, ada):
    visitor, guest = Client(), make_guest()
    solve(visitor, MONDAY)
    visitor.force_login(guest)
    assert stars(visitor)[-1] and stars(client_of(guest))[-1]
    solve(client_of(ada), MONDAY - timedelta(1))
    merging.bring_along(guest=guest, user=ada)
    assert stars(client_of(ada))[-2:] == [True, True]
    exported = json.loads(b"".join(client_of(ada).get("/export/account.json").streaming_content))
    assert len(exported["puzzles"][0]["progress"]["attempts"]) == 2
    deletion.delete_account(ada)
    assert not Solver.objects.exists()


def test_practice_gets_harder_and_a_second_tap_skips_nothing(ada):
    client, met = client_of(ada), []
    for _ in range(12):
        page = client.get("/puzzles/practice/")
        shelf, puzzle = practised(page)
        met.append(shelf)
        sent = {"puzzle": key_on(page)}
        client.post("/puzzles/practice/", sent | {"next": ""})  # not yet solved
        client.post("/puzzles/practice/", sent | {"move": str(puzzle.answers[0])})
        for _tap in range(2):
            client.post("/puzzles/practice/", sent | {"next": ""})
    assert met[:9] == [f"{kind}-{n}" for n in (1, 2, 3) for kind in ("discard", "win", "best")]
    assert client.post("/puzzles/practice/", sent | {"move": "jester"}).status_code == 409


def test_practice_never_runs_out_and_repeats_nothing_for_hundreds():
    run, met = Run(), []
    for _ in range(1000):
        met.append(run.place("sums"))
        run.go_on("sums", Attempt())
    assert len(set(met[1:380])) == 379 and {shelf for shelf, _ in met[-9:]} == {
        "discard-3",
        "discard-4",
    }
    for _ in range(12):
        run.go_on("sums", Attempt(wrong=["jester"], is_hinted=True))
    assert run.level == 1


def test_products_are_only_for_those_who_ask(db):
    assert "data-products" in Client().get("/puzzles/products/").text
    assert "data-products" not in Client().get("/puzzles/sums/").text


def test_a_reviews_clear_mistake_opens_as_a_puzzle(ada, bo):
    stocked = (shelves.taken_from("best-1", number) for number in range(200))
    puzzle = next(p for p in stocked if len(p.record.players) == 2 and p.sight()[0].seat == 0)
    game, record = start_game(ada, bo, state=puzzle.record.start()), puzzle.record
    Game.objects.update(queens=spell(record.queens), deck=spell(record.deck))
    game.seats.update(defence="ask")
    for notation in (*record.moves, "discard king"):
        make(game, str(notation))
    leaving.resign(game_id=game.id, user_id=bo.pk)
    claim(game, ada)
    game = fresh(game)
    reviews.ask(game=game, user=ada)
    reviews.run_due()
    client, stored = client_of(ada), Review.objects.get().result
    links = re.findall(r'href="(/games/\w+/puzzle/\d+/)"', client.get("/puzzles/").text)
    assert links and all(link in client.get(url(game, "replay/")).text for link in links)
    links = [url(game, f"puzzle/{len(record.moves)}/")]
    kept = stored["extras"]["puzzles"][str(len(record.moves))]
    assert "throws your King away" in notice(client.post(links[0], {"move": "discard king"}))
    assert "That’s it!" in client.post(links[0], {"move": kept["answers"][0]}, **HTMX).text
    assert (
        options(Client().get(links[0])) and client.get(url(game, "puzzle/999/")).status_code == 404
    )

    as_released = {name: value for name, value in stored.items() if name != "extras"}
    Review.objects.update(result=as_released | {"is_squared": True})
    OLD_SHAPES.redo_reviews(apps, None)
    assert "every 1s" in client.get(url(game, "replay/")).text
    reviews.run_due()
    assert Review.objects.get().result == stored
    assert "every 1s" not in client.get(url(game, "replay/")).text
