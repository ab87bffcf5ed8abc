"""What becomes of this room's rows when a player is merged, erased or exported."""

from games.people.ownership import GOES, MOVES, Belonging, Section

from .models import Nudge, PushSubscription

_NUDGES = Section("nudges", "game kind channel state created_at")

ALL = [
    Belonging(Nudge, "user", MOVES, GOES, _NUDGES),
    Belonging(Nudge, "sender", MOVES, GOES, "it is for another player"),
    # Each ends with its session, and a browser that signs in subscribes again by itself.
    Belonging(PushSubscription, "user", GOES, GOES, Section("push_browsers", "endpoint")),
]
