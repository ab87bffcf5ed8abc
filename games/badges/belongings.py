"""What becomes of this room's rows when a player is merged, erased or exported."""

from games.people.ownership import GOES, IS_RECOUNTED, Belonging, Section

from .models import Award

ALL = [Belonging(Award, "user", IS_RECOUNTED, GOES, Section("awards", "name game ply"))]
