"""A record: everything that determines a game, with no random generator."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple, TypeVar

from .cards import DECK, Cards, Queens, spell
from .errors import BadRecord, GameError, gettext_noop
from .events import Event, describe
from .moves import Move
from .notes import Notes
from .play import play
from .rules import FIRST_OPTIONS, Rules
from .state import State, deal

FORMAT = "sleeping-queens/1"
FORMATS = {1: FORMAT, 2: "sleeping-queens/2"}
T = TypeVar("T")


class Step(NamedTuple):
    before: State
    event: Event
    after: State


@dataclass
class Record:
    rules: Rules
    players: tuple[str, ...]
    queens: Queens
    deck: Cards
    moves: list[Move] = field(default_factory=list)
    reshuffles: list[Cards] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes, compare=False)  # they do not determine the game

    @classmethod
    def shuffled(cls, rules: Rules, players: tuple[str, ...], random: Random) -> "Record":
        return cls(rules, players, shuffled(rules.queens, random), shuffled(DECK, random))

    def start(self) -> State:
        return deal(rules=self.rules, players=len(self.players), queens=self.queens, deck=self.deck)

    def steps(self) -> Iterator[Step]:
        """Replay the moves; raise BadRecord at the first that cannot be made."""
        return self._steps(iter(self.reshuffles))

    def without_unused_piles(self) -> "Record":
        """Replays the moves, and so raises BadRecord as `steps` does."""
        piles = iter(self.reshuffles)
        list(self._steps(piles))
        return replace(self, reshuffles=self.reshuffles[: len(self.reshuffles) - len(list(piles))])

    def _steps(self, piles: Iterator[Cards]) -> Iterator[Step]:
        def reshuffle(discards: Cards) -> Cards:
            pile = next(piles, None)
            if pile is None:
                raise GameError(
                    gettext_noop("The draw pile runs out, but “reshuffles” has no next pile.")
                )
            if sorted(pile) != sorted(discards):
                raise GameError(
                    gettext_noop("The next pile in “reshuffles” is not the discard pile's cards.")
                )
            return pile

        state = self.start()
        for number, move in enumerate(self.moves, 1):
            try:
                after = play(state, move, reshuffle)
            except GameError as error:
                raise bad_move(number, str(move), error) from error
            yield Step(state, describe(state, move, after), after)
            state = after

    def replay(self) -> tuple[State, list[Event]]:
        """The last position, and the public history that led to it."""
        steps = list(self.steps())
        return steps[-1].after if steps else self.start(), [step.event for step in steps]

    def to_json(self) -> dict[str, Any]:
        options, version = self.rules._asdict(), self.rules.version
        return {
            "format": FORMATS[version],
            "rules": {name: options[name] for name in FIRST_OPTIONS} if version == 1 else options,
            "players": list(self.players),
            "queens": spell(self.queens),
            "deck": spell(self.deck),
            "moves": [str(move) for move in self.moves],
            "reshuffles": [spell(pile) for pile in self.reshuffles],
        } | self.notes.to_json()


def bad_move(number: int, text: str, cause: GameError) -> BadRecord:
    return BadRecord(
        gettext_noop("Move %(move)s (%(text)s): %(cause)s"), move=number, text=text, cause=cause
    )


def shuffled(things: tuple[T, ...], random: Random) -> tuple[T, ...]:
    pile = list(things)
    random.shuffle(pile)
    return tuple(pile)
