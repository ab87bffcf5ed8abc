"""One line for each thing that a player may be told, in a nudge or in the inbox."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.models import Game, Kind
from games.selectors.acquaintance import name_in_news

from .words import say

# The most urgent first.
HEADLINES = {
    Kind.DEADLINE: gettext_lazy("Time is running out in your game with %(others)s"),
    Kind.RESUMED: gettext_lazy("Your vacation is over, and it is your turn against %(others)s"),
    Kind.RELINKED: gettext_lazy("%(sender)s made a link to your seat, in case you lost this game"),
    Kind.POKE: gettext_lazy("%(sender)s is waiting for your move"),
    Kind.TURN: gettext_lazy("Your turn against %(others)s"),
    Kind.OVER: gettext_lazy("Your game with %(others)s is over"),
    Kind.OUT: gettext_lazy("You ran out of time in your game with %(others)s"),
    Kind.AWAITED: gettext_lazy("Your live game with %(others)s is ready to start"),
    Kind.INVITED: gettext_lazy("%(sender)s invites you to a game"),
    Kind.STARTED: gettext_lazy("Your game with %(others)s has started"),
    Kind.CLOSED: gettext_lazy("%(sender)s’s table closed before its game began"),
    Kind.REMOVED: gettext_lazy("You no longer have a seat at %(sender)s’s table"),
    Kind.DECLINED: gettext_lazy("%(sender)s is not coming to your table"),
}


def headline(
    kind: str,
    *,
    sender: User | None,
    others: str = "",
    reader: User | None = None,
    game: Game | None = None,
) -> str:
    if kind == Kind.CLOSED and reader and sender == reader:
        return _("Your table closed, because it waited too long for players")
    is_known = sender and not sender.is_deleted
    name = name_in_news(sender, reader, game) if sender and is_known else _("Former player")
    return say(str(HEADLINES[Kind(kind)]), others=others, sender=name)
