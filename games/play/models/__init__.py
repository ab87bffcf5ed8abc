from .games import BY_HAND, NO_PLAN, Ending, Game, Invitation, Move, Seat, Source, Status, Unrated
from .news import News, Poke
from .notes import Note, NoteReader
from .seating import LastChoices, SeatLink
from .time import PACES, Outage, Pulse, Vacation

__all__ = [
    "BY_HAND",
    "NO_PLAN",
    "PACES",
    "Ending",
    "Game",
    "Invitation",
    "LastChoices",
    "Move",
    "News",
    "Note",
    "NoteReader",
    "Outage",
    "Poke",
    "Pulse",
    "Seat",
    "SeatLink",
    "Source",
    "Status",
    "Unrated",
    "Vacation",
]
