"""The seats of a room, in their places round the quilt, and its link as a chat app shows it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.conf import settings
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User

from .people import Player
from .table import SPOTS
from .words import say


class Chair(NamedTuple):
    spot: str
    colour: str
    player: Player | None = None
    invitee: User | None = None  # invited, and not yet here
    name: str = ""  # the invitee's
    is_spare: bool = False  # not part of the table until the host gives it to someone


class Preview(NamedTuple):
    title: str
    line: str
    site: str
    picture: str


def chairs(
    size: int,
    players: Sequence[Player],
    invited: Sequence[User],
    names: Mapping[int, str],
    with_spares: int,
) -> list[Chair]:
    """`with_spares` is how many places to show, if more than the table has."""
    places = [
        Chair(spot, f"colour-{n}", is_spare=n > size)
        for n, spot in enumerate(SPOTS[max(size, with_spares)], 1)
    ]
    seated = [chair._replace(player=p) for chair, p in zip(places, players, strict=False)]
    held = [
        chair._replace(invitee=invitee, name=names[invitee.pk])
        for chair, invitee in zip(places[len(seated) :], invited, strict=False)
    ]
    return seated + held + places[len(seated) + len(held) :]


def invitation(host: User | None, name: str) -> Preview | None:
    """In the host's language, since a chat app's robot does not speak the friend's."""
    if host is None:
        return None
    with translation.override(host.mail_language):
        return Preview(
            say(_("%(sender)s invites you to a game"), sender=name),
            _("Sleeping Queens: tap to take your seat. You need no account."),
            _("Sleeping Queens"),
            settings.BASE_URL + static("games/invitation.jpg"),
        )
