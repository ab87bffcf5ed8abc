"""A view as JSON, which is the same for a program in the arena and for one on a site."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from games.engine import Event, View, legal_moves
from games.engine.cards import points
from games.engine.rules import NEVER


class Entrant(NamedTuple):
    name: str
    is_bot: bool = True
    has_left: bool = False


def view_json(
    game_id: str, view: View, history: Sequence[Event], players: Sequence[Entrant]
) -> dict[str, Any]:
    """It lists what it shows, so a new field of a view stays out until it is added here."""
    goal = view.rules.goal(view.players)
    return {
        "id": game_id,
        "seat": view.seat,
        "ply": len(history),
        "phase": view.phase.value,
        "to_move": view.to_move,
        "turn": view.turn,
        "hand": _names(view.hand),
        "legal": _names(legal_moves(view)),
        "players": [
            {
                **player._asdict(),
                "cards": view.hand_sizes[seat],
                "shown": _names(view.shown[seat]),
                "queens": _names(view.awake[seat]),
                "points": points(view.awake[seat]),
            }
            for seat, player in enumerate(players)
        ],
        "beds": [
            {"bed": bed, "is_full": is_full, "seen": _name(seen)}
            for bed, (is_full, seen) in enumerate(zip(view.occupied, view.seen, strict=True), 1)
        ],
        "draw_pile": view.draw_pile,
        "discard_pile": [str(card) for card in view.discard_pile],
        "attack": _name(view.attack),
        "winners": list(view.winners),
        "rules": view.rules._asdict(),
        "goal": {name: None if most == NEVER else most for name, most in goal._asdict().items()},
        "history": [event_json(event) for event in history],
        "deadline": None,
        "seal": None,
    }


@lru_cache(maxsize=4096)
def event_json(event: Event) -> dict[str, Any]:
    return {
        "seat": event.seat,
        "move": str(event.move),
        "other": event.other,
        "queen": _name(event.queen),
        "card": _name(event.card),
        "bed": event.bed or None,
        "quarrel": event.quarrel,
    }


def _names(things: Iterable[object]) -> list[str]:
    return sorted(map(str, things))


def _name(thing: object) -> str | None:
    return None if thing is None else str(thing)
