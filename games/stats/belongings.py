"""What becomes of this room's rows when a player is merged, erased or exported."""

from games.people.ownership import IS_RECOUNTED, OF_THE_SITE, STAYS, Belonging, Section

from .models import Month, Rating, Recount, Rivalry, Standing

_RIVALS = Section("head_to_head", "opponent__username games ahead behind")
_MONTHS = Section(
    "months", "month games wins above_chance games_with_people wins_with_people finds"
)

ALL = [
    Belonging(Standing, "user", IS_RECOUNTED, STAYS, Section("standing")),
    Belonging(Rivalry, "user", IS_RECOUNTED, STAYS, _RIVALS),
    Belonging(Rivalry, "opponent", IS_RECOUNTED, STAYS, "it mirrors the player's own row"),
    Belonging(Month, "user", IS_RECOUNTED, STAYS, _MONTHS),
    # A guest has no rated games.
    Belonging(Rating, "user", STAYS, STAYS, Section("ratings", "game rating change at")),
    Belonging(Recount, "user", STAYS, STAYS, OF_THE_SITE),
]
