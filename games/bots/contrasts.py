"""What tells a better move from the one that was played, as a fact that the seat could have seen."""

from collections.abc import Iterator
from statistics import fmean

from games.engine import POINTS, Action, Card, Move, Queen, View
from games.engine.cards import COPIES, PROTECTED, RIVAL, WAKES_A_FRIEND, without
from games.engine.legal import guard_against, number_discards, numbers_in
from games.engine.state import owner_of

from .certainty import cannot_fail, unseen_guards, waking_wins
from .reasons import may_sleep_in, may_win, wins_with

Contrast = tuple[str, dict[str, object]]  # which sentence, and what fills it in
Found = Iterator[Contrast]
_WAKES = (Action.KING, Action.WAKE)


def contrast(view: View, played: Move, better: Move) -> Contrast | None:
    """The weightiest fact comes first. Nothing is said against a move that could not fail."""
    if cannot_fail(played, view):
        return None
    kinds = (_certain, _spoilt, _answers, _winning, _beds, _guards, _targets, _discards, _cards)
    return next((found for kind in kinds for found in kind(view, played, better)), None)


def _sleeper(move: Move, view: View) -> Queen | None:
    return view.seen[move.bed - 1] if move.action in _WAKES else None


def _quarrels(queen: Queen | None, view: View) -> bool:
    return queen is not None and RIVAL.get(queen) in view.own_queens


def _may_wake(move: Move, view: View) -> set[Queen]:
    sleepers = may_sleep_in(move.bed, view) if move.action in _WAKES else set()
    return {queen for queen in sleepers if not _quarrels(queen, view)}


def _owner(move: Move, view: View) -> int | None:
    return owner_of(view.awake, move.queen) if move.queen else None


def _may_be_blocked(move: Move, view: View) -> bool:
    return bool(move.queen and unseen_guards(guard_against(move), _owner(move, view), view))


def _meets_a_seen_guard(move: Move, view: View) -> bool:
    seat = _owner(move, view)
    return seat is not None and guard_against(move) in view.shown[seat]


def _is_unseen(card: Card, view: View) -> bool:
    return (view.hand + view.discard_pile).count(card) < COPIES[card]


def _is_near_a_win(seat: int, view: View) -> bool:
    asleep = set(view.rules.queens).difference(*view.awake)
    return any(wins_with(queen, view.awake[seat], view) for queen in asleep)


def _certain(view: View, played: Move, better: Move) -> Found:
    may_end_it_too = played.action is Action.JESTER and len(view.full_beds) == 1
    if cannot_fail(better, view) and not may_end_it_too:
        yield (
            ("sure_knight", {"queen": better.queen})
            if better.queen
            else ("sure_bed", {"bed": better.bed})
        )


def _spoilt(view: View, played: Move, better: Move) -> Found:
    if (queen := _sleeper(played, view)) and _quarrels(queen, view):
        yield "quarrel", {"bed": played.bed, "queen": queen, "rival": RIVAL[queen]}
    thrown, instead = (
        [card for card in move.cards if not card.is_number] for move in (played, better)
    )
    if thrown and not instead:
        yield "thrown_away", {"card": thrown[0]}
    spares = [card for card in thrown + instead if view.hand.count(card) > 1]
    if played.cards and instead and spares == instead:
        yield "spare", {"card": instead[0]}
    if _meets_a_seen_guard(played, view) and not _meets_a_seen_guard(better, view):
        yield "seen_guard", {"seat": _owner(played, view), "card": guard_against(played)}


def _answers(view: View, played: Move, better: Move) -> Found:
    if (attack := view.attack) and attack.queen:
        facts: dict[str, object] = {"card": guard_against(attack), "queen": attack.queen}
        if better.action is Action.BLOCK:
            yield "could_block", facts
        elif attack.bed or not wins_with(attack.queen, view.awake[view.turn], view):
            yield "could_save_guard", facts


def _winning(view: View, played: Move, better: Move) -> Found:
    def winners(move: Move) -> int:
        return sum(waking_wins(queen, move.bed, view) for queen in _may_wake(move, view))

    if _meets_a_seen_guard(better, view):
        return
    if not (may_win(played, view) or winners(played)):
        if better.queen and may_win(better, view):
            yield "knight_may_win", {"queen": better.queen}
        elif len(view.full_beds) > 2 and (count := winners(better)):
            total = len(may_sleep_in(better.bed, view))
            yield "bed_may_win", {"bed": better.bed, "count": count, "total": total}
    seat = _owner(better, view)
    if seat is not None and seat != _owner(played, view) and _is_near_a_win(seat, view):
        yield "near_a_win", {"seat": seat, "card": Card[better.action.name], "queen": better.queen}


def _beds(view: View, played: Move, better: Move) -> Found:
    theirs, best = _sleeper(played, view), _sleeper(better, view)
    only_points = not view.rules.counts_queens and theirs not in WAKES_A_FRIEND
    if best and not _quarrels(best, view):
        known: dict[str, object] = {"bed": better.bed, "queen": best}
        if best in WAKES_A_FRIEND and len(view.full_beds) > 1:
            yield "rose_was_seen", known
        elif theirs and only_points and POINTS[best] > POINTS[theirs]:
            yield "richer_bed", known | {"other_bed": played.bed, "other": theirs}
        elif played.action not in _WAKES:
            yield "seen_and_king", known
        elif len(may_sleep_in(played.bed, view)) > 1:
            yield "seen_or_guess", known | {"other_bed": played.bed}
    if theirs and better.action in _WAKES and not best:
        sleepers = may_sleep_in(better.bed, view)
        average = fmean(0 if _quarrels(queen, view) else POINTS[queen] for queen in sleepers)
        if only_points and round(average) > POINTS[theirs]:
            yield "poor_bed", {"bed": played.bed, "queen": theirs, "average": round(average)}
        if friends := WAKES_A_FRIEND & sleepers:
            yield "rose_may_be_there", {"bed": better.bed, "queen": min(friends)}


def _guards(view: View, played: Move, better: Move) -> Found:
    is_risky = _may_be_blocked(played, view)
    if better.queen and not _may_be_blocked(better, view) and (is_risky or not played.queen):
        yield "unguarded", {"seat": _owner(better, view), "card": guard_against(better)}
    if played.action is Action.KNIGHT and is_risky and _may_wake(better, view):
        yield "king_is_sure", {"seat": _owner(played, view)}


def _targets(view: View, played: Move, better: Move) -> Found:
    if not (played.queen and better.queen) or _meets_a_seen_guard(better, view):
        return
    if played.action is Action.POTION and better.action is Action.KNIGHT:
        yield "knight_gains", {"queen": better.queen}
    if not view.rules.counts_queens and POINTS[better.queen] > POINTS[played.queen]:
        yield "richer_queen", {"queen": better.queen, "other": played.queen}
    ahead, behind = _owner(better, view) or 0, _owner(played, view) or 0
    more, fewer = view.awake[ahead], view.awake[behind]
    if view.rules.score(more) > view.rules.score(fewer) and len(more) >= len(fewer):
        yield "was_ahead", {"seat": ahead, "other_seat": behind}
    if played.action is Action.POTION and played.queen in WAKES_A_FRIEND - {better.queen}:
        yield "rose_to_bed", {"queen": played.queen}


def _discards(view: View, played: Move, better: Move) -> Found:
    def longest_left(move: Move) -> tuple[Card, ...]:
        left = numbers_in(without(view.hand, move.cards))
        return number_discards(left, view.rules.has_products)[0].cards if left else ()

    if played.cards and len(better.cards) > len(played.cards):
        yield "swaps_more", {"cards": better.cards, "count": len(better.cards)}
    kept = longest_left(better)
    if len(played.cards) == len(better.cards) == 1 and len(kept) > max(
        1, len(longest_left(played))
    ):
        yield "keeps_a_sum", {"cards": kept}


def _cards(view: View, played: Move, better: Move) -> Found:
    """The two moves play different cards."""
    if better.action is played.action:
        return
    if played.action is Action.JESTER:
        yield from _gamble(view)
    if played.action in (Action.DISCARD, Action.POTION) and _may_wake(better, view):
        yield "king_wakes", {}
    if better.queen and not _meets_a_seen_guard(better, view):
        yield from _attack(view, played, better)
    if better.action is Action.JESTER and played.cards:
        yield "jester_chance", {}
    if played.action is Action.KING and Card.KING not in better.cards:
        yield from _king_can_wait(view, played, better)
    if played.action is Action.POTION:
        yield "bed_is_known", {"queen": played.queen, "bed": played.bed}
    if _may_be_blocked(played, view) and not _may_be_blocked(better, view):
        yield "may_be_guarded", {"seat": _owner(played, view), "card": guard_against(played)}


def _gamble(view: View) -> Found:
    own = view.seat or 0
    lands = {
        n: view.rules.jester_lands_on(seat=own, number=n, players=view.players)
        for n in range(1, 11)
    }
    others = {n: seat for n, seat in lands.items() if seat != own}
    for number, seat in others.items():
        if _is_unseen(Card(number), view) and _is_near_a_win(seat, view):
            yield "jester_may_lose", {"seat": seat}
    yield "jester_gamble", {"count": len(others)}


def _attack(view: View, played: Move, better: Move) -> Found:
    target: dict[str, object] = {"queen": better.queen, "seat": _owner(better, view)}
    if better.action is Action.KNIGHT:
        yield "knight_takes", target
    elif Card.KING in view.hand and not _quarrels(better.queen, view):
        yield "sleep_then_wake", target
    elif not played.queen:
        yield "potion_takes", target


def _king_can_wait(view: View, played: Move, better: Move) -> Found:
    if len(better.cards) > 2:
        yield "sum_first", {"cards": better.cards, "count": len(better.cards)}
    if _may_wake(played, view) - PROTECTED:
        about = [attack for attack in (Card.KNIGHT, Card.POTION) if _is_unseen(attack, view)]
        for attack in about:
            if (guard := Card.DRAGON if attack is Card.KNIGHT else Card.WAND) not in view.hand:
                yield "no_guard_yet", {"card": guard, "attack": attack}
        if about:
            yield "king_is_safe", {}
