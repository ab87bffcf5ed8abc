"""Positions and events as JSON: the documented Position, and the forms that the site caches."""

from functools import lru_cache
from typing import Any

from .cards import CARD_NAMED, QUEEN_NAMED, read_cards, read_queens, spell
from .events import Event
from .legal import legal_moves
from .moves import Move
from .rules import OPTIONS, Rules
from .state import Phase, State
from .view import view_of


def position(state: State) -> dict[str, Any]:
    return {
        "phase": state.phase,
        "to_move": state.to_move,
        "winners": list(state.winners),
        "hands": [sorted(map(str, hand)) for hand in state.hands],
        "awake": [sorted(queens) for queens in state.awake],
        "asleep": list(state.asleep),
        "draw_pile": len(state.draw_pile),
        "legal": sorted(map(str, legal_moves(view_of(state, state.to_move)))),
    }


def dump_state(state: State) -> dict[str, Any]:
    return _dump_rules(state.rules) | {
        "hands": [spell(hand) for hand in state.hands],
        "awake": [spell(queens) for queens in state.awake],
        "asleep": list(state.asleep),
        "seen": list(state.seen),
        "shown": [spell(cards) for cards in state.shown],
        "draw_pile": spell(state.draw_pile),
        "discard_pile": spell(state.discard_pile),
        "phase": state.phase,
        "turn": state.turn,
        "to_move": state.to_move,
        "attack": str(state.attack or ""),
        "turned_up": str(state.turned_up or ""),
        "winners": list(state.winners),
    }


def load_state(data: dict[str, Any]) -> State:
    return State(
        rules=Rules(**data["rules"]) if "version" in data else Rules(*data["rules"]),
        hands=tuple(map(read_cards, data["hands"])),
        awake=tuple(map(read_queens, data["awake"])),
        asleep=tuple(map(QUEEN_NAMED.get, data["asleep"])),
        seen=tuple(map(QUEEN_NAMED.get, data["seen"])),
        shown=tuple(map(read_cards, data["shown"])),
        draw_pile=read_cards(data["draw_pile"]),
        discard_pile=read_cards(data["discard_pile"]),
        phase=Phase(data["phase"]),
        turn=data["turn"],
        to_move=data["to_move"],
        attack=Move.parse(data["attack"]) if data["attack"] else None,
        turned_up=CARD_NAMED.get(data["turned_up"]),
        winners=tuple(data["winners"]),
    )


def _dump_rules(rules: Rules) -> dict[str, Any]:
    """Defaults are left out, so a new option changes nothing that is stored."""
    if rules.version == 1:
        return {"rules": [rules.jester_counts_from, rules.after_block]}
    chosen = {name: value for name, value in rules._asdict().items() if value != OPTIONS[name][0]}
    return {"version": rules.version, "rules": chosen}


def dump_event(event: Event) -> str:
    return "|".join("" if part is None else str(part) for part in event)


@lru_cache(maxsize=8192)
def load_event(text: str) -> Event:
    seat, move, other, queen, card, bed, quarrel = text.split("|")
    return Event(
        seat=int(seat),
        move=Move.parse(move),
        other=int(other) if other else None,
        queen=QUEEN_NAMED.get(queen),
        card=CARD_NAMED.get(card),
        bed=int(bed),
        quarrel=quarrel == "True",
    )
