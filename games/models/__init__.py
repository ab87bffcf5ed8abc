from .afterlife import Review, Upload
from .games import Ending, Game, Invitation, Move, Seat, Source, Status, Unrated
from .nudges import Channel, Kind, News, Nudge, Poke, PushSubscription, Sends
from .repeats import Repeat
from .reports import Report
from .seating import LastChoices, SeatLink
from .standings import Month, Rating, Recount, Rivalry, SiteStats, Standing
from .time import PACES, Outage, Pulse, Vacation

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
    "Outage",
    "Poke",
    "Pulse",
    "PushSubscription",
    "Rating",
    "Recount",
    "Repeat",
    "Report",
    "Review",
    "Rivalry",
    "Seat",
    "SeatLink",
    "Sends",
    "SiteStats",
    "Source",
    "Standing",
    "Status",
    "Unrated",
    "Upload",
    "Vacation",
]
