from .games import NO_PLAN, Ending, Game, Invitation, Move, Seat, Source, Status, Unrated
from .news import News, Poke
from .seating import LastChoices, SeatLink
from .time import PACES, Outage, Pulse, Vacation

__all__ = [
    "NO_PLAN",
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
    "Seat",
    "SeatLink",
    "Source",
    "Status",
    "Unrated",
    "Vacation",
]
