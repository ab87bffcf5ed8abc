"""Deals the hidden cards again and again, and plays each deal to the end."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from games.engine import Event, State, View, view_of

from . import plain
from . import table as tb
from .beliefs import whereabouts
from .encoding import encode_table
from .guessing import habits_of
from .jit import Floats, Ints, compiled, entry_point
from .plain import plain_move
from .policy import HABIT_WEIGHTS, WEIGHTS, tuned_move
from .table import apply, guard_against, held, one, roll, shuffle

STYLES = {"baseline": plain.USUAL, "easy": plain.CARELESS, "hard": plain.TUNED}
STYLES |= {"hoarder": plain.HOARDER, "pacifist": plain.PACIFIST}
_TUNED = plain.TUNED
# For each set of winners (a bit for each seat), every seat's share of the win.
_SHARES = np.array([[(w >> s & 1) / max(1, w.bit_count()) for s in range(5)] for w in range(32)])


@dataclass
class Situation:
    table: Ints
    room: Ints  # how many hidden cards each place has: the seats, then the draw pile
    odds: Floats  # by place and card
    styles: Ints  # how each seat plays on
    weights: Floats
    habits: Floats | None = None  # by seat and style; each deal then draws the styles from these

    @classmethod
    def guessed_by(cls, view: View, history: Sequence[Event]) -> "Situation":
        """Where the opponents' styles are not known, but only guessed from their moves."""
        habits = habits_of(view, history)
        eager = 1 - habits[:, plain.HOARDER] - habits[:, plain.PACIFIST]
        styles = ["hard" if seat == view.seat else "baseline" for seat in range(view.players)]
        situation = cls.seen_by(view, history, styles, eager)
        situation.habits, usual = habits, situation.weights
        for name, tuned in HABIT_WEIGHTS.items():
            share = habits[:, STYLES[name]].sum() / (view.players - 1)
            situation.weights = situation.weights + share * (tuned[view.players] - usual)
        return situation

    @classmethod
    def seen_by(
        cls,
        view: View,
        history: Sequence[Event],
        styles: Sequence[str],
        eager: Floats | None = None,
    ) -> "Situation":
        known = [view.hand if s == view.seat else cards for s, cards in enumerate(view.shown)]
        room = [size - len(cards) for size, cards in zip(view.hand_sizes, known, strict=True)]
        return cls(
            encode_table(view, known),
            np.array([*room, view.draw_pile], np.int64),
            whereabouts(view, history, eager),
            np.array([STYLES[style] for style in styles], np.int64),
            WEIGHTS[view.players],
        )

    @classmethod
    def face_up(cls, state: State, styles: Sequence[str]) -> "Situation":
        """Every hand known; the order of the pile and the unseen sleepers still left to chance."""
        players = len(state.hands)
        return cls(
            encode_table(view_of(state, None), state.hands),
            np.array([0] * players + [len(state.draw_pile)], np.int64),
            np.ones((players + 1, 17)),
            np.array([STYLES[style] for style in styles], np.int64),
            WEIGHTS[players],
        )

    def play_out(self, moves: Sequence[int], *, samples: int, seed: int) -> Floats:
        """Shares of the win by sample, move and seat. Every move meets the same deals."""
        first_moves = np.array(moves, np.int64)
        habits = np.eye(len(STYLES))[self.styles] if self.habits is None else self.habits
        winners = _play_out(
            self.table, self.room, self.odds, habits, self.weights, first_moves, samples, seed
        )
        return _SHARES[winners][..., : len(self.styles)]

    def instinct(self) -> int:
        """The move that the seat to move makes in a playout."""
        table = self.table.copy()
        table[tb.BOTTOM] = self.room[-1]
        return _instinct(table, self.styles, self.weights)


@compiled
def _next_move(t: Ints, styles: Ints, weights: Floats) -> int:
    seat = t[tb.MOVER]
    if t[tb.PHASE] == tb.IN_DEFEND:
        return tb.BLOCK if held(t[tb.HAND + seat], guard_against(t[tb.ATTACK])) else tb.ALLOW
    if styles[seat] == _TUNED:
        return tuned_move(t, weights)
    return plain_move(t, styles[seat])


@entry_point
def _instinct(t: Ints, styles: Ints, weights: Floats) -> int:
    return _next_move(t, styles, weights)


@compiled
def _deal(t: Ints, cards: Ints, room: Ints, left: Ints, odds: Floats) -> None:
    pile = len(room) - 1
    for place in range(pile + 1):
        left[place] = room[place]
    for card in cards:
        total = 0.0
        for place in range(pile + 1):
            total += odds[place, card] * left[place]
        pick, chosen = total * roll(t, tb.SHUFFLER, 1 << 24) / (1 << 24), pile
        for place in range(pile + 1):
            if left[place] and pick >= 0:
                pick, chosen = pick - odds[place, card] * left[place], place
        left[chosen] -= 1
        if chosen == pile:
            t[tb.PILE + left[pile]] = card
        else:
            t[tb.HAND + chosen] += one(card)
    t[tb.TOP], t[tb.BOTTOM] = 0, room[pile]
    shuffle(t, tb.PILE, room[pile])
    unseen = 0
    for queen in range(t[tb.QUEEN_COUNT]):
        if t[tb.OWNER + queen] == tb.UNSEEN:
            t[tb.UNSEEN_ORDER + unseen] = queen
            unseen += 1
    shuffle(t, tb.UNSEEN_ORDER, unseen)


@compiled
def _list_hidden(t: Ints, odds: Floats, cards: Ints) -> None:
    """Least likely in the pile first, so that the hands still have room for them."""
    count, pile = 0, t[tb.PLAYERS]
    for card in range(1, 17):
        copies = tb.IN_DECK[card] - t[tb.DISCARDED + card]
        for seat in range(pile):
            copies -= held(t[tb.HAND + seat], card)
        for _ in range(copies):
            at = count
            while at and odds[pile, cards[at - 1]] > odds[pile, card]:
                cards[at] = cards[at - 1]
                at -= 1
            cards[at] = card
            count += 1


@compiled
def _draw_styles(t: Ints, habits: Floats, styles: Ints) -> None:
    """A seat whose style is known throws no die."""
    for seat in range(len(styles)):
        pick = -1.0
        for style in range(habits.shape[1]):
            chance = habits[seat, style]
            if chance > 0:
                if pick < 0:
                    pick = 0 if chance == 1 else roll(t, tb.SHUFFLER, 1 << 24) / (1 << 24)
                styles[seat], pick = style, pick - chance
                if pick < 0:
                    break


@compiled
def _copy(source: Ints, target: Ints) -> None:
    for i in range(tb.SIZE):
        target[i] = source[i]


@entry_point
def _play_out(
    table: Ints,
    room: Ints,
    expected: Floats,
    habits: Floats,
    weights: Floats,
    moves: Ints,
    samples: int,
    seed: int,
) -> Ints:
    winners = np.zeros((samples, len(moves)), np.int64)
    dealt, t, left = table.copy(), table.copy(), room.copy()
    odds, cards = expected.copy(), np.zeros(room.sum(), np.int64)
    for card in range(17):
        total = 1e-9
        for place in range(len(room)):
            total += expected[place, card]
        for place in range(len(room)):
            odds[place, card] = (expected[place, card] / total + 1e-6) / max(1, room[place])
    _list_hidden(table, odds, cards)
    styles = np.zeros(len(habits), np.int64)
    np.random.seed(seed)
    for sample in range(samples):
        _copy(table, dealt)
        for die in range(6):
            dealt[tb.DICE + die] = np.random.randint(0, 1 << 62)
        _deal(dealt, cards, room, left, odds)
        _draw_styles(dealt, habits, styles)
        for i in range(len(moves)):
            _copy(dealt, t)
            move = moves[i]
            for _ in range(1000):
                if t[tb.PHASE] == tb.IS_OVER:
                    break
                apply(t, _next_move(t, styles, weights) if move == tb.NO_MOVE else move)
                move = tb.NO_MOVE
            winners[sample, i] = t[tb.WINNERS]
    return winners
