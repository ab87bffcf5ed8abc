"""Who sits at a table, by name and picture."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import chain, count, cycle, repeat
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.avatars import AVATARS, ROBOT
from accounts.names import marked_as_bot
from games.engine import Queen
from games.play.characters import CHARACTERS, troupe
from games.play.selectors.logs import FORMER_PLAYER
from games.play.selectors.tables import Occupant

SHORT_NAME = 8


class Player(NamedTuple):
    name: str  # for sentences
    avatar: str
    seat: Occupant
    bot_label: str = ""

    @property
    def number(self) -> int:
        return self.seat.number

    @property
    def colour(self) -> str:
        return f"colour-{self.number % 5 + 1}"

    @property
    def lines(self) -> tuple[str, ...]:
        """A name too long for a phone's seat, in two, so that two grandmas can be told apart."""
        first, _space, last = self.name.rpartition(" ")
        return (first, last) if first and len(self.name) > SHORT_NAME else ()

    @property
    def is_placed(self) -> bool:
        """Whether another player put them in this seat."""
        return bool(self.bot_label or self.seat.is_held)

    @property
    def can_be_reported(self) -> bool:
        return bool(self.seat.username) and not self.seat.is_here

    @property
    def label(self) -> str:
        """For wherever the name stands by itself: it says who is a bot."""
        return self.bot_label or self.name


class Hoard(NamedTuple):
    """A face with its queens, in a list of games."""

    avatar: str
    colour: str
    has_won: bool
    queens: tuple[Queen, ...]


def hoards(players: Sequence[Player], queens: Sequence[tuple[Queen, ...]]) -> list[Hoard]:
    held = zip(players, chain(queens, repeat(())), strict=False)
    return [Hoard(p.avatar, p.colour, p.seat.rank == 1, own) for p, own in held]


def cast(occupants: Sequence[Occupant]) -> list[Player]:
    """No two get the same name or label. Namesakes are numbered, and a bot's is marked."""
    troupes = {level: cycle(troupe(level)) for level in {o.bot for o in occupants if o.bot}}
    characters = {o: next(troupes[o.bot]) for o in occupants if o.bot}
    called = {o: o.name or o.username or _("Former player") for o in occupants if not o.bot}
    people = _distinct(called, taken=set())
    theirs = set(people.values())
    names = {o: str(character.name) for o, character in characters.items()}
    bots = _distinct(names, taken=theirs, shown_as=marked_as_bot)
    folded = {name.casefold() for name in theirs}
    return [
        Player(
            marked_as_bot(bots[o]) if bots[o].casefold() in folded else bots[o],
            characters[o].portrait,
            o,
            marked_as_bot(bots[o]),
        )
        if o.bot
        else Player(people[o], o.avatar, o, marked_as_bot(people[o]) if o.is_a_program else "")
        for o in occupants
    ]


def occupants_named(names: Sequence[str], bots: Container[int] | None) -> list[Occupant]:
    """For a record from elsewhere, whose names belong to no account here."""
    pictures = [key for key in AVATARS if key.startswith("king")]

    def occupant(seat: int, name: str) -> Occupant:
        if name in CHARACTERS and (bots is None or seat in bots):
            return Occupant(seat, bot=name)
        is_a_program = bots is not None and seat in bots
        picture = ROBOT if is_a_program else pictures[seat]
        return Occupant(
            seat, "" if name == FORMER_PLAYER else name, picture, is_a_program=is_a_program
        )

    return [occupant(seat, name) for seat, name in enumerate(names)]


def _distinct(
    names: Mapping[Occupant, str], *, taken: set[str], shown_as: Callable[[str], str] = str
) -> dict[Occupant, str]:
    counts = Counter(names.values())
    distinct = {o: n for o, n in names.items() if counts[n] == 1 and shown_as(n) not in taken}
    for occupant, name in names.items():
        if occupant not in distinct:
            numbered = (f"{name} {number}" for number in count(1))
            distinct[occupant] = next(
                n for n in numbered if n not in distinct.values() and shown_as(n) not in taken
            )
    return distinct
