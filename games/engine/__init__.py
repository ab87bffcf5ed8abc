"""The rules of Sleeping Queens, on the standard library alone."""

from .cards import DECK, POINTS, Card, Queen
from .errors import BadRecord, GameError, IllegalMove, MalformedMove
from .events import Event, describe
from .legal import legal_moves
from .moves import Action, Move
from .play import play
from .reading import load_records
from .record import Record, Step
from .rules import GUIDE, PUBLISHER, RULE_SETS, Rules, goal
from .state import Phase, State, deal
from .view import View, view_of

__all__ = [
    "DECK",
    "GUIDE",
    "POINTS",
    "PUBLISHER",
    "RULE_SETS",
    "Action",
    "BadRecord",
    "Card",
    "Event",
    "GameError",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "Phase",
    "Queen",
    "Record",
    "Rules",
    "State",
    "Step",
    "View",
    "deal",
    "describe",
    "goal",
    "legal_moves",
    "load_records",
    "play",
    "view_of",
]
