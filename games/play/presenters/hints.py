"""A hint in a child's words."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine import Move, Queen
from games.engine.cards import CARD_NAMED
from games.play.presenters.people import Player
from games.play.presenters.words import move_label, say

REASONS = {
    "wins": gettext_noop("We saw the %(queen)s go to sleep there, and she wins you the game!"),
    "remember": gettext_noop(
        "We saw the %(queen)s go to sleep in bed %(bed)s. She is worth %(points)s."
    ),
    "rose": gettext_noop(
        "We saw the Rose Queen go to sleep in bed %(bed)s, and she wakes a friend."
    ),
    "quarrel": gettext_noop("She will not stay with you, but the other queens stay asleep too."),
    "sure_win": gettext_noop("Any queen who could be in that bed wins you the game."),
    "may_win": gettext_noop("Of the %(total)s hidden queens, %(count)s would win you the game."),
    "best_asleep": gettext_noop("The %(queen)s is still asleep somewhere. You might find her!"),
    "all_dragons_gone": gettext_noop(
        "All three Dragons are in the discard pile, so your Knight is safe."
    ),
    "all_wands_gone": gettext_noop(
        "All three Wands are in the discard pile, so your Potion is safe."
    ),
    "unguarded": gettext_noop("You know where every %(card)s is, and %(name)s has none."),
    "steal_wins": gettext_noop("If you get the %(queen)s, you win!"),
    "stop": gettext_noop("%(name)s could win with one more queen. Slow them down!"),
    "sleep_then_wake": gettext_noop(
        "If the %(queen)s falls asleep, your King may wake her for you."
    ),
    "knight": gettext_noop("You could get %(points)s points, and %(name)s would lose them."),
    "potion": gettext_noop("%(name)s would lose %(points)s points."),
    "one_fewer": gettext_noop("%(name)s would have one queen fewer."),
    "any_queen": gettext_noop("Every queen counts the same here, so any of them helps."),
    "jester": gettext_noop(
        "A power card gives you another turn, and these numbers land on you: %(numbers)s."
    ),
    "keep": gettext_noop("That way the %(queen)s stays with you."),
    "save_guard": gettext_noop("Keep your guard card for a later attack."),
    "no_guard": gettext_noop("You have no card that stops this one."),
    "draw_many": gettext_noop("You draw %(count)s new cards: more chances to find a good one."),
    "spare": gettext_noop("You have another %(card)s, so you can swap this one."),
    "make_room": gettext_noop("Swapping the %(card)s makes room for a new card."),
    "wait": gettext_noop("Keep your %(card)s for a better moment, and swap a number."),
    "swap": gettext_noop("A new card may be better than this number."),
}


class Hint(NamedTuple):
    move: str
    label: str
    reason: str


def hint(stored: Mapping[str, Any], players: Sequence[Player]) -> Hint | None:
    if "move" not in stored:
        return None
    values = dict(stored["reason"])
    template = _(REASONS[values.pop("why")])
    values["name"] = players[values.get("seat", 0)].name
    values["card"] = CARD_NAMED.get(values.get("card", ""))
    values["queen"] = Queen(values["queen"]) if "queen" in values else None
    return Hint(stored["move"], move_label(Move.parse(stored["move"])), say(template, **values))
