"""Applies a move. The private steps change the copy that `play` hands them."""

from collections.abc import Callable
from typing import TypeVar

from .cards import HAND_SIZE, JESTER, RIVAL, WAKES_A_FRIEND, Cards, points, without
from .legal import guard_against
from .moves import Action, Move
from .referee import CARD_PLAYED, check
from .state import DEFEND, OVER, TURN, WAKE, State, owner_of

Reshuffle = Callable[[Cards], Cards]
T = TypeVar("T")


def play(state: State, move: Move, reshuffle: Reshuffle) -> State:
    """The position after `move`. `reshuffle` turns the discard pile into a new draw pile."""
    seat = check(state, move)
    after = state.copy()
    after.turned_up = None
    _STEPS[move.action](after, seat, move, reshuffle)
    return after


def _discard(state: State, seat: int, move: Move, reshuffle: Reshuffle) -> None:
    _lay_down(state, seat, move.cards)
    _end_turn(state, reshuffle)


def _king(state: State, seat: int, move: Move, reshuffle: Reshuffle) -> None:
    _lay_down(state, seat, (CARD_PLAYED[move.action],))
    _wake(state, seat, move, reshuffle)


def _wake(state: State, seat: int, move: Move, reshuffle: Reshuffle) -> None:
    bed = move.bed - 1
    queen = state.asleep[bed]
    assert queen is not None
    if RIVAL.get(queen) in state.awake[seat]:
        state.seen = _put(state.seen, bed, queen)
        _end_turn(state, reshuffle)
        return
    state.asleep = _put(state.asleep, bed, None)
    if state.seen[bed]:
        state.seen = _put(state.seen, bed, None)
    state.awake = _put(state.awake, seat, (*state.awake[seat], queen))
    if _ends_game(state, seat):
        return
    if queen in WAKES_A_FRIEND:
        state.phase, state.to_move = WAKE, seat
    else:
        _end_turn(state, reshuffle)


def _jester(state: State, seat: int, move: Move, reshuffle: Reshuffle) -> None:
    _lay_down(state, seat, (JESTER,))
    (card,) = _draw(state, 1, reshuffle)
    state.turned_up = card
    if card <= 10:
        state.discard_pile += (card,)
        state.phase = WAKE
        state.to_move = state.rules.jester_lands_on(
            seat=seat, number=card, players=len(state.hands)
        )
    else:
        state.hands = _put(state.hands, seat, tuple(sorted((*state.hands[seat], card))))
        state.shown = _put(state.shown, seat, (*state.shown[seat], card))


def _attack(state: State, seat: int, move: Move, reshuffle: Reshuffle) -> None:
    _lay_down(state, seat, (CARD_PLAYED[move.action],))
    state.phase, state.attack, state.to_move = DEFEND, move, owner_of(state.awake, move.queen)


def _block(state: State, seat: int, move: Move, reshuffle: Reshuffle) -> None:
    assert state.attack is not None
    _lay_down(state, seat, (guard_against(state.attack),))
    state.attack = None
    _end_turn(state, reshuffle, step=-1 if state.rules.after_block == "right" else 1)
    _refill(state, seat, reshuffle)


def _allow(state: State, seat: int, move: Move, reshuffle: Reshuffle) -> None:
    assert state.attack is not None
    _, _, queen, bed = state.attack
    assert queen is not None
    state.attack = None
    state.awake = _put(state.awake, seat, tuple([q for q in state.awake[seat] if q is not queen]))
    if bed:
        state.asleep = _put(state.asleep, bed - 1, queen)
        state.seen = _put(state.seen, bed - 1, queen)
    else:
        state.awake = _put(state.awake, state.turn, (*state.awake[state.turn], queen))
        if _ends_game(state, state.turn):
            return
    _end_turn(state, reshuffle)


_STEPS = {
    Action.DISCARD: _discard,
    Action.KING: _king,
    Action.JESTER: _jester,
    Action.KNIGHT: _attack,
    Action.POTION: _attack,
    Action.WAKE: _wake,
    Action.BLOCK: _block,
    Action.ALLOW: _allow,
}


def _ends_game(state: State, gainer: int) -> bool:
    queens, needed = state.awake[gainer], state.rules.goal(len(state.awake))
    if len(queens) >= needed.queens or points(queens) >= needed.points:
        state.winners = (gainer,)
    elif not any(state.asleep):
        scores = [state.rules.score(queens) for queens in state.awake]
        state.winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    else:
        return False
    state.phase, state.to_move = OVER, None
    return True


def _end_turn(state: State, reshuffle: Reshuffle, step: int = 1) -> None:
    _refill(state, state.turn, reshuffle)
    state.phase = TURN
    state.turn = state.to_move = (state.turn + step) % len(state.hands)


def _lay_down(state: State, seat: int, cards: Cards) -> None:
    state.hands = _put(state.hands, seat, without(state.hands[seat], cards))
    state.discard_pile += cards
    if state.shown[seat]:
        state.shown = _put(state.shown, seat, without(state.shown[seat], cards))


def _refill(state: State, seat: int, reshuffle: Reshuffle) -> None:
    hand = state.hands[seat]
    drawn = _draw(state, HAND_SIZE - len(hand), reshuffle)
    state.hands = _put(state.hands, seat, tuple(sorted(hand + drawn)))


def _draw(state: State, count: int, reshuffle: Reshuffle) -> Cards:
    pile = state.draw_pile
    if len(pile) < count:
        pile += reshuffle(state.discard_pile)
        state.discard_pile = ()
    state.draw_pile = pile[count:]
    return pile[:count]


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
