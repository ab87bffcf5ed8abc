from dataclasses import astuple
from random import Random

import pytest
from django.db import transaction

from games.bots import BOTS, baseline, hard
from games.bots.arena import play_game, tournament, wilson_interval
from games.bots.hard import table as tb
from games.bots.hard.beliefs import whereabouts
from games.bots.hard.encoding import QUEEN_NUMBER, encode_move, encode_table
from games.bots.hard.playouts import Situation
from games.bots.hard.review import Gap, better_move, review
from games.engine import GUIDE, Card, Move, Rules, legal_moves, view_of
from tests.helpers import move, start_game
from tests.play.test_secrets import change_secrets
from tests.positions import EVERY_RULES, position, random_game


def fast_table(state):
    table = encode_table(view_of(state, None), state.hands)
    table[tb.PILE : tb.PILE + len(state.draw_pile)] = state.draw_pile
    table[tb.BOTTOM] = len(state.draw_pile)
    return table


def decisions(record):
    steps = list(record.steps())
    for ply, (before, event, _) in enumerate(steps):
        yield before, view_of(before, event.seat), [step.event for step in steps[:ply]]


@pytest.mark.slow
@pytest.mark.parametrize("rules", EVERY_RULES, ids="-".join)
def test_the_fast_rules_agree_with_the_engine_move_by_move(rules):
    endings = reshuffles = 0
    for seed in range(20):
        for before, event, after in random_game(seed, rules=rules, moves=600).steps():
            table, expected = fast_table(before), fast_table(after)
            table[tb.UNSEEN_ORDER] = QUEEN_NUMBER.get(event.queen, 0)
            tb.apply(table, encode_move(event.move, view_of(before, event.seat)))
            same = [tb.PHASE, tb.WINNERS, tb.SLEEPERS, *range(tb.SCORE, tb.DICE)]
            same += [*range(tb.OWNER, tb.OWNER + len(rules.queens)), *range(tb.DISCARDED, tb.PILE)]
            same += [] if after.winners else [tb.TURN, tb.MOVER]
            same += [tb.ATTACK] if after.attack else []
            reshuffled = len(after.draw_pile) > len(before.draw_pile)
            if not reshuffled:  # else each side shuffles in its own way
                same += range(tb.HAND, tb.HAND + 5)
            if reshuffled and event.move.action == "jester":
                continue
            assert list(table[same]) == list(expected[same]), (seed, event)
            assert table[tb.BOTTOM] - table[tb.TOP] == len(after.draw_pile)
            endings += bool(after.winners)
            reshuffles += reshuffled
    assert endings > 15 and reshuffles > 5


@pytest.mark.parametrize("style", ["hard", "easy", "baseline"])
def test_playouts_make_only_legal_moves(style):
    for seed, rules in enumerate(EVERY_RULES):
        for state, view, _ in decisions(random_game(seed, rules=rules)):
            chosen = Situation.face_up(state, [style] * view.players).instinct()
            assert chosen in {encode_move(legal, view) for legal in legal_moves(view)}


@pytest.mark.parametrize("rules", [GUIDE, Rules("self", "left", "deluxe", "products", "queens")])
def test_playouts_imitate_baseline(rules):
    for state, view, _ in decisions(random_game(5, players=4, rules=rules)):
        usual = {encode_move(baseline.choose(view, (), Random(n)), view) for n in range(150)}
        assert Situation.face_up(state, ["baseline"] * 4).instinct() in usual


def test_games_that_differ_only_in_secrets_give_the_same_move(ada, monkeypatch):
    """Through the site, since that is where a secret could be handed to the bot."""
    thoughts = []

    def think_aloud(view, history, random):
        seen = astuple(view), list(history), random.getstate()
        thoughts.append((seen, hard.choose(view, history, random)))
        return thoughts[-1][1]

    monkeypatch.setitem(BOTS, "hard", think_aloud)
    monkeypatch.setattr("games.play.services.bot_turns.THINKING_SECONDS", 60)
    game = start_game(ada, bots=["hard", "easy"], seed=1)
    while game.status == "playing" and game.ply < 30:
        if game.to_move == 1:
            with transaction.atomic():
                change_secrets(game, 1)
                move(game)
                transaction.set_rollback(True)
        game = move(game)
    assert len(thoughts) >= 10 and thoughts[::2] == thoughts[1::2]


@pytest.mark.slow
def test_hard_beats_baseline():
    options = {"rules": GUIDE, "games": 120, "seed": 1, "jobs": 1, "keep_records": False}
    wins = sum(batch.wins[0] for batch in tournament(["hard", *["baseline"] * 3], **options))
    assert wilson_interval(wins, 120)[0] > 1 / 4


def test_hard_takes_a_certain_win():
    state = position("knight king", awake=["heart cat", "pancake"], discards="dragon dragon dragon")
    assert str(hard.choose(view_of(state, 0), [], Random(0))) == "knight pancake"


def test_beliefs_add_up_and_know_more_than_an_even_spread():
    ours = even = 0
    for seed in range(15):
        record, _ = play_game(["baseline"] * 3, GUIDE, Random(seed))
        for state, view, history in list(decisions(record))[10::4]:
            expected = whereabouts(view, history)
            others = [seat for seat in range(3) if seat != view.seat]
            hidden = {s: len(state.hands[s]) - len(state.shown[s]) for s in others}
            assert expected.sum() == pytest.approx(view.draw_pile + sum(hidden.values()), abs=0.1)
            for seat in others:
                for card in (Card.KING, Card.DRAGON, Card.WAND):
                    held = state.hands[seat].count(card) - state.shown[seat].count(card)
                    ours += (expected[seat, card] - held) ** 2
                    even += (expected[:, card].sum() * hidden[seat] / expected.sum() - held) ** 2
    assert ours < 0.85 * even


def test_a_review_covers_every_ply_and_its_shares_add_up():
    record, winners = play_game(["easy", "baseline"], GUIDE, Random(2))
    progress = []
    found = review(record, ["easy", "baseline"], progress.append)
    assert len(found["chances"]) == len(record.moves) + 1
    assert all(sum(chances) == pytest.approx(1, abs=0.01) for chances in found["chances"])
    assert progress == sorted(progress) and len(progress) == len(record.moves) // 4
    for seat, share in enumerate(found["shares"]):
        assert 0.5 + share["choices"] + share["luck"] == pytest.approx(
            int(seat in winners), abs=0.01
        )
    assert found["better_moves"]
    assert all(better["gain"] >= 2.9 * better["error"] for better in found["better_moves"])


def test_throwing_away_a_win_is_a_clear_mistake_and_picking_another_bed_is_none():
    styles = ["baseline"] * 2
    winning = position("knight", awake=["heart cat", "pancake"], discards="dragon dragon dragon")
    better, gap = better_move(
        view_of(winning, 0), [], styles, Move.parse("discard knight"), Random(0)
    )
    assert (str(better), gap.is_clear) == ("knight pancake", True)
    opening = view_of(position("king king king king king"), 0)
    assert better_move(opening, [], styles, Move.parse("king 7"), Random(0))[1] == Gap()


def test_a_gap_within_the_noise_is_not_clear():
    assert not Gap(size=0.05, error=0.02).is_clear
    assert Gap(size=0.05, error=0.01).is_clear
