"""What the core tells the features that have a folder of their own, and what it asks them.

It names their code here, and imports none of it. A feature adds a line.
"""

from collections.abc import Iterable
from typing import Any

from django.utils.module_loading import import_string

# Takes the game, under its lock and the ledger's.
WHEN_A_GAME_FINISHES = ["games.circles.services.counting.count_game"]
# Returns pieces of work, each of which runs alone and may run twice.
WHEN_WORK_IS_DUE = ["games.circles.services.days.due"]
# Takes the user, who has left every game and is about to lose their name.
ON_ERASURE = ["games.circles.services.accounts.erase"]
# Takes the user, and returns querysets by the name of their section.
ON_EXPORT = ["games.circles.selectors.exported"]
# Takes a guest, and the account that has just got the guest's seats.
ON_MERGE = ["games.circles.services.accounts.merge"]
ON_REBUILD = ["games.circles.services.counting.recount_all"]

# Takes a user and some ids, and returns those of the user's own people.
COMPANIONS = ["games.circles.selectors.companions"]
# Takes a code, and says whether it is in use.
HOLDS_CODE = ["games.circles.selectors.holds_code"]


def run(names: Iterable[str], *arguments: object) -> list[Any]:
    return [import_string(name)(*arguments) for name in names]
