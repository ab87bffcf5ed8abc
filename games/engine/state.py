"""The whole position, secrets included."""

from dataclasses import dataclass
from enum import StrEnum

from .cards import HAND_SIZE, Card, Cards, Queen, Queens
from .moves import Move
from .rules import Rules

Beds = tuple[Queen | None, ...]


class Phase(StrEnum):
    TURN = "turn"
    WAKE = "wake"
    DEFEND = "defend"
    OVER = "over"


TURN, WAKE, DEFEND, OVER = Phase


@dataclass(slots=True)
class State:
    """Treat as immutable: `play` changes a copy. (A frozen class is four times slower to make.)"""

    rules: Rules
    hands: tuple[Cards, ...]  # each sorted
    awake: tuple[Queens, ...]
    asleep: Beds  # bed 1 first
    seen: Beds  # the sleepers whom everyone watched going to bed
    shown: tuple[Cards, ...]  # cards that everyone saw a Jester put into each hand
    draw_pile: Cards  # top first
    discard_pile: Cards = ()  # top last
    phase: Phase = Phase.TURN
    turn: int = 0  # whose turn it is, even while another seat wakes or defends
    to_move: int | None = 0
    attack: Move | None = None  # the Knight or Potion that waits for an answer
    turned_up: Card | None = None  # set only straight after a Jester
    winners: tuple[int, ...] = ()

    def copy(self) -> "State":
        return State(
            self.rules,
            self.hands,
            self.awake,
            self.asleep,
            self.seen,
            self.shown,
            self.draw_pile,
            self.discard_pile,
            self.phase,
            self.turn,
            self.to_move,
            self.attack,
            self.turned_up,
            self.winners,
        )


def deal(*, rules: Rules, players: int, queens: Queens, deck: Cards) -> State:
    dealt = players * HAND_SIZE
    return State(
        rules=rules,
        hands=tuple(tuple(sorted(deck[i : i + HAND_SIZE])) for i in range(0, dealt, HAND_SIZE)),
        awake=((),) * players,
        asleep=queens,
        seen=(None,) * len(queens),
        shown=((),) * players,
        draw_pile=deck[dealt:],
    )


def owner_of(awake: tuple[Queens, ...], queen: Queen | None) -> int | None:
    for seat, queens in enumerate(awake):
        if queen in queens:
            return seat
    return None
