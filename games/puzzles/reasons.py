"""What a puzzle asks, and why a try is right or wrong. Each is true of all that is hidden."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.bots.certainty import cannot_fail, spoilers, unseen_guards
from games.bots.reasons import reason_for, wins_with
from games.engine import Action, Card, Move, Phase, Queen, View
from games.engine.cards import RIVAL, points
from games.engine.legal import guard_against
from games.engine.state import owner_of
from games.play.presenters import hints
from games.play.presenters.people import Player
from games.play.presenters.story import prompt
from games.play.presenters.words import Sentence, cards_in_words, say

from .finding import Puzzle

_THROWS_AWAY: Sentence = {
    Card.KING: gettext_lazy("That throws your King away."),
    Card.JESTER: gettext_lazy("That throws your Jester away."),
    Card.KNIGHT: gettext_lazy("That throws your Knight away."),
    Card.POTION: gettext_lazy("That throws your Potion away."),
    Card.DRAGON: gettext_lazy("That throws your Dragon away."),
    Card.WAND: gettext_lazy("That throws your Wand away."),
}
_MAY_HOLD: Sentence = {
    Card.DRAGON: gettext_lazy("%(name)s may hold a Dragon."),
    Card.WAND: gettext_lazy("%(name)s may hold a Wand."),
}
_WAS_SEEN: Sentence = {
    Card.DRAGON: gettext_lazy("We saw %(name)s get a Dragon."),
    Card.WAND: gettext_lazy("We saw %(name)s get a Wand."),
}


def goal(puzzle: Puzzle, view: View, players: Sequence[Player]) -> str:
    if puzzle.kind == "discard":
        if view.rules.has_products:
            return _("Put down as many cards as you can. You may multiply too.")
        return _("Put down as many cards as you can, in one sum.")
    is_a_win = puzzle.kind == "win"
    if view.phase is Phase.WAKE:
        asked = _("Which bed wins for certain?") if is_a_win else _("Which bed is best?")
        return _("You may wake a queen.") + " " + asked
    if view.phase is Phase.DEFEND:
        return prompt(view, players, addressed=True)
    return _("Win now! Find a move that cannot fail.") if is_a_win else _("Find the best move.")


def hint(move: Move, view: View, players: Sequence[Player]) -> hints.Hint | None:
    return hints.hint({"move": str(move), "reason": reason_for(move, view)}, players)


def why_right(puzzle: Puzzle, move: Move, view: View) -> str:
    if puzzle.kind == "discard":
        return _("%(sum)s puts down %(count)s cards.") % {
            "sum": cards_in_words(move.cards),
            "count": len(move.cards),
        }
    if not cannot_fail(move, view):
        return _odds_of_a_right_move(puzzle, move)
    if len(view.full_beds) == 1 and spoilers(move, view):
        return _("That wakes the last queen, and you are ahead.")
    if spoilers(move, view):
        return _("You win for certain, since the Rose Queen wakes a friend.")
    if move.action is Action.KNIGHT:
        return _("No Dragon could stop your Knight.")
    if queen := view.seen[move.bed - 1]:
        return say(_("The %(queen)s was all that you needed."), queen=queen)
    return _("Any queen who could be in that bed wins you the game.")


def why_wrong(puzzle: Puzzle, move: Move, view: View, players: Sequence[Player]) -> str:
    if puzzle.kind == "win":
        return _why_no_win(move, view, players) + " " + _("Try again!")
    if puzzle.kind == "best":
        drawback = _drawback(move, puzzle.answers, view, players)
        return f"{drawback} {_odds_of_a_wrong_move(puzzle, move, view)}".strip()
    count = len(move.cards) or 1
    return ngettext(
        "That puts down only %(count)s card. You can put down more!",
        "That puts down only %(count)s cards. You can put down more!",
        count,
    ) % {"count": count}


def _odds_of_a_right_move(puzzle: Puzzle, move: Move) -> str:
    if len(puzzle.answers) == 1:
        # Translators: “It” is a move, and other is a number of games.
        template = _("It wins about %(chance)s games in 100, and the next best %(other)s.")
    else:
        template = _(
            "It wins about %(chance)s games in 100. It is one of %(count)s right moves, "
            "and the best of the rest wins %(other)s."
        )
    wrong = [other for other in map(Move.parse, puzzle.chances) if other not in puzzle.answers]
    values = {"chance": _wins(puzzle, [move]), "other": _wins(puzzle, wrong)}
    return template % (values | {"count": len(puzzle.answers)})


def _odds_of_a_wrong_move(puzzle: Puzzle, move: Move, view: View) -> str:
    if any(cannot_fail(right, view) for right in puzzle.answers):
        return _("Another move wins the game for certain.")
    return _("That wins about %(chance)s games in 100. Another move wins %(best)s.") % {
        "chance": _wins(puzzle, [move]),
        "best": _wins(puzzle, puzzle.answers),
    }


def _wins(puzzle: Puzzle, moves: Sequence[Move]) -> int:
    """Of the best of them. It may fail, so it is never rounded up to every game."""
    return min(99, max(puzzle.chances[str(move)] for move in moves))


def _why_no_win(move: Move, view: View, players: Sequence[Player]) -> str:
    if move.action is Action.DISCARD:
        return _("Swapping cards wins you no queen.")
    if move.action is Action.JESTER:
        return _("Nobody knows what a Jester will turn up.")
    if move.action is Action.POTION:
        return _("A Potion wins you no queen.")
    if move.queen:
        if wins_with(move.queen, view.own_queens, view):
            return _guarded(move, view, players)
        return _not_enough(move.queen, view)
    queen = next(queen for queen in spoilers(move, view) if queen is not Queen.ROSE)
    if view.seen[move.bed - 1]:
        return _not_enough(queen, view)
    said = say(_("The %(queen)s may be in that bed, and would not win it for you."), queen=queen)
    return f"{said} {_not_enough(queen, view)}" if RIVAL.get(queen) in view.own_queens else said


def _not_enough(queen: Queen, view: View) -> str:
    if RIVAL.get(queen) in view.own_queens:
        return _("The Cat Queen and the Dog Queen cannot live together.")
    return say(
        _("With the %(queen)s you have only %(points)s of %(goal)s points."),
        queen=queen,
        points=points((*view.own_queens, queen)),
        goal=view.rules.goal(view.players).points,
    )


def _drawback(move: Move, right: Sequence[Move], view: View, players: Sequence[Player]) -> str:
    """Only what is true of no right move, since anything else is not why this one is wrong."""
    if move.action is Action.DISCARD and not move.cards[0].is_number:
        return say(_THROWS_AWAY, card=move.cards[0])
    if move.action is Action.DISCARD:
        return _("That only swaps cards.") * all(not other.cards for other in right)
    if move.queen:
        is_safer = all(_risk(other, view) < _risk(move, view) for other in right if other.queen)
        return _guarded(move, view, players) * is_safer
    if _quarrels(move, view):
        return _("Cats and dogs quarrel.") * all(not _quarrels(other, view) for other in right)
    return _("A Jester is a gamble.") * (move.action is Action.JESTER)


def _quarrels(move: Move, view: View) -> bool:
    sleeper = view.seen[move.bed - 1] if move.bed and not move.queen else None
    return sleeper is not None and RIVAL.get(sleeper) in view.own_queens


def _risk(attack: Move, view: View) -> int:
    """2 if the defender was seen to get the guard, 1 if they may hold it, and 0 if they cannot."""
    guard, defender = guard_against(attack), owner_of(view.awake, attack.queen) or 0
    return 2 if guard in view.shown[defender] else min(1, unseen_guards(guard, defender, view))


def _guarded(attack: Move, view: View, players: Sequence[Player]) -> str:
    guard, defender = guard_against(attack), owner_of(view.awake, attack.queen) or 0
    templates = ("", _MAY_HOLD, _WAS_SEEN)
    return say(templates[_risk(attack, view)], name=players[defender].name, card=guard)


def known_guards(view: View, players: Sequence[Player]) -> list[str]:
    """What a player who had watched the whole game would know. The last line is always in sight."""
    seen = [
        say(_WAS_SEEN, name=players[seat].name, card=card)
        for seat, cards in enumerate(view.shown)
        for card in cards
        if seat != view.seat and card in (Card.DRAGON, Card.WAND)
    ]
    gone = _("Discarded: %(dragons)s of 3 Dragons, %(wands)s of 3 Wands") % {
        "dragons": view.discard_pile.count(Card.DRAGON),
        "wands": view.discard_pile.count(Card.WAND),
    }
    return [*seen, gone]
