import json
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import DECK, Action, IllegalMove, Move, Phase, Queen, legal_moves, play, view_of
from games.engine.parsing import parse_record
from games.engine.snapshot import dump_event, dump_state, load_event, load_state
from tests.positions import EVERY_RULES, random_game, with_other_secrets

BEDS = range(1, 17)
games = st.builds(random_game, st.integers(), st.integers(2, 5), st.sampled_from(EVERY_RULES))


def states(record):
    return [record.start(), *(step.after for step in record.steps())]


@given(games)
def test_all_cards_are_always_accounted_for(record):
    for state in states(record):
        assert sorted(sum(state.hands, state.draw_pile + state.discard_pile)) == sorted(DECK)
        assert sorted([*filter(None, state.asleep), *sum(state.awake, ())]) == sorted(
            record.rules.queens
        )


@given(games)
def test_hands_are_full_when_a_turn_starts(record):
    for state in states(record):
        if state.phase is Phase.TURN:
            assert {len(hand) for hand in state.hands} == {5}


@given(games)
def test_a_game_in_progress_always_has_a_legal_move(record):
    for state in states(record):
        assert bool(legal_moves(view_of(state, state.to_move))) == (state.phase is not Phase.OVER)


@given(games)
def test_records_positions_and_events_round_trip(record):
    assert parse_record(json.dumps(record.to_json())) == record
    for _, event, state in record.steps():
        assert load_state(json.loads(json.dumps(dump_state(state)))) == state
        assert load_event(dump_event(event)) == event


@given(games, st.integers())
@settings(max_examples=40)
def test_states_that_differ_only_in_secrets_give_equal_views(record, seed):
    for state in states(record)[::4]:
        for seat in (None, *range(len(record.players))):
            assert view_of(with_other_secrets(state, seat, Random(seed)), seat) == view_of(
                state, seat
            )


@given(games)
@settings(max_examples=15)
def test_the_referee_accepts_exactly_the_listed_moves(record):
    everything = [Move(action) for action in (Action.JESTER, Action.BLOCK, Action.ALLOW)]
    everything += [Move(action, bed=bed) for action in (Action.KING, Action.WAKE) for bed in BEDS]
    everything += [Move(Action.KNIGHT, queen=queen) for queen in Queen]
    everything += [Move(Action.POTION, queen=queen, bed=bed) for queen in Queen for bed in BEDS]
    for state in states(record)[:-1:3]:
        hand = state.hands[state.to_move]
        subsets = {tuple(c for i, c in enumerate(hand) if bits >> i & 1) for bits in range(32)}
        accepted = set()
        for move in everything + [Move(Action.DISCARD, cards) for cards in subsets]:
            try:
                play(state, move, lambda discards: discards)
                accepted.add(move)
            except IllegalMove:
                pass
        assert accepted == set(legal_moves(view_of(state, state.to_move)))
