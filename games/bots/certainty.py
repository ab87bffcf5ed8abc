"""Which moves win whatever is hidden, from a seat's view alone."""

from dataclasses import replace

from games.engine import Action, Card, Move, Queen, View
from games.engine.cards import COPIES, RIVAL, WAKES_A_FRIEND
from games.engine.state import owner_of

from .reasons import may_sleep_in, wins_with


def spoilers(move: Move, view: View) -> list[Queen]:
    """Those who may be in the bed that the move wakes, and would not win the game."""
    if move.action not in (Action.KING, Action.WAKE):
        return []
    sleepers = may_sleep_in(move.bed, view)
    return sorted(queen for queen in sleepers if not wins_with(queen, view.own_queens, view))


def unseen_guards(guard: Card, defender: int | None, view: View) -> int:
    """How many of them could be in the defender's hand."""
    elsewhere = [
        cards for seat, cards in enumerate(view.shown) if seat not in (defender, view.seat)
    ]
    return COPIES[guard] - sum(elsewhere, view.hand + view.discard_pile).count(guard)


def cannot_fail(move: Move, view: View) -> bool:
    """Wins in this turn, also by the Rose Queen's second pick or with the last queen asleep."""
    if move.action in (Action.KING, Action.WAKE):
        return all(waking_wins(queen, move.bed, view) for queen in may_sleep_in(move.bed, view))
    return wins_at_once(move, view)


def waking_wins(queen: Queen, bed: int, view: View) -> bool:
    seat = view.seat or 0
    own, score = view.awake[seat], view.rules.score
    if wins_with(queen, own, view):
        return True
    if RIVAL.get(queen) in own:
        return False
    others = view.awake[:seat] + view.awake[seat + 1 :]
    if len(view.full_beds) == 1:
        return score((*own, queen)) > max(map(score, others))
    if queen not in WAKES_A_FRIEND:
        return False
    then = replace(
        view,
        awake=(*others[:seat], (*own, queen), *others[seat:]),
        occupied=tuple(full and n != bed for n, full in enumerate(view.occupied, 1)),
    )
    return any(cannot_fail(Move(Action.WAKE, bed=second), then) for second in then.full_beds)


def wins_at_once(move: Move, view: View) -> bool:
    if move.action is Action.KNIGHT and move.queen:
        is_guarded = unseen_guards(Card.DRAGON, owner_of(view.awake, move.queen), view)
        return wins_with(move.queen, view.own_queens, view) and not is_guarded
    return move.action in (Action.KING, Action.WAKE) and not spoilers(move, view)
