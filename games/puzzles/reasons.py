"""What a puzzle asks, and why a try is right or wrong. Each is true of all that is hidden."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.reasons import reason_for, wins_with
from games.engine import Action, Card, Move, Phase, Queen, View
from games.engine.cards import RIVAL, points
from games.engine.legal import guard_against
from games.engine.state import owner_of
from games.presenters import coach
from games.presenters.people import Player
from games.presenters.prompts import prompt
from games.presenters.words import cards_in_words, say

from .answers import spoilers, unseen_guards
from .finding import Puzzle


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


def hint(move: Move, view: View, players: Sequence[Player]) -> coach.Hint | None:
    return coach.hint({"move": str(move), "reason": reason_for(move, view)}, players)


def why_right(puzzle: Puzzle, move: Move, view: View) -> str:
    if puzzle.kind == "discard":
        return _("%(sum)s puts down %(count)s cards.") % {
            "sum": cards_in_words(move.cards),
            "count": len(move.cards),
        }
    if puzzle.kind == "best":
        others = [n for m, n in puzzle.chances.items() if Move.parse(m) not in puzzle.answers]
        return _("It wins about %(chance)s games in 100, and the next best %(other)s.") % {
            "chance": puzzle.chances[str(move)],
            "other": max(others),
        }
    if move.action is Action.KNIGHT:
        return _("No Dragon could stop your Knight.")
    if queen := view.seen[move.bed - 1]:
        return say(_("The %(queen)s was all that you needed."), queen=queen)
    return _("Any queen who could be in that bed wins you the game.")


def why_wrong(puzzle: Puzzle, move: Move, view: View, players: Sequence[Player]) -> str:
    if puzzle.kind == "win":
        return _why_no_win(move, view, players) + " " + _("Try again!")
    if puzzle.kind == "best":
        odds = _("That wins about %(chance)s games in 100. Another move wins %(best)s.") % {
            "chance": puzzle.chances[str(move)],
            "best": max(puzzle.chances.values()),
        }
        return f"{_drawback(move, view, players)} {odds}".strip()
    count = len(move.cards) or 1
    return ngettext(
        "That puts down only %(count)s card. You can put down more!",
        "That puts down only %(count)s cards. You can put down more!",
        count,
    ) % {"count": count}


def _why_no_win(move: Move, view: View, players: Sequence[Player]) -> str:
    if move.action is Action.DISCARD:
        return _("Swapping cards wins you no queen.")
    if move.action is Action.JESTER:
        return _("Nobody knows what a Jester will turn up.")
    if move.action is Action.POTION:
        return _("A Potion wins you no queen.")
    if move.queen:
        if wins_with(move.queen, _own(view), view):
            return _guarded(move, view, players)
        return _not_enough(move.queen, view)
    queen = next(queen for queen in spoilers(move, view) if queen is not Queen.ROSE)
    if view.seen[move.bed - 1]:
        return _not_enough(queen, view)
    said = say(_("The %(queen)s may be in that bed, and would not win it for you."), queen=queen)
    return f"{said} {_not_enough(queen, view)}" if RIVAL.get(queen) in _own(view) else said


def _not_enough(queen: Queen, view: View) -> str:
    if RIVAL.get(queen) in _own(view):
        return _("The Cat Queen and the Dog Queen cannot live together.")
    return say(
        _("With the %(queen)s you have only %(points)s of %(goal)s points."),
        queen=queen,
        points=points((*_own(view), queen)),
        goal=view.rules.goal(view.players).points,
    )


def _drawback(move: Move, view: View, players: Sequence[Player]) -> str:
    if move.action is Action.DISCARD and not move.cards[0].is_number:
        return say(_("That throws your %(card)s away."), card=move.cards[0])
    if move.action is Action.DISCARD:
        return _("That only swaps cards.")
    if move.queen:
        return _guarded(move, view, players)
    sleeper = view.seen[move.bed - 1] if move.bed else None
    if sleeper and RIVAL.get(sleeper) in _own(view):
        return _("Cats and dogs quarrel.")
    return _("A Jester is a gamble.") if move.action is Action.JESTER else ""


def _guarded(attack: Move, view: View, players: Sequence[Player]) -> str:
    guard, defender = guard_against(attack), owner_of(view.awake, attack.queen) or 0
    if guard in view.shown[defender]:
        template = _("We saw %(name)s get a %(card)s.")
    elif unseen_guards(guard, defender, view):
        template = _("%(name)s may hold a %(card)s.")
    else:
        return ""
    return say(template, name=players[defender].name, card=guard)


def known_guards(view: View, players: Sequence[Player]) -> list[str]:
    """What a player who had watched the whole game would know. The last line is always in sight."""
    seen = [
        say(_("We saw %(name)s get a %(card)s."), name=players[seat].name, card=card)
        for seat, cards in enumerate(view.shown)
        for card in cards
        if seat != view.seat and card in (Card.DRAGON, Card.WAND)
    ]
    gone = _("Discarded: %(dragons)s of 3 Dragons, %(wands)s of 3 Wands") % {
        "dragons": view.discard_pile.count(Card.DRAGON),
        "wands": view.discard_pile.count(Card.WAND),
    }
    return [*seen, gone]


def _own(view: View) -> tuple[Queen, ...]:
    return view.awake[view.seat or 0]
