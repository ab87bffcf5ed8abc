from .afterlife import Review, Upload
from .games import Ending, Game, Invitation, Move, Seat, Source, Status, Unrated
from .nudges import Channel, Kind, News, Nudge, Poke, PushSubscription
from .repeats import Repeat
from .reports import Report
from .seating import LastChoices, SeatLink
from .standings import Month, Rating, Rivalry, SiteStats, Standing
from .time import PACES, Pulse, Vacation

__all__ = [
    "PACES",
    "Channel",
    "Ending",
    "Game",
    "Invitation",
    "Kind",
    "LastChoices",
    "Month",
    "Move",
    "News",
    "Nudge",
    "Poke",
    "Pulse",
    "PushSubscription",
    "Rating",
    "Repeat",
    "Report",
    "Review",
    "Rivalry",
    "Seat",
    "SeatLink",
    "SiteStats",
    "Source",
    "Standing",
    "Status",
    "Unrated",
    "Upload",
    "Vacation",
]
