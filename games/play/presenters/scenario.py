"""A position and a goal, on the real table but in no game: the lesson, and each puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine import Record, view_of
from games.play import outcomes
from games.play.selectors.tables import Occupant

from .endings import result
from .people import cast
from .story import as_logged
from .table import Table, lay_table


@dataclass
class Scenario:
    record: Record  # it leads to the position
    seat: int
    occupants: Sequence[Occupant]
    goal: str = ""  # none once it is reached

    def table(self, *, with_result: bool = False) -> Table:
        state, events = self.record.replay()
        view, players = view_of(state, self.seat), cast(self.occupants)
        moves = as_logged(events, ())
        table = lay_table(view, players, moves, can_move=bool(self.goal), whole_story=True)
        table.prompt = self.goal or table.prompt
        if with_result:
            table.result = result(outcomes.natural_ending(state), view, players, {}, moves)
        return table
