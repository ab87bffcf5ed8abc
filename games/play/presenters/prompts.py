"""The one line that says what happens now."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.engine import Card, Phase, View
from games.engine.legal import can_block, guard_against

from .people import Player
from .words import say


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
        guard=view.attack and guard_against(view.attack),
        card=Card.POTION if view.attack and view.attack.bed else Card.KNIGHT,
    )


def _to_you(view: View) -> str:
    if view.phase is Phase.DEFEND:
        if can_block(view):
            return _("%(attacker)s’s %(card)s is after your %(queen)s. Use your %(guard)s?")
        return _("%(attacker)s’s %(card)s is after your %(queen)s, and you have no %(guard)s.")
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
