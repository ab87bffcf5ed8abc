"""Three things that a player can spot from their own seat: a sum, a win, and a queen who was seen."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from games.engine import POINTS, Action, Move, Phase, View, legal_moves
from games.engine.cards import points
from games.engine.legal import discards_of

from .beds import worth_of_beds
from .certainty import cannot_fail

Kind = Literal["sums", "wins", "queens"]
KINDS: tuple[Kind, ...] = ("sums", "wins", "queens")
LEAST_SUM = 3  # cards; two are a pair
_MOST_IN_A_TURN = 5 + max(POINTS.values())  # the Rose Queen, and the best of friends


class Find(NamedTuple):
    kind: Kind
    was_made: bool
    move: Move  # the one that was played, or else one that was there to find


def finds_at(view: View, played: Move) -> Iterator[Find]:
    """A choice that could not go wrong is no find."""
    if view.phase is Phase.DEFEND:
        return
    if winning := _certain_wins(view):
        if len(winning) < len(legal_moves(view)):
            yield _found("wins", played, winning)
    elif played.cards and played.cards[0].is_number:
        discards = discards_of(view)
        if (most := len(discards[0].cards)) >= LEAST_SUM:
            yield _found("sums", played, [move for move in discards if len(move.cards) == most])
    elif played.action in (Action.KING, Action.WAKE) and any(view.seen):
        worth = worth_of_beds(view)
        if guesses := [bed for bed in worth if not view.seen[bed - 1]]:
            better = [played._replace(bed=bed) for bed in worth if worth[bed] > worth[guesses[0]]]
            yield from [_found("queens", played, better)] if better else ()


def _found(kind: Kind, played: Move, right: list[Move]) -> Find:
    return Find(kind, played in right, played if played in right else right[0])


def _certain_wins(view: View) -> list[Move]:
    own, goal = view.own_queens, view.rules.goal(view.players)
    is_near = len(own) + 2 >= goal.queens or points(own) + _MOST_IN_A_TURN >= goal.points
    if not is_near and sum(view.occupied) > 2:  # most turns end here, which keeps `rebuild` quick
        return []
    return [move for move in legal_moves(view) if not move.cards and cannot_fail(move, view)]
