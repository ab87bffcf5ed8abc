"""The line that the home page leads with."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.models import User
from games.play.presenters.words import listed
from games.play.selectors.lists import Inbox

from .people import cast
from .words import say

MOST_NAMES = 3


def headline(inbox: Inbox, user: User) -> str:
    if inbox.your_turn:
        names = _distinct(game.own.name for game in inbox.your_turn if game.own)
        if len(names) == 1 and names != [user.name]:
            return say(_("It is %(name)s’s turn."), name=names[0])
        return say(_("Your turn, %(names)s!"), names=_listed(names))
    if inbox.invitations:
        return say(_("You are invited, %(name)s!"), name=user.name)
    if inbox.their_turn:
        awaited = (cast(game.occupants)[game.summary.to_move or 0] for game in inbox.their_turn)
        return say(_("Waiting for %(name)s"), name=_listed(_distinct(p.name for p in awaited)))
    return say(_("Hello, %(name)s!"), name=user.name)


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _listed(names: list[str]) -> str:
    return listed(names[:MOST_NAMES]) + "…" * (len(names) > MOST_NAMES)
