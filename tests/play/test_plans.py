"""A move that is planned while waiting, and played when the turn comes."""

import sys
from dataclasses import replace
from random import Random

import pytest

from games.engine import Phase, legal_moves, view_of
from games.engine.moves import ANSWERS
from games.people.services import consents, merging
from games.play import plans
from games.play.services import devices, leaving, planning
from tests.circles.helpers import make_circle
from tests.helpers import HTMX, client_of, fresh, log, make_user, move, race, start_game, url
from tests.people.helpers import a_class, agree
from tests.positions import position, random_game


def plan(game, user, notation, ply=None):
    sent = {"ply": fresh(game).ply if ply is None else ply, "move": notation}
    return client_of(user).post(url(game, "plan/"), sent)


def page(game, user):
    return client_of(user).get(url(game), **HTMX).text


def test_a_plan_is_played_when_the_turn_comes(ada, bo):
    game = start_game(ada, bo, state=position("9", "king"))
    assert plan(game, bo, "King  3").status_code == 302
    assert "Planned: King: wake bed 3" in page(game, bo)
    assert log(move(game, "discard 9")) == [("discard 9", "player"), ("king 3", "plan")]
    assert fresh(game).to_move == 0 and "Planned:" not in page(game, bo)


def test_several_plans_are_played_in_a_row_and_each_only_once(ada, bo, cy):
    game = start_game(ada, bo, cy, state=position("9 9", "8 8", "7 7"))
    plan(game, bo, "discard 8")
    plan(game, cy, "discard 7")
    assert move(game, "discard 9").ply == 3
    assert move(game, "discard 9").ply == 4


def test_a_plan_can_be_changed_and_dropped(ada, bo):
    game = start_game(ada, bo, state=position("9", "king 8"))
    for notation in ("king 3", "discard 8"):
        plan(game, bo, notation)
    assert fresh(game).seated[1].plan == "discard 8"
    assert plan(game, bo, "").status_code == 302
    assert move(game, "discard 9").to_move == 1


def test_a_plan_changes_nothing_that_the_others_can_see(ada, bo, clock):
    game = start_game(ada, bo, state=position("9", "king"))
    plan(game, bo, "king 3")
    assert fresh(game).version == game.version and "bed 3" not in page(game, ada)


def test_a_plans_form_is_not_taken_for_the_form_of_a_move(ada, bo):
    html = page(start_game(ada, bo, state=position("9", "king")), bo)
    assert 'value="king 3"' in html and "<select" not in html and "<option" not in html


@pytest.mark.parametrize(
    ("planned", "before", "why"),
    [
        ("discard 8", ["king 5"], "A queen has moved"),
        ("discard 8", ["knight cake", "allow"], "A queen has moved"),
        ("king 5", ["king 5"], "The queen in that bed was woken"),
        ("knight cake", ["potion cake 12", "allow"], "That queen fell asleep"),
        ("potion moon 12", ["potion cake 12", "allow"], "That bed was taken"),
    ],
)
def test_a_plan_that_no_longer_fits_is_dropped_and_says_why(ada, bo, cy, planned, before, why):
    state = position(
        "king knight potion",
        "king knight potion 8",
        "",
        awake=["moon", "", "cake"],
        beds={5: "dog"},
    )
    game = start_game(ada, bo, cy, state=state)
    game.seats.update(defence="ask")
    assert plan(game, bo, planned).status_code == 302
    for notation in before:
        game = move(game, notation)
    assert (game.to_move, game.ply) == (1, len(before))
    assert why in page(game, bo) and why not in page(game, ada)
    assert why not in page(move(game), bo)


def test_a_knight_for_the_cat_is_dropped_when_a_jester_brings_the_dog(ada, bo):
    state = position("jester", "knight", awake=["cat"], beds={1: "dog"}, draw="1")
    game = start_game(ada, bo, state=state)
    plan(game, bo, "knight cat")
    move(game, "jester")
    assert "Cat and Dog cannot live together" in page(move(game, "wake 1"), bo)


def test_a_king_never_wakes_another_queen_who_was_put_in_that_bed(ada, bo, cy):
    state = position("king", "potion", "king", awake=["cake"], beds={5: "moon"})
    game = start_game(ada, bo, cy, state=state)
    plan(game, cy, "king 5")
    move(game, "king 5")
    game = move(game, "potion cake 5")
    assert game.state.asleep[4] == "cake" and game.to_move == 2


@pytest.mark.parametrize("hand", ["dragon 2", "dragon dragon"])
def test_a_discard_of_the_card_that_blocked_is_dropped_even_with_a_second_one(ada, bo, cy, hand):
    game = start_game(ada, bo, cy, state=position("knight", "9", hand, awake=["", "", "cat"]))
    plan(game, cy, "discard dragon")
    assert log(move(game, "knight cat")) == [("knight cat", "player"), ("block", "order")]
    assert "You blocked with that card" in page(game, cy)


@pytest.mark.parametrize("seed", range(6))
def test_a_plan_that_is_kept_is_legal_when_its_turn_comes(seed):
    steps, random, kept = list(random_game(seed).steps()), Random(seed), 0
    for start, step in enumerate(steps[:-1]):
        seat = random.choice([s for s in range(len(step.after.hands)) if s != step.after.to_move])
        planned = random.choice(legal_moves(plans.on_own_turn(view_of(step.after, seat))))
        for later in steps[start + 1 :]:
            assert later.event.seat != seat or later.event.move.action in ANSWERS
            blind = replace(later.after, hands=((),) * len(later.after.hands))
            if plans.why_dropped(planned, seat, [later.event], blind):
                break
            if (later.after.to_move, later.after.phase) == (seat, Phase.TURN):
                assert planned in legal_moves(view_of(later.after, seat))
                kept += 1
                break
    assert kept


def test_a_plan_waits_while_its_player_is_asked_something_else(ada, bo):
    game = start_game(ada, bo, state=position("jester", "king", beds={1: "moon"}, draw="1"))
    plan(game, bo, "king 3")
    assert move(game, "jester").ply == 1
    assert [source for _, source in log(move(game, "wake 1"))] == ["player", "player", "plan"]


@pytest.mark.parametrize(
    ("notation", "ply", "status"),
    [
        *[(bad, 0, 422) for bad in ("jester", "king 13", "wake 1", "block", "fly", "x" * 500)],
        ("king 4", "", 422),
        ("king 4", 7, 409),
    ],
)
def test_a_refused_plan_leaves_the_old_one(ada, bo, notation, ply, status):
    game = start_game(ada, bo, state=position("9", "king"))
    plan(game, bo, "king 3")
    assert plan(game, bo, notation, ply).status_code == status
    assert fresh(game).seated[1].plan == "king 3"


def test_on_your_turn_there_is_nothing_to_plan(ada, bo):
    game = start_game(ada, bo, state=position("king"))
    assert plan(game, ada, "king 3").status_code == 409 and not fresh(game).seated[0].plan


def test_a_plan_that_crosses_the_turn_is_played_at_once_and_a_second_tap_does_nothing(ada, bo):
    game = move(start_game(ada, bo, state=position("9 9", "8 8")), "discard 9")
    assert [plan(game, bo, "discard 8", ply=0).status_code for _ in range(2)] == [302, 302]
    assert move(game, "discard 9").ply == 3
    assert plan(game, bo, "discard 8", ply=0).status_code == 302
    assert plan(game, bo, "discard 1", ply=0).status_code == 409
    assert fresh(game).ply == 3 and not fresh(game).seated[1].plan


def test_a_discard_from_a_page_that_missed_a_waking_is_not_played(ada, bo):
    game = move(start_game(ada, bo, state=position("king", "8", beds={5: "moon"})), "king 5")
    response = plan(game, bo, "discard 8", ply=0)
    assert response.status_code == 409 and "A queen has moved" in response.text
    assert fresh(game).ply == 1


def test_a_crash_while_a_plan_is_played_undoes_the_move_before_it_too(ada, bo, monkeypatch):
    game = start_game(ada, bo, state=position("9", "8 8"))
    plan(game, bo, "discard 8")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr("games.play.services.turns.hand_over", sys.exit)
        move(game, "discard 9")
    assert log(game) == []
    assert log(move(game, "discard 9")) == [("discard 9", "player"), ("discard 8", "plan")]


def test_a_plan_ends_when_its_seat_leaves_the_device_that_made_it(ada, bo, cy):
    make_circle(ada, bo)
    agree(bo, ada)
    game = move(start_game(ada, cy, here=["bo"], state=position("9", "8 king", "7")), "discard 9")
    lift(move(game, "discard 8"), ada, 1)
    assert plan(game, ada, "king 1").status_code == 302
    consents.end(user=bo, person=bo, owner=ada)
    assert not fresh(game).seated[1].plan


def test_a_child_in_care_can_plan(ada):
    _circle, mina, otto = a_class(ada)
    game = start_game(mina, otto, state=position("9", "king"))
    assert plan(game, make_user("eve"), "king 3").status_code == 404
    plan(game, otto, "king 3")
    assert log(move(game, "discard 9"))[1] == ("king 3", "plan")


def test_a_bot_does_not_play_the_plan_of_someone_who_left(ada, bo, cy):
    game = start_game(ada, bo, cy, state=position("9", "king"))
    plan(game, bo, "king 3")
    leaving.resign(game_id=game.id, user_id=bo.pk)
    assert move(game, "discard 9").bot_to_move and fresh(game).ply == 1


def test_a_guests_plan_comes_along_in_a_merge(ada, bo):
    guest = make_user("guest~1", kind="guest")
    game = start_game(ada, guest, state=position("9", "king"))
    plan(game, guest, "king 3")
    merging.bring_along(guest=guest, user=bo)
    assert log(move(game, "discard 9"))[1] == ("king 3", "plan")


@pytest.fixture
def sofa(ada, bo):
    """Bo is to move. Ada and Mia share a device behind its curtain."""
    game = start_game(ada, bo, here=["Mia"], state=position("9 king", "8 jester", "7"))
    move(game, "discard 9")
    return move(game, "discard 8")


def lift(game, user, seat):
    return client_of(user).post(url(game, "ready/"), {"ply": game.ply, "to_plan": seat}, **HTMX)


def test_home_names_everyone_at_a_table_that_a_device_shares(sofa, ada):
    assert "<b>ada, Mia, bo</b>" in client_of(ada).get("/").text


def test_each_player_on_a_shared_device_plans_behind_the_curtain(sofa, ada):
    assert plan(sofa, ada, "king 3").status_code == 409 and "data-card=" not in page(sofa, ada)
    for seat, notation in ((1, "jester"), (0, "king 1")):
        assert f'data-card="{notation.split()[0]}"' in lift(sofa, ada, seat).text
        assert [plan(sofa, ada, notation).status_code for _ in range(2)] == [302, 302]
        html = page(sofa, ada)
        assert "data-card=" not in html and "Planned:" not in html
    assert [seat.plan for seat in fresh(sofa).seated] == ["king 1", "jester", ""]


def test_a_hand_that_was_opened_to_plan_is_hidden_by_a_tap_or_the_next_move(sofa, ada):
    assert lift(sofa, ada, 2).status_code == 403
    lift(sofa, ada, 1)
    assert "data-card=" not in lift(sofa, ada, "").text
    lift(sofa, ada, 1)
    game = move(sofa, "discard 7")
    assert "data-card=" not in page(game, ada) and lift(game, ada, 1).status_code == 409


def test_with_every_hand_shown_the_plan_is_for_the_seat_in_front(sofa, ada):
    devices.set_open_hands(game_id=sofa.id, user_id=ada.pk, are_open=True)
    plan(sofa, ada, "king 1")
    lift(sofa, ada, 1)
    plan(sofa, ada, "jester")
    assert [seat.plan for seat in fresh(sofa).seated] == ["king 1", "jester", ""]


@pytest.mark.race
@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_plan_that_meets_the_move_before_it_is_played_exactly_once():
    ada, bo = make_user("ada"), make_user("bo")
    for _ in range(8):
        game = start_game(ada, bo, state=position("9", "8 8"))

        def send(game=game):
            planning.plan(game_id=game.id, user_id=bo.pk, ply="0", notation="discard 8")

        race(send, send, lambda game=game: move(game, "discard 9"))
        assert log(game) == [("discard 9", "player"), ("discard 8", "plan")]
        assert not fresh(game).seated[1].plan
