import re
from collections import Counter
from functools import partial
from unittest import mock

import pytest
from django.core import mail
from django.db import transaction

from accounts.models import Block
from games.circles.models import GameDay
from games.circles.services import days
from games.engine.reading import read_bytes
from games.engine.snapshot import dump_state
from games.play.models import Game
from games.play.selectors.audit import damage
from games.play.services import dealing
from games.replays.presenters.replay import Replay
from tests.circles.helpers import at, games_of, make_circle, member, play_round, rows_of, start_day
from tests.helpers import HTMX, client_of, fresh, make_user, move, race, url
from tests.play.test_secrets import change_secrets, comparable
from tests.positions import position


@pytest.fixture
def people(db):
    return [make_user(f"p{n}", mail=True) for n in range(7)]


@pytest.fixture
def circle(ada, people):
    return make_circle(ada, *people)


def act(user, day, do, **data):
    return client_of(user).post(at(day.circle, f"days/{day.id}/act/"), {"do": do, **data})


def points(day, reader):
    rows = rows_of(client_of(reader).get(at(day.circle, f"days/{day.id}/results.csv")))
    return {row["player"]: float(row["points"]) for row in rows}


def seated(day, round_):
    return sorted(len(fresh(game).people) for game in games_of(day, round_))


def state_of(day):
    day.refresh_from_db()
    return day.state, day.round


def test_a_keeper_who_does_not_play_starts_even_tables_with_one_form(ada, people, circle):
    form = {"member": [member(circle, p).pk for p in people], "rounds": 3, "rules": "publisher"}
    pages = {client_of(ada).post(at(circle, "days/new/"), form).url for _tap in range(2)}
    day = GameDay.objects.get()
    assert pages == {at(circle, f"days/{day.id}/")} and seated(day, 1) == [3, 4]
    assert {(g.rules, g.is_live, g.is_rated) for g in Game.objects.all()} == {
        ("publisher", True, False)
    }
    seat_at = f'data-seat-at="{url(people[0].seats.get().game)}"'
    for path in ("/", at(circle), at(circle, f"days/{day.id}/")):
        assert seat_at in client_of(people[0]).get(path, **HTMX).text
    assert "data-seat-at" not in client_of(people[0]).get(at(circle, f"days/{day.id}/screen/")).text


@pytest.mark.parametrize(
    ("rounds", "players", "why"), [(11, 2, "one to ten rounds"), (2, 1, "needs two players")]
)
def test_a_bad_game_day_is_refused(ada, people, circle, rounds, players, why):
    form = {"member": [member(circle, p).pk for p in people[:players]], "rounds": rounds}
    response = client_of(ada).post(at(circle, "days/new/"), form)
    assert response.status_code == 422 and why in response.text and not GameDay.objects.exists()


def test_bots_sit_down_only_if_asked(ada, people, circle):
    day = start_day(circle, ada, people[:6], bot="easy")
    assert [(game.size, len(game.people)) for game in games_of(day, 1)] == [(4, 3), (4, 3)]


def test_points_follow_the_places_and_the_keeper_starts_the_next_round(ada, people, circle, clock):
    day, expected = start_day(circle, ada, people), Counter()
    assert act(ada, day, "next_round", round=1).status_code == 409
    for round_ in (1, 2):
        for game in play_round(day, round_):
            ranks = [seat.rank for seat in game.seated]
            for seat in game.seated:
                behind = sum((rank > seat.rank) + (rank >= seat.rank) for rank in ranks) - 1
                expected[seat.user.username] += 6 * behind / (game.size - 1)
        clock.run()
        assert state_of(day) == ("resting" if round_ == 1 else "over", round_)
        for _tap in range(2):
            assert act(ada, day, "next_round", round=round_).status_code == 302
    assert points(day, ada) == expected and day.tables.count() == 4
    assert 'class="podium' in client_of(ada).get(at(circle, f"days/{day.id}/screen/")).text


def test_a_latecomer_joins_the_next_round_and_a_bot_covers_for_a_leaver(ada, people, circle):
    first, second, _third, late = people[:4]
    day = start_day(circle, ada, people[:3])
    act(late, day, "here")
    assert act(second, day, "gone", member=member(circle, first).pk).status_code == 403
    act(ada, day, "gone", member=member(circle, first).pk)
    (game,) = play_round(day, 1)
    assert game.seat_of(first.pk).bot and points(day, ada)["p0"] == 0
    act(ada, day, "next_round", round=1)
    assert {seat.user for seat in games_of(day, 2)[0].seated} == set(people[1:4])
    assert url(games_of(day, 2)[0]) in client_of(second).get(url(game), **HTMX).text


def test_ending_a_round_lets_the_scores_stand(ada, people, circle):
    day = start_day(circle, ada, people[:6])
    played, untouched = games_of(day, 1)
    while not any(played.state.awake):
        played = move(played)
    leader = next(seat.user for seat in played.seated if played.state.awake[seat.number])
    for _tap in range(2):
        act(ada, day, "end_round", round=1)
    assert state_of(day) == ("resting", 1) and not damage(played.id) and not damage(untouched.id)
    assert sorted(points(day, ada).values()) == [3, 3, 6, 6, 6, 12]
    assert points(day, ada)[leader.username] == 12
    assert "the scores stand" in client_of(leader).get(url(played)).text
    (record,) = read_bytes(client_of(leader).get(url(played, "record.json")).content)
    assert [o.rank for o in Replay(record).occupants] == [
        seat.rank for seat in fresh(played).seated
    ]


def test_over_days_rounds_start_by_themselves_and_nudge_everyone(ada, people, circle, clock):
    day = start_day(circle, ada, people[:3], pace="3d")
    for round_ in (1, 2):
        clock.run(minutes=2)
        assert {sent.to[0] for sent in mail.outbox} == {user.email for user in people[:3]}
        play_round(day, round_)
        clock.run()
        mail.outbox.clear()
    assert state_of(day) == ("over", 2)


def test_whoever_ran_out_of_time_is_not_seated_again(ada, people, circle, clock):
    day = start_day(circle, ada, people[:3], pace="1d")
    gone = games_of(day, 1)[0].seated[0].user
    clock.run(days=1, seconds=1)
    play_round(day, 1)
    clock.run()
    assert seated(day, 2) == [2] and not games_of(day, 2)[0].seat_of(gone.pk)


def test_a_crash_in_mid_start_leaves_nothing_and_the_round_then_starts_once(
    ada, people, circle, clock
):
    day = start_day(circle, ada, people, pace="3d")
    play_round(day, 1)
    with mock.patch.object(dealing, "start", side_effect=[None, OSError("killed")]):
        clock.run()
    assert state_of(day) == ("playing", 1) and Game.objects.count() == 2
    clock.run()
    clock.run()
    assert state_of(day) == ("playing", 2) and seated(day, 2) == [3, 4]


@pytest.mark.django_db(transaction=True)
def test_two_sweeps_and_a_keeper_at_once_start_one_round(ada, people, circle):
    day = start_day(circle, ada, people[:2], pace="3d", rounds=5)
    play_round(day, 1)
    sweep, tap = (
        partial(days.go_on, day.id),
        partial(days.next_round, day_id=day.id, user=ada, after=1),
    )
    race(sweep, sweep, tap)
    assert state_of(day) == ("playing", 2) and Game.objects.count() == 2


def test_two_who_block_each_other_get_different_tables(ada, people, circle):
    Block.objects.create(user=people[0], blocked=people[1])
    day = start_day(circle, ada, people)
    assert seated(day, 1) == [3, 4] and people[0].seats.get().game != people[1].seats.get().game


def test_no_keepers_page_depends_on_a_hidden_card(ada, clock):
    circle = make_circle(ada, kids=["Mia", "Noah", "Zoe"])
    day = start_day(circle, ada, [m.user for m in circle.members.exclude(user=ada)])
    (game,) = games_of(day, 1)
    Game.objects.update(position=dump_state(position("", "", "", awake=["moon heart"])))
    child, client = circle.members.exclude(user=ada).first().pk, client_of(ada)
    pages = [
        "",
        "keep/",
        f"days/{day.id}/",
        f"days/{day.id}/screen/",
        f"children/{child}/account.json",
    ]

    def everything():
        return [
            comparable(client.get(p)) for p in [url(game), *(at(circle, page) for page in pages)]
        ]

    before = [(status, re.sub('"defence.*', "", body)) for status, _, body in everything()]
    assert {status for status, _ in before} == {200} and "Heart Queen" in before[4][1]
    with transaction.atomic():
        change_secrets(fresh(game), None)
        assert before == [
            (status, re.sub('"defence.*', "", body)) for status, _, body in everything()
        ]
