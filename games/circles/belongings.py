"""What becomes of this room's rows when a player is merged, erased or exported."""

from django.db.models import Q
from django.utils.translation import ngettext_lazy

from games.people.ownership import BY_SERVICE, GOES, IS_RECOUNTED, MOVES, STAYS, Belonging, Section

from .models import Crown, Entrant, Meeting, Member, Wins

_CIRCLES = Section(
    "circles", "circle__name state is_keeper joined_at", ~Q(state=Member.State.REMOVED)
)
_SOME_CIRCLES = ngettext_lazy("%(count)s circle", "%(count)s circles", "count")

ALL = [
    Belonging(Member, "user", BY_SERVICE, BY_SERVICE, _CIRCLES, _SOME_CIRCLES),
    Belonging(Entrant, "user", BY_SERVICE, GOES, Section("game_days", "day day__started_at")),
    Belonging(Wins, "user", IS_RECOUNTED, GOES, Section("circle_wins", "circle period games wins")),
    Belonging(Crown, "user", MOVES, STAYS, Section("crowns", "circle month wins")),
    Belonging(Meeting, "first", IS_RECOUNTED, GOES, "head_to_head has the same games"),
    Belonging(Meeting, "second", IS_RECOUNTED, GOES, "head_to_head has the same games"),
]
