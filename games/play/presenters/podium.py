"""A place on a podium, for a game's result and for the boards."""

from typing import NamedTuple


class Step(NamedTuple):
    place: int | None
    name: str
    avatar: str
    colour: str
    score: str
    note: str = ""
    link: str = ""
    equals: tuple[tuple[str, str], ...] = ()  # names and faces of others on the same step
