"""The clock at a private, unrated table, and the warning where there is none."""

from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from games.play.selectors.audit import disagreements
from games.play.services import leaving, vacations
from tests.circles.helpers import games_of, make_circle, start_day
from tests.helpers import HTMX, client_of, fresh, log, make_user, move, play_out, start_game, url
from tests.people.helpers import a_class, a_guest, merge, remove
from tests.positions import position


def page(game, user):
    return client_of(user).get(url(game), **HTMX).text


def post(game, user, action, **fields):
    return client_of(user).post(url(game, action), fields).status_code


def sleep_through(game, clock, seat):
    """The others move, until that seat has missed so many deadlines that a bot has it."""
    while not (game := fresh(game)).seated[seat].has_left:
        clock.run(days=1) if game.to_move == seat else move(game, _harmless(game))
    return game


def _harmless(game):
    return f"discard {game.state.hands[game.to_move][0]}" if game.state.phase == "turn" else None


def test_a_missed_deadline_plays_one_move_and_only_three_in_a_row_seat_a_bot(ada, bo, clock):
    game = start_game(ada, bo, pace="1d", state=position("", ""))
    for ada_answers in (False, False, True, False, False, False):
        assert not fresh(game).seated[0].has_left
        move(game) if ada_answers else clock.run(days=1)
        move(game)
    sources = [source for _, source in log(game)][::2]
    assert sources == ["timeout", "timeout", "player", "timeout", "timeout", "bot"]


def test_a_planned_move_ends_a_run_of_misses(ada, bo, clock):
    game = start_game(ada, bo, pace="1d", state=position("", ""))
    clock.run(days=1)
    post(game, ada, "plan/", ply=1, move=f"discard {fresh(game).state.hands[0][0]}")
    assert [fresh(game).seated[0].missed, move(game).seated[0].missed] == [1, 0]


@pytest.mark.parametrize("table", ["public", "rated", "game day"])
def test_other_tables_keep_the_strict_clock(ada, bo, clock, table):
    if table == "game day":
        (game,) = games_of(start_day(make_circle(ada, bo), ada, pace="1d"), 1)
    else:
        game = start_game(
            ada, bo, pace="1d", is_public=table == "public", wants_rating=table == "rated"
        )
    late, other = (seat.user for seat in fresh(game).seated)
    assert post(game, other, "time/") == 409
    clock.run(days=1)
    assert fresh(game).seated[0].timed_out
    assert post(game, late, "back/") == 403 and "Take the seat back" not in page(game, late)
    assert "Claim the win" in page(game, other) and post(game, other, "claim/") == 302


def test_among_friends_there_is_no_win_to_claim(ada, bo):
    game = start_game(ada, bo)
    leaving.resign(game_id=game.id, user_id=bo.pk)
    assert "Claim the win" not in page(game, ada) and post(game, ada, "claim/") == 409
    assert post(game, bo, "back/") == 403  # who resigns has chosen to go


def test_the_seat_can_be_taken_back_and_the_bots_moves_stay_the_bots(ada, bo, clock):
    game = move(sleep_through(start_game(ada, bo, pace="1d", seed=1), clock, 1))
    by_the_bot = game.ply - 1
    assert "Take the seat back" in page(game, bo) and "You can take it back" in page_at("/", bo)
    assert [post(game, bo, "back/") for _ in range(2)] == [302, 302]
    game = play_out(game)
    assert not game.seated[1].has_left and not list(disagreements(game))
    record = client_of(bo).get(url(game, "record.json")).json()
    assert by_the_bot in record["missed"] and record["left"] == []
    assert post(game, bo, "back/") == 409


def page_at(path, user):
    return client_of(user).get(path).text


def test_taking_the_seat_back_on_its_turn_stops_the_bot_and_gives_a_whole_clock(ada, bo, clock):
    game = sleep_through(start_game(ada, bo, pace="1d", seed=1), clock, 1)
    assert game.bot_to_move and post(game, bo, "back/") == 302
    game = fresh(game)
    assert not game.bot_to_move and game.due_at == timezone.now() + timedelta(days=1)
    clock.run(days=1)
    assert not fresh(game).seated[1].has_left


def test_a_seat_that_was_lost_to_silence_comes_back_with_fourteen_new_days(ada, bo, clock):
    game = start_game(ada, bo)
    clock.run(days=14)
    assert [post(game, bo, "replace/"), post(game, ada, "back/")] == [302, 302]
    assert post(game, bo, "replace/") == 409


def test_a_shared_device_takes_back_the_seat_that_it_lost(ada, bo, clock):
    game = sleep_through(start_game(ada, bo, here=["Mia"], pace="1d", seed=1), clock, 1)
    assert post(game, bo, "back/") == 302 and fresh(game).seated[1].has_left
    assert "Take the seat back" in page(game, ada) and post(game, ada, "back/") == 302
    assert len(fresh(game).people) == 3 and "data-card=" not in page(game, ada)


def test_a_guest_takes_the_seat_back_after_a_merge(ada, bo, clock):
    game = sleep_through(start_game(ada, guest := a_guest(), pace="1d", seed=1), clock, 1)
    merge(guest, bo)
    assert post(game, bo, "back/") == 302 and fresh(game).plays_here(bo.pk)


def test_a_child_comes_back_but_not_an_adult_who_was_removed_from_the_circle(ada, bo, clock):
    circle, mina, otto = a_class(ada, bo)
    game = start_game(otto, mina, bo, pace="1d", seed=1)
    sleep_through(sleep_through(game, clock, 1), clock, 2)
    remove(circle, ada, bo)
    assert [post(game, bo, "back/"), post(game, mina, "back/")] == [404, 302]
    assert [seat.has_left for seat in fresh(game).seated] == [False, False, True]


def test_anyone_at_the_table_gives_more_time_up_to_a_limit(ada, bo, cy, clock):
    game = start_game(ada, bo, pace="1d")
    assert post(game, cy, "time/") == 403 and post(game, bo, "time/", ply=5) == 409
    assert [post(game, bo, "time/", repeat_token="one") for _ in range(2)] == [302, 302]
    assert fresh(game).due_at - timezone.now() == timedelta(days=2)
    assert [post(game, user, "time/") for user in (ada, bo, ada)] == [302, 302, 429]
    clock.run(days=3, hours=23)
    assert fresh(game).ply == 0


def subjects():
    said = [sent.subject for sent in mail.outbox]
    mail.outbox.clear()
    return said


def test_the_warning_comes_again_for_the_new_deadline_and_a_missed_move_is_told(bo, clock):
    game = start_game(make_user("ada", mail=True), bo, pace="1d", state=position("", ""))
    clock.run(hours=19)
    subjects()
    post(game, bo, "time/")
    clock.run(hours=22)
    assert subjects() == []
    clock.run(hours=1)
    assert subjects() == ["Time is running out in your game with bo"]
    clock.run(hours=6)
    clock.run(minutes=1)
    assert subjects() == ["Time ran out in your game with bo, so a move was played for you"]


@pytest.mark.parametrize("vacation", [0, 5])
def test_a_silent_player_is_warned_three_days_before_the_fourteen(bo, clock, vacation):
    game = start_game(ada := make_user("ada", mail=True), bo)
    clock.run(days=1)
    if vacation:
        vacations.start(ada)
        clock.run(days=vacation)
        vacations.end(ada.pk)
    subjects()
    clock.run(days=9, hours=23)
    assert subjects() == [] and "to a bot" not in page(game, ada)
    clock.run(hours=1)
    assert f"Move by March {15 + vacation}, 2027, noon (UTC), or the others" in mail.outbox[0].body
    assert "hand your seat to a bot" in page(game, ada) and 'id="silence"' in page(game, bo)
    clock.run(days=2)
    assert subjects() == ["Your game with bo is still waiting for you"]


def test_the_table_shows_a_vacation_also_before_that_players_turn(ada, bo, clock):
    game = start_game(ada, bo, state=position("9"))
    vacations.start(bo)
    assert fresh(game).version > game.version and "on vacation" in page(game, ada)
    assert "bo is on vacation, so the game waits." in page(move(game, "discard 9"), ada)
    vacations.end(bo.pk)
    assert "on vacation" not in page(game, ada)
