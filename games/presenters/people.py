"""Who sits at a table, by name and picture."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.avatars import AVATARS
from games.characters import CHARACTERS as CHARACTERS
from games.characters import Character as Character
from games.selectors.logs import FORMER_PLAYER
from games.selectors.tables import Occupant


class Player(NamedTuple):
    name: str
    avatar: str
    seat: Occupant

    @property
    def number(self) -> int:
        return self.seat.number


def cast(occupants: Sequence[Occupant]) -> list[Player]:
    """Bots of one level, and former players, are told apart by a number."""
    names = [_name(occupant) for occupant in occupants]
    so_far: Counter[str] = Counter()
    players = []
    for name, occupant in zip(names, occupants, strict=True):
        so_far[name] += 1
        distinct = f"{name} {so_far[name]}" if names.count(name) > 1 else name
        avatar = _character(occupant).portrait if occupant.bot else occupant.avatar
        players.append(Player(distinct, avatar, occupant))
    return players


def occupants_named(names: Sequence[str]) -> list[Occupant]:
    """For a record from elsewhere, whose names belong to no account here."""
    pictures = [key for key in AVATARS if key.startswith("king")]
    return [
        Occupant(seat, bot=name)
        if name in CHARACTERS
        else Occupant(seat, "" if name == FORMER_PLAYER else name, pictures[seat])
        for seat, name in enumerate(names)
    ]


def _character(occupant: Occupant) -> Character:
    """A damaged seat must not take a whole list of games down."""
    return CHARACTERS.get(occupant.bot, CHARACTERS["baseline"])


def _name(occupant: Occupant) -> str:
    if occupant.bot:
        return str(_character(occupant).name)
    return occupant.username or _("Former player")
