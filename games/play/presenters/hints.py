"""A hint in a child's words."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy, ngettext_lazy

from games.engine import Card, Move, Queen
from games.engine.cards import CARD_NAMED
from games.play.presenters.people import Player
from games.play.presenters.words import Sentence, move_label, say

REASONS: dict[str, Sentence] = {
    "wins": gettext_lazy("We saw the %(queen)s go to sleep there, and she wins you the game!"),
    "remember": gettext_lazy(
        "We saw the %(queen)s go to sleep in bed %(bed)s. She is worth %(points)s."
    ),
    "rose": gettext_lazy(
        "We saw the Rose Queen go to sleep in bed %(bed)s, and she wakes a friend."
    ),
    "quarrel": gettext_lazy("She will not stay with you, but the other queens stay asleep too."),
    "sure_win": gettext_lazy("Any queen who could be in that bed wins you the game."),
    "may_win": ngettext_lazy(
        "Of the %(total)s hidden queens, %(count)s would win you the game.",
        "Of the %(total)s hidden queens, %(count)s would win you the game.",
        "count",
    ),
    "best_asleep": gettext_lazy("The %(queen)s is still asleep somewhere. You might find her!"),
    "all_dragons_gone": gettext_lazy(
        "All three Dragons are in the discard pile, so your Knight is safe."
    ),
    "all_wands_gone": gettext_lazy(
        "All three Wands are in the discard pile, so your Potion is safe."
    ),
    "unguarded": {
        Card.DRAGON: gettext_lazy("You know where every Dragon is, and %(name)s has none."),
        Card.WAND: gettext_lazy("You know where every Wand is, and %(name)s has none."),
    },
    "steal_wins": gettext_lazy("If you get the %(queen)s, you win!"),
    "stop": gettext_lazy("%(name)s could win with one more queen. Slow them down!"),
    "sleep_then_wake": gettext_lazy(
        "If the %(queen)s falls asleep, your King may wake her for you."
    ),
    "knight": gettext_lazy("You could get %(points)s points, and %(name)s would lose them."),
    "potion": gettext_lazy("%(name)s would lose %(points)s points."),
    "one_fewer": gettext_lazy("%(name)s would have one queen fewer."),
    "any_queen": gettext_lazy("Every queen counts the same here, so any of them helps."),
    "jester": gettext_lazy(
        "A power card gives you another turn, and these numbers land on you: %(numbers)s."
    ),
    "keep": gettext_lazy("That way the %(queen)s stays with you."),
    "save_guard": gettext_lazy("Keep your guard card for a later attack."),
    "no_guard": gettext_lazy("You have no card that stops this one."),
    "draw_many": gettext_lazy("You draw %(count)s new cards: more chances to find a good one."),
    "spare": {
        Card.KING: gettext_lazy("You have another King, so you can swap this one."),
        Card.JESTER: gettext_lazy("You have another Jester, so you can swap this one."),
        Card.KNIGHT: gettext_lazy("You have another Knight, so you can swap this one."),
        Card.POTION: gettext_lazy("You have another Potion, so you can swap this one."),
        Card.DRAGON: gettext_lazy("You have another Dragon, so you can swap this one."),
        Card.WAND: gettext_lazy("You have another Wand, so you can swap this one."),
    },
    "make_room": {
        Card.KING: gettext_lazy("Swapping the King makes room for a new card."),
        Card.JESTER: gettext_lazy("Swapping the Jester makes room for a new card."),
        Card.KNIGHT: gettext_lazy("Swapping the Knight makes room for a new card."),
        Card.POTION: gettext_lazy("Swapping the Potion makes room for a new card."),
        Card.DRAGON: gettext_lazy("Swapping the Dragon makes room for a new card."),
        Card.WAND: gettext_lazy("Swapping the Wand makes room for a new card."),
    },
    "wait": {
        Card.KING: gettext_lazy("Keep your King for a better moment, and swap a number."),
        Card.JESTER: gettext_lazy("Keep your Jester for a better moment, and swap a number."),
        Card.KNIGHT: gettext_lazy("Keep your Knight for a better moment, and swap a number."),
        Card.POTION: gettext_lazy("Keep your Potion for a better moment, and swap a number."),
    },
    "swap": gettext_lazy("A new card may be better than this number."),
}


class Hint(NamedTuple):
    move: str
    label: str
    reason: str


def hint(stored: Mapping[str, Any], players: Sequence[Player]) -> Hint | None:
    if "move" not in stored:
        return None
    values = dict(stored["reason"])
    template = REASONS[values.pop("why")]
    values["name"] = players[values.get("seat", 0)].name
    values["card"] = CARD_NAMED.get(values.get("card", ""))
    values["queen"] = Queen(values["queen"]) if "queen" in values else None
    return Hint(stored["move"], move_label(Move.parse(stored["move"])), say(template, **values))
