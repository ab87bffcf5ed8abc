"""A puzzle on the table, and a week of stars."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.engine import Move, Record, legal_moves, play, view_of
from games.engine.cards import Cards
from games.engine.record import shuffled
from games.play.presenters.game import Scenario
from games.play.presenters.people import cast
from games.play.presenters.story import Line
from games.play.selectors.tables import Occupant

from . import reasons
from .finding import Puzzle
from .progress import Attempt, Progress, day_key

WEEK = 7


class Day(NamedTuple):
    date: date
    is_solved: bool


def with_bots(puzzle: Puzzle, reader: User | None) -> list[Occupant]:
    """Chances are reckoned against `baseline`, so that is who sits at a `best` puzzle."""
    solver = puzzle.sight()[0].seat
    # Translators: A puzzle’s solver, as a seat’s name.
    name, avatar = (reader.name, reader.avatar) if reader else (_("Detective"), "jester")
    return [
        Occupant(seat, name=name, avatar=avatar)
        if seat == solver
        else Occupant(seat, bot="baseline" if puzzle.kind == "best" else level)
        for seat, level in enumerate(puzzle.record.players)
    ]


def on_the_table(
    puzzle: Puzzle, occupants: Sequence[Occupant], attempt: Attempt, *, has_just_tried: bool
) -> dict[str, Any]:
    view, players = puzzle.sight()[0], cast(occupants)
    seat = view.seat or 0
    solution = next((move for move in puzzle.answers if str(move) == attempt.solution), None)
    if solution:
        table = Scenario(_played_out(puzzle.record, solution), seat, occupants).table()
        reason = reasons.why_right(puzzle, solution, view)
        table.prompt = _("That’s it!") + " " + reason
        return {"table": table, "is_solved": True, "reason": reason}
    table = Scenario(puzzle.record, seat, occupants, reasons.goal(puzzle, view, players)).table()
    table.moves.sort(
        key=attrgetter("action", "cards")
    )  # the engine lists the longest discard first
    known = [] if puzzle.kind == "discard" else reasons.known_guards(view, players)
    table.recap = [Line(0, text) for text in known[-1:]]
    context = {"table": table, "known": known, "offers_hint": bool(attempt.wrong)}
    if has_just_tried:
        context["refusal"] = reasons.why_wrong(puzzle, Move.parse(attempt.wrong[-1]), view, players)
    if attempt.is_hinted:
        context["hint"] = reasons.hint(puzzle.answers[0], view, players)
    return context


def week_until(today: date, progress: Progress) -> list[Day]:
    days = [today - timedelta(back) for back in reversed(range(WEEK))]
    return [Day(day, bool(progress.at(day_key(day)).solution)) for day in days]


def how_it_went(attempt: Attempt) -> str:
    if attempt.is_hinted:
        return _("Solved with a hint")
    tries = len(attempt.wrong) + 1
    if tries == 1:
        return _("Solved at the first try")
    return ngettext("Solved in %(count)s try", "Solved in %(count)s tries", tries) % {
        "count": tries
    }


def boast(day: date, attempt: Attempt, week: Sequence[Day]) -> str:
    """The text for sharing a result. It gives away no move and no card."""
    title = _("Sleeping Queens puzzle, %(day)s") % {
        "day": formats.date_format(day, "MONTH_DAY_FORMAT")
    }
    stars = "".join("⭐" if one.is_solved else "🌙" for one in week)
    return f"{title}\n{how_it_went(attempt)}\n{stars}"


def _played_out(record: Record, move: Move) -> Record:
    """The position after the move and the defender's answer, a block if possible."""
    record, random = record.without_unused_piles(), Random(0)
    moves, piles = [move], list(record.reshuffles)

    def reshuffle(discards: Cards) -> Cards:
        piles.append(shuffled(discards, random))
        return piles[-1]

    state = play(record.replay()[0], move, reshuffle)
    if state.attack:
        moves.append(legal_moves(view_of(state, state.to_move))[0])
        play(state, moves[-1], reshuffle)
    return replace(record, moves=[*record.moves, *moves], reshuffles=piles)
