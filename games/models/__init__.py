from .afterlife import Review, Upload
from .games import Ending, Game, Invitation, Move, Seat, Source, Status, Unrated
from .nudges import Channel, Kind, News, Nudge, Poke, PushSubscription
from .repeats import Repeat
from .standings import Month, Rating, Rivalry, SiteStats, Standing
from .time import PACES, Pulse, Vacation

__all__ = [
    "PACES",
    "Channel",
    "Ending",
    "Game",
    "Invitation",
    "Kind",
    "Month",
    "Move",
    "News",
    "Nudge",
    "Poke",
    "Pulse",
    "PushSubscription",
    "Rating",
    "Repeat",
    "Review",
    "Rivalry",
    "Seat",
    "SiteStats",
    "Source",
    "Standing",
    "Status",
    "Unrated",
    "Upload",
    "Vacation",
]
