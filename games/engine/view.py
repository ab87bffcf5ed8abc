"""What one seat may know. It is built by listing, so a new secret stays out by default."""

from dataclasses import dataclass

from .cards import Card, Cards, Queens
from .moves import Move
from .rules import Rules
from .state import Beds, Phase, State


@dataclass(slots=True)
class View:
    seat: int | None  # None for a spectator
    hand: Cards
    rules: Rules
    hand_sizes: tuple[int, ...]
    awake: tuple[Queens, ...]
    occupied: tuple[bool, ...]  # bed 1 first
    seen: Beds
    shown: tuple[Cards, ...]
    draw_pile: int
    discard_pile: Cards
    phase: Phase
    turn: int
    to_move: int | None
    attack: Move | None
    turned_up: Card | None
    winners: tuple[int, ...]

    @property
    def players(self) -> int:
        return len(self.awake)

    @property
    def own_queens(self) -> Queens:
        return () if self.seat is None else self.awake[self.seat]

    @property
    def full_beds(self) -> list[int]:
        return [bed for bed, full in enumerate(self.occupied, 1) if full]

    @property
    def empty_beds(self) -> list[int]:
        return [bed for bed, full in enumerate(self.occupied, 1) if not full]


def view_of(state: State, seat: int | None) -> View:
    return View(
        seat,
        () if seat is None else state.hands[seat],
        state.rules,
        tuple(map(len, state.hands)),
        state.awake,
        tuple(map(bool, state.asleep)),
        state.seen,
        state.shown,
        len(state.draw_pile),
        state.discard_pile,
        state.phase,
        state.turn,
        state.to_move,
        state.attack,
        state.turned_up,
        state.winners,
    )
