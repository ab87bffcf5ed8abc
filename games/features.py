"""What the core tells the features that have a folder of their own, and what it asks them.

It names their code here, and imports none of it. A feature adds a line.
"""

from collections.abc import Iterable
from typing import Any

from django.utils.module_loading import import_string

# Takes the game, under its lock and the ledger's.
WHEN_A_GAME_FINISHES = [
    "games.circles.services.counting.count_game",
    "games.honours.awarding.award_game",
]
# Returns pieces of work, each of which runs alone and may run twice.
WHEN_WORK_IS_DUE = ["games.circles.services.days.due", "games.seeks.services.due"]
# Takes the user, who has left every game and is about to lose their name.
ON_ERASURE = [
    "games.circles.services.accounts.erase",
    "games.puzzles.keeping.erase",
    "games.honours.awarding.erase",
    "games.seeks.services.stop",
]
# Takes the user, and returns querysets by the name of their section.
ON_EXPORT = [
    "games.circles.selectors.exported",
    "games.puzzles.keeping.exported",
    "games.honours.awarding.exported",
    "games.seeks.selectors.exported",
]
# Takes a guest, and the account that has just got the guest's seats.
ON_MERGE = [
    "games.circles.services.accounts.merge",
    "games.puzzles.keeping.merge",
    "games.honours.awarding.merge",
    "games.seeks.services.merge",
]
# Takes nothing, and holds the ledger's lock only briefly.
ON_REBUILD = ["games.circles.services.counting.recount_all", "games.honours.awarding.rebuild"]
# Takes a record and its review, in a worker, and returns what to keep among its "extras".
ON_REVIEW = ["games.puzzles.own_games.found_in"]

# Takes a user and some ids, and returns those of the user's own people.
COMPANIONS = ["games.circles.selectors.companions"]
# Takes a user and some ids, and returns those of the children in the user's care.
WARDS = ["games.circles.selectors.wards"]
# Takes a code, and says whether it is in use.
HOLDS_CODE = ["games.circles.selectors.holds_code"]


def run(names: Iterable[str], *arguments: object) -> list[Any]:
    return [import_string(name)(*arguments) for name in names]
