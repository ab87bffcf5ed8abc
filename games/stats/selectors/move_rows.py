"""A game as a table with a row for each move. docs/records.md explains the columns."""

from collections.abc import Iterable, Iterator, Sequence

from games.engine import Record, Step, legal_moves, view_of
from games.engine.cards import points, spell

COLUMNS = (
    *("game", "players", "ply", "seat", "player", "played_by", "phase", "hand", "choices"),
    *("move", "action", "bed", "queen", "card", "other", "quarrel"),
    *("queens", "points", "draw_pile", "rank"),
)


def rows_of(
    game: str, record: Record, steps: Iterable[Step], ranks: Sequence[int | None]
) -> Iterator[list[object]]:
    for ply, (before, event, after) in enumerate(steps):
        seat, queens = event.seat, after.awake[event.seat]
        yield [
            *(game, len(record.players), ply, seat, record.players[seat]),
            *(_played_by(record, seat, ply), before.phase, spell(before.hands[seat])),
            len(legal_moves(view_of(before, seat))),
            *(str(event.move), event.move.action, event.bed or None, event.queen),
            *(event.card and str(event.card), event.other, event.quarrel),
            *(len(queens), points(queens), len(after.draw_pile), ranks[seat]),
        ]


def _played_by(record: Record, seat: int, ply: int) -> str:
    notes = record.notes
    has_left = any(left.seat == seat and left.ply <= ply for left in notes.left)
    if has_left or ply in notes.missed:
        return "stand-in"
    return "" if notes.bots is None else "bot" if seat in notes.bots else "person"
