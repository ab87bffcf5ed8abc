"""The seats of a waiting room, in their places round the quilt."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.models import User

from .people import Player
from .table import SPOTS


class Chair(NamedTuple):
    spot: str
    colour: str
    player: Player | None = None
    guest: User | None = None  # invited, and not yet here


def chairs(size: int, players: Sequence[Player], invited: Sequence[User]) -> list[Chair]:
    places = [Chair(spot, f"colour-{n}") for n, spot in enumerate(SPOTS[size], 1)]
    seated = [chair._replace(player=p) for chair, p in zip(places, players, strict=False)]
    held = [c._replace(guest=g) for c, g in zip(places[len(seated) :], invited, strict=False)]
    return seated + held + places[len(seated) + len(held) :]
