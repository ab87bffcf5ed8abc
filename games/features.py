"""What the core tells the features that have a folder of their own, and what it asks them.

It names their code here, and imports none of it. A feature adds a line.
"""

from collections.abc import Iterable
from typing import Any

from django.utils.module_loading import import_string

# Takes the game, under its lock and the ledger's.
WHEN_A_GAME_FINISHES: list[str] = []
# Returns pieces of work, each of which runs alone and may run twice.
WHEN_WORK_IS_DUE: list[str] = []
# Takes the user, who has left every game and is about to lose their name.
ON_ERASURE: list[str] = []
# Takes the user, and returns querysets by the name of their section.
ON_EXPORT: list[str] = []


def run(names: Iterable[str], *arguments: object) -> list[Any]:
    return [import_string(name)(*arguments) for name in names]
