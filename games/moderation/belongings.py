"""What becomes of this room's rows when a player is merged, erased or exported."""

from games.people.ownership import GOES, IS_CLEARED, MOVES, OF_OTHERS, Belonging, Section

from .models import Report

_REPORTS = Section("reports", "player__username reason made_at")

ALL = [
    Belonging(Report, "reporter", MOVES, IS_CLEARED, _REPORTS),
    Belonging(Report, "player", MOVES, GOES, OF_OTHERS),
]
