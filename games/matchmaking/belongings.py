"""What becomes of this room's rows when a player is merged, erased or exported."""

from django.utils.translation import gettext_lazy as _

from games.people.ownership import BY_SERVICE, MOVES, Belonging, Section

from .models import Seek

_WISH = Section("looking_for_a_game", "is_live asked_at")

ALL = [Belonging(Seek, "user", MOVES, BY_SERVICE, _WISH, _("A search for a game"))]
