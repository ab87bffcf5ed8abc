"""Records from elsewhere: who sat where, how the game ended, and a list to pick from."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from games.engine import BadRecord, Record, State
from games.play import limits, outcomes
from games.play.characters import CHARACTERS
from games.play.models import Ending
from games.play.presenters.people import cast, occupants_named
from games.play.presenters.words import explain, listed
from games.play.selectors.tables import Occupant


class Choice(NamedTuple):
    fault: str = ""
    players: str = ""
    moves: int = 0
    finished: datetime | None = None
    record: str = ""  # sent back when it is picked, so that the file need not be kept


def choices(found: Sequence[Record | BadRecord]) -> list[Choice]:
    return [
        Choice(explain(one))
        if isinstance(one, BadRecord)
        else Choice(
            players=listed(player.label for player in cast(_occupants(one))),
            moves=len(one.moves),
            finished=one.notes.finished,
            record=json.dumps(one.to_json(), ensure_ascii=False, separators=(",", ":")),
        )
        for one in found
    ]


def judged(record: Record, last: State) -> tuple[str, list[Occupant]]:
    """The ending and the ranked players, as the site would have judged the same game."""
    occupants, claimed = _occupants(record), record.notes.ending
    if claimed == Ending.TOO_LONG and len(record.moves) < limits.MOVES_IN_A_GAME:
        claimed = ""
    if last.winners and all(o.bot or o.left_ply is not None for o in occupants):
        occupants = [o._replace(left_ply=None) for o in occupants]  # it would have stopped there
    ending, ranks = outcomes.outcome(
        last,
        left=[o.left_ply is not None for o in occupants],
        bots=[bool(o.bot) for o in occupants],
        ending=claimed,
    )
    return ending, [o._replace(rank=rank) for o, rank in zip(occupants, ranks, strict=True)]


def _occupants(record: Record) -> list[Occupant]:
    left, listed = {leaving.seat: leaving for leaving in record.notes.left}, record.notes.bots
    bots = [
        seat
        for seat, name in enumerate(record.players)
        # The site's own bots never leave, and a bot account is known only from the list.
        if (seat not in left if name in CHARACTERS else listed)
        and (listed is None or seat in listed)
    ]
    nicknames = record.notes.nicknames or ("",) * len(record.players)
    named = [o._replace(name=nicknames[o.number]) for o in occupants_named(record.players, bots)]
    return [
        o._replace(left_ply=left[o.number].ply, timed_out=left[o.number].timed_out)
        if o.number in left
        else o
        for o in named
    ]
