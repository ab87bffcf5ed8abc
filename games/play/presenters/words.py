"""The names of things, and moves and errors in the reader's language."""

import math
from collections.abc import Iterable
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext
from django_stubs_ext import StrOrPromise

from accounts.avatars import AVATARS, MORE_QUEENS
from games.engine import POINTS, Action, Card, GameError, Move, Queen
from games.engine.cards import Power
from games.engine.legal import is_sum

from .particles import with_particles

# A card's name changes the words round it, so a sentence about `card` is whole for each one.
Sentence = StrOrPromise | dict[Card, StrOrPromise]

_QUEEN_NAMES = AVATARS | MORE_QUEENS
_QUEEN_POWERS = {
    Power.WAKES_A_FRIEND: gettext_lazy("Whoever wakes her wakes one more queen."),
    Power.QUARRELS: gettext_lazy("The Cat Queen and the Dog Queen cannot live together."),
    Power.PROTECTED: gettext_lazy("She has a shield: no Knight or Potion can touch her."),
}
_PAIRS = (
    # Translators: To a small child who holds two cards with that number.
    gettext_lazy("Two ones match!"),
    gettext_lazy("Two twos match!"),
    gettext_lazy("Two threes match!"),
    gettext_lazy("Two fours match!"),
    gettext_lazy("Two fives match!"),
    gettext_lazy("Two sixes match!"),
    gettext_lazy("Two sevens match!"),
    gettext_lazy("Two eights match!"),
    gettext_lazy("Two nines match!"),
    gettext_lazy("Two tens match!"),
)
_POWER_NAMES = {
    Card.KING: gettext_lazy("King"),
    Card.JESTER: gettext_lazy("Jester"),
    Card.KNIGHT: gettext_lazy("Knight"),
    Card.POTION: gettext_lazy("Potion"),
    Card.DRAGON: gettext_lazy("Dragon"),
    Card.WAND: gettext_lazy("Wand"),
}
_DISCARDS: Sentence = {
    Card.KING: gettext_lazy("Discard King"),
    Card.JESTER: gettext_lazy("Discard Jester"),
    Card.KNIGHT: gettext_lazy("Discard Knight"),
    Card.POTION: gettext_lazy("Discard Potion"),
    Card.DRAGON: gettext_lazy("Discard Dragon"),
    Card.WAND: gettext_lazy("Discard Wand"),
}


def name_of(thing: Card | Queen) -> str:
    return str(_QUEEN_NAMES[thing] if isinstance(thing, Queen) else _POWER_NAMES.get(thing, thing))


def say(template: Sentence, **values: Any) -> str:
    """Fill in a translated template, naming cards and queens and choosing Korean particles."""
    text = template[values["card"]] if isinstance(template, dict) else template
    return with_particles(str(text % {key: _in_words(value) for key, value in values.items()}))


def listed(names: Iterable[str]) -> str:
    # Translators: What stands between the names in a list, with any space that it needs.
    return pgettext("between names", ", ").join(names)


def in_points(points: float) -> str:
    said = ngettext("%(points)s point", "%(points)s points", math.ceil(points))
    return said % {"points": number_format(f"{points:g}")}


def explain(error: GameError) -> str:
    return say(_(error.template), **error.values)


def cards_in_words(cards: tuple[Card, ...]) -> str:
    *rest, last = map(name_of, cards)
    sign = " + " if is_sum(cards) else " × "
    return f"{sign.join(rest)} = {last}" if len(rest) > 1 else listed([*rest, last])


def for_a_child(cards: tuple[Card, ...]) -> str:
    """Why these numbers go together."""
    *rest, total = cards
    if len(rest) == 1:
        return str(_PAIRS[total - 1])
    if not is_sum(cards):
        return say(
            # Translators: As in: 2 × 3 makes 6!
            _("%(numbers)s makes %(total)s!"),
            numbers=" × ".join(map(str, rest)),
            total=total,
        )
    first = listed(map(str, rest[:-1]))
    # Translators: As in: 1, 2 and 3 make 6!
    return say(_("%(first)s and %(last)s make %(total)s!"), first=first, last=rest[-1], total=total)


def move_label(move: Move) -> str:
    template = {
        # Translators: A move in a list. The cards are numbers, as in 7, or 2 + 3 = 5.
        Action.DISCARD: gettext_lazy("Discard %(cards)s"),
        Action.KING: gettext_lazy("King: wake bed %(bed)s"),
        Action.JESTER: gettext_lazy("Play the Jester"),
        Action.KNIGHT: gettext_lazy("Knight: take the %(queen)s"),
        Action.POTION: gettext_lazy("Potion: send the %(queen)s to bed %(bed)s"),
        Action.WAKE: gettext_lazy("Wake bed %(bed)s"),
        Action.BLOCK: gettext_lazy("Block the attack"),
        # Translators: A button: do not defend the queen.
        Action.ALLOW: gettext_lazy("Let her go"),
    }[move.action]
    if move.cards and not move.cards[0].is_number:
        return say(_DISCARDS, card=move.cards[0])
    cards = cards_in_words(move.cards) if move.cards else ""
    return say(template, cards=cards, queen=move.queen, bed=move.bed)


def card_help(thing: Card | Queen) -> str:
    if isinstance(thing, Queen):
        worth = say(
            _("The %(queen)s is worth %(points)s points."), queen=thing, points=POINTS[thing]
        )
        return f"{worth} {_QUEEN_POWERS[thing.power]}" if thing.power else worth
    return {
        Card.KING: _("A King wakes one sleeping queen, and she is yours."),
        Card.JESTER: _(
            "A Jester turns up the top card. A power card: keep it and go again. "
            "A number: count round the table, and that player wakes a queen."
        ),
        Card.KNIGHT: _("A Knight takes another player’s queen, unless they have a Dragon."),
        Card.POTION: _("A Potion puts another player’s queen to sleep, unless they have a Wand."),
        Card.DRAGON: _("A Dragon stops a Knight. Keep it until you are attacked."),
        Card.WAND: _("A Wand stops a Potion. Keep it until you are attacked."),
    }.get(thing) or _("Swap numbers for new cards: one alone, a pair, or a sum like 2 + 3 = 5.")


def help_without_points(queen: Queen) -> str:
    said = say(_("This is the %(queen)s. Every queen counts the same here."), queen=queen)
    return f"{said} {_QUEEN_POWERS[queen.power]}" if queen.power else said


def _in_words(value: object) -> object:
    if isinstance(value, Card | Queen):
        return name_of(value)
    return explain(value) if isinstance(value, GameError) else value
