"""What the core tells the features that have a folder of their own, and what it asks them.

It names their code here, and imports none of it. A feature adds a line.
"""

from collections.abc import Iterable
from typing import Any

from django.utils.module_loading import import_string

# Takes the game, under its lock and the ledger's.
WHEN_A_GAME_FINISHES = [
    "games.circles.services.counting.count_game",
    "games.badges.awarding.award_game",
]
# Returns pieces of work, each of which runs alone and may run twice.
WHEN_WORK_IS_DUE = [
    "games.circles.services.days.due",
    "games.matchmaking.services.due",
    "games.circles.services.ending.due",
]
# Each is a list of how the feature's rows point at players. See selectors/belongings.py.
BELONGINGS = [
    "games.circles.belongings.ALL",
    "games.puzzles.belongings.ALL",
    "games.badges.belongings.ALL",
    "games.matchmaking.belongings.ALL",
]
# The next three run under the roster's lock.
# Takes the user, who is about to lose their name.
ON_ERASURE = ["games.matchmaking.services.stop", "games.circles.services.accounts.erase"]
# Takes a guest and an account, before any seat moves. May return games where the guest's must stay.
ON_MERGE = [
    "games.matchmaking.services.merge",
    "games.puzzles.keeping.merge",
    "games.circles.services.accounts.merge",
]
# Takes a player who is about to get a sign-in of their own, or to move onto another's device.
ON_NEW_CUSTODY = [
    "games.matchmaking.services.stop",
    "games.circles.services.accounts.change_custody",
]
# Takes nothing, after an account was deleted.
AFTER_ERASURE = ["games.circles.services.ending.hurry"]
# Takes the id of a player to or from whom finished games have moved. Holds locks only briefly.
ON_RECOUNT = ["games.circles.services.counting.recount_for", "games.badges.awarding.rebuild"]
# Takes nothing, and holds the ledger's lock only briefly.
ON_REBUILD = ["games.circles.services.counting.recount_all", "games.badges.awarding.rebuild"]
# Takes a record and its review, in a worker, and returns what to keep among its "extras".
ON_REVIEW = ["games.puzzles.own_games.found_in"]

# Takes a user and some ids, and returns those of the user's own people.
COMPANIONS = ["games.circles.selectors.companions"]
# Takes a user and some ids, and returns those of the children in the user's care.
WARDS = ["games.circles.selectors.wards"]
# Takes a user, and returns the others in their circles, each with that circle's name.
CIRCLE_PEOPLE = ["games.circles.selectors.people_around"]
# Takes pairs of a user's id and a page's topic, and returns those in which the user may hear it.
MAY_LISTEN = ["games.circles.selectors.may_listen", "games.matchmaking.selectors.may_listen"]
# Takes a code, and says whether it is in use.
HOLDS_CODE = ["games.circles.selectors.holds_code"]


def load(names: Iterable[str]) -> list[Any]:
    return [import_string(name) for name in names]


def run(names: Iterable[str], *arguments: object) -> list[Any]:
    return [function(*arguments) for function in load(names)]
