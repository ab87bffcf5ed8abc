"""Why a move is good, as a fact about the position that the seat can check for itself."""

from games.engine import POINTS, Action, Card, Move, Queen, View
from games.engine.cards import COPIES, RIVAL, points
from games.engine.legal import can_block, guard_against
from games.engine.state import owner_of

Reason = dict[str, str | int]  # "why" names the sentence, and the rest fills it in


def reason_for(move: Move, view: View) -> Reason:
    match move.action:
        case Action.KING | Action.WAKE:
            return _waking(move, view)
        case Action.KNIGHT | Action.POTION:
            return _attack(move, view)
        case Action.JESTER:
            return _jester(view)
        case Action.BLOCK:
            return {"why": "keep", "queen": str(view.attack and view.attack.queen)}
        case Action.ALLOW:
            return {"why": "save_guard" if can_block(view) else "no_guard"}
    return _discard(move, view)


def wins_with(queen: Queen, queens: tuple[Queen, ...], view: View) -> bool:
    """By reaching a goal."""
    needed = view.rules.goal(view.players)
    enough = len(queens) + 1 >= needed.queens or points(queens) + POINTS[queen] >= needed.points
    return enough and RIVAL.get(queen) not in queens


def may_sleep_in(bed: int, view: View) -> set[Queen]:
    seen = view.seen[bed - 1]
    return {seen} if seen else set(view.rules.queens).difference(view.seen, *view.awake)


def may_win(move: Move, view: View) -> bool:
    """Whether the queen that it is after could reach a goal."""
    if move.action is Action.KNIGHT and move.queen:
        return wins_with(move.queen, view.own_queens, view)
    wakes = move.action in (Action.KING, Action.WAKE)
    return wakes and any(wins_with(q, view.own_queens, view) for q in may_sleep_in(move.bed, view))


def _waking(move: Move, view: View) -> Reason:
    if queen := view.seen[move.bed - 1]:
        if wins_with(queen, view.own_queens, view):
            return {"why": "wins", "queen": str(queen)}
        if RIVAL.get(queen) in view.own_queens:
            return {"why": "quarrel"}
        why = "rose" if queen is Queen.ROSE and len(view.full_beds) > 1 else "remember"
        if why == "remember" and view.rules.counts_queens:
            return {"why": "any_queen"}
        return {"why": why, "queen": str(queen), "bed": move.bed, "points": POINTS[queen]}
    unseen = may_sleep_in(move.bed, view)
    if winning := sum(wins_with(queen, view.own_queens, view) for queen in unseen):
        if winning == len(unseen):
            return {"why": "sure_win"}
        return {"why": "may_win", "count": winning, "total": len(unseen)}
    if not (
        welcome := sorted(queen for queen in unseen if RIVAL.get(queen) not in view.own_queens)
    ):
        return {"why": "quarrel"}
    if view.rules.counts_queens:
        return {"why": "any_queen"}
    return {"why": "best_asleep", "queen": str(max(welcome, key=POINTS.__getitem__))}


def _attack(move: Move, view: View) -> Reason:
    queen, owner, guard = move.queen, owner_of(view.awake, move.queen), guard_against(move)
    assert queen is not None
    assert owner is not None
    discarded = view.discard_pile.count(guard)
    elsewhere = sum(c.count(guard) for s, c in enumerate(view.shown) if s not in (owner, view.seat))
    if discarded == COPIES[guard]:
        return {"why": f"all_{guard}s_gone"}
    if discarded + elsewhere + view.hand.count(guard) == COPIES[guard]:
        return {"why": "unguarded", "seat": owner, "card": str(guard)}
    if move.action is Action.KNIGHT and wins_with(queen, view.own_queens, view):
        return {"why": "steal_wins", "queen": str(queen)}
    asleep = set(view.rules.queens).difference(*view.awake)
    if any(wins_with(sleeper, view.awake[owner], view) for sleeper in asleep):
        return {"why": "stop", "seat": owner}
    if (
        move.action is Action.POTION
        and Card.KING in view.hand
        and RIVAL.get(queen) not in view.own_queens
    ):
        return {"why": "sleep_then_wake", "queen": str(queen)}
    if view.rules.counts_queens:
        return {"why": "one_fewer", "seat": owner}
    return {"why": str(move.action), "seat": owner, "points": POINTS[queen]}


def _jester(view: View) -> Reason:
    seat = view.seat or 0
    lucky = [
        str(number)
        for number in range(1, 11)
        if view.rules.jester_lands_on(seat=seat, number=number, players=view.players) == seat
    ]
    return {"why": "jester", "numbers": ", ".join(lucky)}


def _discard(move: Move, view: View) -> Reason:
    card = move.cards[0]
    if len(move.cards) > 1:
        return {"why": "draw_many", "count": len(move.cards)}
    if not card.is_number:
        return {"why": "spare" if view.hand.count(card) > 1 else "make_room", "card": str(card)}
    for kept in (Card.KING, Card.KNIGHT, Card.POTION, Card.JESTER):
        if kept in view.hand:
            return {"why": "wait", "card": str(kept)}
    return {"why": "swap"}
