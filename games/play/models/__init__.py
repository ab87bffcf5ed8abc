from .games import Ending, Game, Invitation, Move, Seat, Source, Status, Unrated
from .news import News, Poke
from .repeats import Repeat
from .seating import LastChoices, SeatLink
from .time import PACES, Outage, Pulse, Vacation

__all__ = [
    "PACES",
    "Ending",
    "Game",
    "Invitation",
    "LastChoices",
    "Move",
    "News",
    "Outage",
    "Poke",
    "Pulse",
    "Repeat",
    "Seat",
    "SeatLink",
    "Source",
    "Status",
    "Unrated",
    "Vacation",
]
