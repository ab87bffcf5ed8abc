"""A finished game at any ply, with all cards face up or as one seat saw it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.conf import settings
from django.templatetags.static import static
from django.utils.translation import gettext as _

from games.engine import Action, BadRecord, Record, State, seal, view_of
from games.play.presenters.endings import result
from games.play.presenters.people import cast
from games.play.presenters.room import Preview
from games.play.presenters.story import as_logged, told
from games.play.presenters.table import Table, lay_table
from games.play.presenters.words import explain
from games.play.selectors.tables import Occupant
from games.stats.presenters.charts import Chart, Mark, line_chart

from .records import judged
from .review import Note


@dataclass
class Replay:
    record: Record
    occupants: Sequence[Occupant] = ()  # none: a record from elsewhere
    ending: str = ""
    states: list[State] = field(init=False)

    def __post_init__(self) -> None:
        steps = list(self.record.steps())
        self.states = [self.record.start(), *(step.after for step in steps)]
        self.events = [step.event for step in steps]
        self.moves = as_logged(self.events, set(self.record.notes.missed))
        if not self.occupants:
            self.ending, self.occupants = judged(self.record, self.states[-1])
        self.players = cast(self.occupants)

    @property
    def last_ply(self) -> int:
        return len(self.events)

    def table(self, ply: int, seat: int | None) -> Table:
        state = self.states[ply]
        view = view_of(state, seat or 0)
        is_the_end = ply == self.last_ply and self.ending
        if is_the_end:
            view.to_move = None  # also when it ended by leaving, with a move still open
        face_up = state if seat is None else None
        here = [
            p._replace(seat=p.seat._replace(left_ply=None)) if (p.seat.left_ply or 0) > ply else p
            for p in self.players
        ]
        table = lay_table(view, here, self.moves[:ply], can_move=False, face_up=face_up)
        if is_the_end:
            ended = result(self.ending, view_of(state, None), self.players, {})
            table.prompt = f"{ended.headline} {ended.reason}"
        return table

    def preview(self, ply: int) -> Preview:
        """For a chat app that is sent a link to this moment."""
        title = _("Move %(number)s of a game of Sleeping Queens") % {"number": ply}
        line = (
            told(self.moves[ply - 1], self.players, self.record.rules)
            if ply
            else _("The cards are dealt.")
        )
        picture = settings.BASE_URL + static("games/invitation.jpg")
        return Preview(title, line, _("Sleeping Queens"), picture)

    def about_the_seal(self) -> str:
        try:
            return _("Every pile follows from this seal.") * seal.check(self.record)
        except BadRecord as fault:
            return explain(fault)

    def points_chart(self) -> Chart:
        rules = self.record.rules
        scores = {
            p.label: [rules.score(s.awake[p.number]) for s in self.states] for p in self.players
        }
        title = _("Queens, move by move") if rules.counts_queens else _("Points, move by move")
        return line_chart(title, scores, marks=self._marks())

    def moments(self) -> list[Note]:
        rules = self.record.rules
        return [
            Note(m.ply, told(self.moves[m.ply - 1], self.players, rules)) for m in self._marks()
        ]

    def _marks(self) -> list[Mark]:
        marks = []
        for ply, event in enumerate(self.events, 1):
            if event.move.action in (Action.BLOCK, Action.JESTER):
                marks.append(Mark(ply, event.seat, event.move.action))
            elif event.move.action is Action.ALLOW and not event.bed:
                marks.append(Mark(ply, event.other or 0, "steal"))
        return marks
