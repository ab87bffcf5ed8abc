"""What becomes of this room's rows when a player is merged, erased or exported."""

from django.utils.translation import gettext_lazy as _

from games.people.ownership import BY_SERVICE, GOES, Belonging, Section

from .models import Solver

_PROGRESS = Section("puzzles", "progress")

ALL = [Belonging(Solver, "user", BY_SERVICE, GOES, _PROGRESS, _("Puzzle stars and practice"))]
