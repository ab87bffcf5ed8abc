"""What becomes of this room's rows when a player is merged, erased or exported."""

from games.people.ownership import GOES, IS_CLEARED, MOVES, Belonging, Section

from .models import Review, Upload

ALL = [
    Belonging(Review, "asked_by", MOVES, IS_CLEARED, Section("reviews", "game asked_at")),
    Belonging(Upload, "user", MOVES, GOES, Section("uploads", "id record created_at")),
]
