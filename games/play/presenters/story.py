"""The moves so far, and the one line that says what happens now, as sentences."""

from collections.abc import Container, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django.utils.safestring import mark_safe
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from games.engine import POINTS, Action, Card, Event, Phase, Rules, View
from games.engine.legal import can_block
from games.play.selectors.tables import Logged

from .people import Player
from .words import Sentence, cards_in_words, say

_TURNED_UP: Sentence = {
    Card.KING: gettext_lazy("%(name)s’s Jester turned up a King: another turn!"),
    Card.JESTER: gettext_lazy("%(name)s’s Jester turned up a Jester: another turn!"),
    Card.KNIGHT: gettext_lazy("%(name)s’s Jester turned up a Knight: another turn!"),
    Card.POTION: gettext_lazy("%(name)s’s Jester turned up a Potion: another turn!"),
    Card.DRAGON: gettext_lazy("%(name)s’s Jester turned up a Dragon: another turn!"),
    Card.WAND: gettext_lazy("%(name)s’s Jester turned up a Wand: another turn!"),
}
_DISCARDED: Sentence = {
    Card.KING: gettext_lazy("%(name)s discarded a King."),
    Card.JESTER: gettext_lazy("%(name)s discarded a Jester."),
    Card.KNIGHT: gettext_lazy("%(name)s discarded a Knight."),
    Card.POTION: gettext_lazy("%(name)s discarded a Potion."),
    Card.DRAGON: gettext_lazy("%(name)s discarded a Dragon."),
    Card.WAND: gettext_lazy("%(name)s discarded a Wand."),
}
_MAY_BLOCK: Sentence = {
    Card.KNIGHT: gettext_lazy("%(attacker)s’s Knight is after your %(queen)s. Use your Dragon?"),
    Card.POTION: gettext_lazy("%(attacker)s’s Potion is after your %(queen)s. Use your Wand?"),
}
_CANNOT_BLOCK: Sentence = {
    Card.KNIGHT: gettext_lazy(
        "%(attacker)s’s Knight is after your %(queen)s, and you have no Dragon."
    ),
    Card.POTION: gettext_lazy(
        "%(attacker)s’s Potion is after your %(queen)s, and you have no Wand."
    ),
}


class Line(NamedTuple):
    ply: float  # a leaving falls between two moves
    text: str
    event: Event | None = None

    @property
    def key(self) -> str:
        return f"{self.ply:g}"

    @property
    def attributes(self) -> str:
        """All that a page's script knows of the move. Built here, since every move needs it anew."""
        facts: dict[str, object] = {"data-key": self.key}
        if e := self.event:
            facts |= {"value": int(self.ply) + 1, "data-did": e.move, "data-by": e.seat}
            facts |= {"data-other": e.other, "data-whom": e.queen, "data-shown": e.card}
            facts |= {"data-at": e.bed or None, "data-quarrel": "" if e.quarrel else None}
        known = (
            f'{name}="{escape(str(fact))}"' for name, fact in facts.items() if fact is not None
        )
        return mark_safe(" ".join(known))


def story(
    moves: Sequence[Logged], players: Sequence[Player], rules: Rules, *, until: int | None = None
) -> list[Line]:
    """`until` leaves out those who left after that many moves."""
    names, language = tuple(player.name for player in players), get_language()
    lines = [_line(m, names, language, after_leaving(m, players), rules) for m in moves]
    first = moves[0].ply if moves else 0
    for player in players:
        left = player.seat.left_ply
        if left is not None and left >= first and (until is None or left <= until):
            lines.append(Line(left - 0.5 + player.number / 10, leaving(player, players)))
            lines.sort(key=lambda line: line.ply)
    return lines


def as_logged(events: Sequence[Event], missed: Container[int]) -> list[Logged]:
    """`missed` holds the plies of the moves that the clock made."""
    return [Logged(ply, event, "timeout" * (ply in missed)) for ply, event in enumerate(events)]


def after_leaving(logged: Logged, players: Sequence[Player]) -> bool:
    left = players[logged.event.seat].seat.left_ply
    return left is not None and logged.ply >= left


def played_for_them(logged: Logged, players: Sequence[Player]) -> bool:
    """Whether the clock or a bot made this move in a person's name."""
    return logged.source == "timeout" or after_leaving(logged, players)


def told(logged: Logged, players: Sequence[Player], rules: Rules) -> str:
    names = tuple(player.name for player in players)
    return _line(logged, names, get_language(), after_leaving(logged, players), rules).text


def leaving(player: Player, players: Sequence[Player]) -> str:
    if all(other.seat.bot for other in players if other is not player):
        return why_gone(player)
    if player.seat.timed_out:
        return say(_("%(name)s ran out of time, and a bot took the seat."), name=player.name)
    if player.seat.was_called_away:
        return say(_("%(name)s had to go, and a bot took the seat."), name=player.name)
    return say(_("%(name)s resigned, and a bot took the seat."), name=player.name)


def why_gone(player: Player) -> str:
    if player.seat.timed_out:
        return say(_("%(name)s ran out of time."), name=player.name)
    template = _("%(name)s had to go.") if player.seat.was_called_away else _("%(name)s resigned.")
    return say(template, name=player.name)


@lru_cache(maxsize=16384)
def _line(
    logged: Logged, names: tuple[str, ...], language: str, by_a_bot: bool, rules: Rules
) -> Line:
    text = sentence(logged.event, names, rules)
    if logged.source == "timeout":
        text += " " + _("(Time ran out, so this was played for them.)")
    elif by_a_bot:
        text += " " + _("(A bot played this for them.)")
    return Line(logged.ply, text, logged.event)


def sentence(event: Event, names: Sequence[str], rules: Rules) -> str:
    return say(
        _template(event, rules),
        name=names[event.seat],
        other="" if event.other is None else names[event.other],
        queen=event.queen,
        points=POINTS[event.queen] if event.queen else 0,
        card=event.move.cards[0] if event.move.cards else event.card,
        cards=cards_in_words(event.move.cards) if event.move.cards else "",
        bed=event.bed,
    )


def _template(event: Event, rules: Rules) -> Sentence:
    match event.move.action:
        case Action.KING | Action.WAKE if event.quarrel:
            return _(
                "%(name)s found the %(queen)s in bed %(bed)s, but cats and dogs quarrel: she went back to sleep."
            )
        case Action.KING if rules.counts_queens:
            return _("%(name)s played a King and woke the %(queen)s.")
        case Action.WAKE if rules.counts_queens:
            return _("%(name)s woke the %(queen)s.")
        case Action.KING:
            return _("%(name)s played a King and woke the %(queen)s (%(points)s).")
        case Action.WAKE:
            # Translators: Her points are in the brackets.
            return _("%(name)s woke the %(queen)s (%(points)s).")
        case Action.JESTER if event.other is None:
            return _TURNED_UP
        case Action.JESTER:
            # Translators: The card is a number, and other is a player.
            return _("%(name)s’s Jester turned up %(card)s, and the count landed on %(other)s.")
        case Action.KNIGHT:
            return _("%(name)s sent a Knight for %(other)s’s %(queen)s.")
        case Action.POTION:
            return _("%(name)s gave a Potion to %(other)s’s %(queen)s.")
        case Action.BLOCK if event.card is Card.DRAGON:
            return _("%(name)s’s Dragon chased the Knight away.")
        case Action.BLOCK:
            return _("%(name)s’s Wand broke the spell.")
        case Action.ALLOW if event.bed:
            return _("The %(queen)s fell asleep in bed %(bed)s.")
        case Action.ALLOW:
            # Translators: Both other and name are players.
            return _("%(other)s took the %(queen)s from %(name)s.")
    if event.move.cards[0].is_number:
        # Translators: The cards are numbers, as in 7, or 2 + 3 = 5.
        return _("%(name)s discarded %(cards)s.")
    return _DISCARDED


def prompt(view: View, players: Sequence[Player], *, addressed: bool) -> str:
    """With `addressed`, the view's seat is spoken to as "you"."""
    if view.to_move is None:
        return _("The game is over.")
    own = addressed and view.to_move == view.seat
    return say(
        _to_you(view) if own else _about_another(view),
        name=players[view.to_move].name,
        attacker=players[view.turn].name,
        queen=view.attack and view.attack.queen,
        card=Card.POTION if view.attack and view.attack.bed else Card.KNIGHT,
    )


def _to_you(view: View) -> Sentence:
    if view.phase is Phase.DEFEND:
        if can_block(view):
            return _MAY_BLOCK
        return _CANNOT_BLOCK
    if view.phase is Phase.WAKE:
        if view.turned_up:
            return _("The Jester chose you! Pick a bed to wake a queen.")
        return _("The Rose Queen wakes a friend! Pick another bed.")
    return _("Go again! Pick a card.") if view.turned_up else _("Your turn! Pick a card.")


def _about_another(view: View) -> str:
    if view.phase is Phase.DEFEND:
        return _("%(name)s must decide whether to defend the %(queen)s.")
    if view.phase is Phase.WAKE:
        return _("%(name)s is picking a queen to wake.")
    return _("%(name)s is choosing a card.")
