"""Every figure and remark of a review is true, whichever release stored it."""

from collections import Counter
from random import Random

import pytest
from django.apps import apps

from games.bots import baseline
from games.bots.arena import play_game
from games.bots.hard.review import gain_over_usual
from games.bots.shares import split
from games.engine import Action, Move, Queen, Rules, view_of
from games.play.presenters.people import cast
from games.play.selectors.tables import occupants_of
from games.play.services import leaving
from games.replays.models import Review
from games.replays.presenters import review_figures
from games.replays.services import reviews
from games.replays.views import review_context
from tests.helpers import OLD_SHAPES, client_of, fresh, move, play_out, start_game, url
from tests.positions import position


def report_of(game, gained, margin=0.01, chance=None):
    """As if the first seat's choices had added up to this."""
    others = game.size - 1
    chance = 1 / game.size if chance is None else chance
    found = {
        "chances": [[chance, *[(1 - chance) / others] * others]] * (game.ply + 1),
        "better_moves": [],
        "shares": [{"choices": gained, "margin": margin}] * game.size,
    }
    result = review_figures.squared(found, cast(occupants_of(game)), set())
    Review.objects.update_or_create(game=game, defaults={"result": result})
    return review_context(game)["report"]


def figures(verdict):
    return int(verdict.choices.split()[0]), int(verdict.luck)


def test_baselines_choices_are_all_that_it_may_do_and_equally_likely():
    random = Random(0)
    record, _ = play_game(["baseline"] * 3, Rules(edition="deluxe"), random)
    for before, event, _ in record.steps():
        view = view_of(before, event.seat)
        listed = baseline.choices(view)
        drawn = Counter(baseline.choose(view, (), random) for _ in range(200 * len(listed)))
        assert sorted(map(str, drawn)) == sorted(map(str, listed))
        assert all(130 < times < 270 for times in drawn.values())


def test_baselines_picks_gain_nothing_on_average_and_their_spread_is_in_the_margin():
    view = view_of(position("king", awake=["cat pancake", "moon"], beds={1: "heart"}), 0)
    view.seen = (Queen.HEART, *view.seen[1:])
    gains = [
        gain_over_usual(view, [], ["baseline"] * 2, Move(Action.KING, bed=bed), Random(0))
        for bed in view.full_beds
    ]
    assert gains[0].size > 0.1 and sum(gain.size for gain in gains) == pytest.approx(0, abs=0.01)
    spread = (sum(gain.size**2 for gain in gains) / len(gains)) ** 0.5
    assert all(gain.error == pytest.approx(spread, abs=0.01) for gain in gains)


def test_the_margin_stops_where_the_choices_do():
    assert split(gained=-1.35, margin=0.05, players=2, result=1) == {
        "choices": -0.5,
        "margin": 0,
        "luck": 1,
    }
    assert split(gained=-0.3, margin=0.2, players=4, result=0)["margin"] == 0.15


@pytest.mark.parametrize("gained", [-1.35, -0.335, -0.05, 0.005, 0.335, 1.35])
@pytest.mark.parametrize("bots", [["easy"], ["easy", "baseline"]])
def test_each_row_is_possible_and_adds_up_to_the_result(ada, bots, gained):
    game = play_out(start_game(ada, bots=bots))
    report = report_of(game, gained)
    for verdict, seat in zip(report.verdicts, game.seated, strict=True):
        choices, luck = figures(verdict)
        assert 0 <= report.start + choices <= 100 and abs(luck) <= 100
        assert report.start + choices + luck == 100 * (seat.rank == 1)
        assert seat.bot != "baseline" or verdict.choices == "0"


@pytest.mark.parametrize(
    ("gained", "margin", "remark"),
    [
        (0.03, 0.01, "None was clearly better. Well played!"),
        (-0.05, 0.08, "None was clearly better."),
        (-0.05, 0.01, "No one move was clearly better, but small things added up."),
    ],
)
def test_the_remark_fits_the_figure(ada, gained, margin, remark):
    game = play_out(start_game(ada, bots=["easy"]))
    assert report_of(game, gained, margin).verdicts[0].remark == remark


def test_leaving_counts_as_a_choice(ada):
    game = move(move(start_game(ada, bots=["easy"])))
    leaving.resign(game_id=game.id, user_id=ada.pk)
    leaver = report_of(game := fresh(game), 0.02, chance=0.3).verdicts[0]
    assert figures(leaver) == (-28, -22)
    assert "ada gave up a chance of 30%" in client_of(ada).get(url(game, "replay/")).text


def test_a_game_with_no_result_has_no_luck(ada, bo):
    game = move(move(start_game(ada, bo)))
    for person in (ada, bo):
        leaving.resign(game_id=game.id, user_id=person.pk)
    first = report_of(fresh(game), 0.02).verdicts[0]
    assert (first.choices, first.luck) == ("+2 ± 1", "–")


def test_a_chance_that_was_lost_was_never_certain(ada):
    game = move(move(start_game(ada, bots=["easy"])))
    leaving.resign(game_id=game.id, user_id=ada.pk)
    (note,) = report_of(fresh(game), 0, chance=0.998).turning_points
    assert note.text.endswith("went from 1% to 100%.")


def test_the_figures_of_release_2_are_hidden_until_they_are_worked_out_again(ada):
    game = play_out(start_game(ada, bots=["baseline"]))
    better = [{"ply": 0, "seat": 0, "played": "jester", "move": "king 1", "gain": 0.1}]
    kept = {"better_moves": better, "extras": {"puzzles": {}}}
    stored = {
        "is_squared": True,
        "chances": [[0.5, 0.5]] * (game.ply + 1),
        "turning_points": [],
        "shares": [{"choices": -1.35, "margin": 0.02, "luck": 0.85}, None],
    }
    Review.objects.create(game=game, result=stored | kept, attempts=1)
    OLD_SHAPES.redo_reviews(apps, None)
    page = client_of(ada).get(url(game, "replay/")).text
    assert "-135" not in page and "every 1s" in page and "King: wake bed 1" in page
    reviews.run_due()
    context = review_context(game)
    assert not context["reviewing"] and context["report"].verdicts[1].choices == "0"
    assert Review.objects.get().result.items() >= kept.items()
