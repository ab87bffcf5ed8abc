"""A review in a child's words."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.engine import Event, Move, Rules
from games.play.presenters.people import Player
from games.play.presenters.story import as_logged, leaving, told
from games.play.presenters.words import move_label, say
from games.play.selectors.tables import Logged
from games.stats.presenters.charts import Chart, Mark, line_chart

from .review_figures import unchosen


class Note(NamedTuple):
    ply: int
    text: str
    seat: int | None = None  # whose view to show it from


class Verdict(NamedTuple):
    player: Player
    choices: str
    luck: str
    better_moves: list[Note]
    remark: str = ""  # in place of better moves, if there are none
    footnote: str = ""  # to the two figures


class Report(NamedTuple):
    chart: Chart
    turning_points: list[Note]
    verdicts: list[Verdict]
    start: int  # everyone's wins in 100 before the deal
    has_figures: bool  # for choices and luck; not while they are worked out again


def report_of(
    review: Mapping[str, Any],
    players: Sequence[Player],
    events: Sequence[Event],
    rules: Rules,
    missed: Container[int],
) -> Report:
    """`missed` holds the plies of the moves that the clock made."""
    moves = as_logged(events, missed)
    chances, names = review["chances"], [player.name for player in players]
    turning_points = []
    for point in review["turning_points"]:
        ply, seat = point["ply"], point["seat"]
        swing = say(
            _("%(name)s’s chance went from %(before)s to %(after)s."),
            name=names[seat],
            before=_percent([at[seat] for at in chances[ply - 1 :]]),
            after=_percent([at[seat] for at in chances[ply:]]),
        )
        turning_points.append(Note(ply, f"{_cause(ply, moves, players, rules)} {swing}"))
    chart = line_chart(
        _("Chance to win, move by move"),
        {p.label: [100 * at[p.number] for at in chances] for p in players},
        bounds=(0, 100),
        unit="%",
        marks=[Mark(p["ply"], p["seat"], "turn") for p in review["turning_points"]],
    )
    verdicts = [_verdict(review, player, moves, players) for player in players]
    return Report(chart, turning_points, verdicts, _equal_share(players), bool(review["shares"]))


def _equal_share(players: Sequence[Player]) -> int:
    return round(100 / len(players))


def _percent(from_then_on: Sequence[float]) -> str:
    """A chance that changed afterwards was not certain, however it rounds."""
    percents = [round(100 * chance) for chance in from_then_on]
    return f"{percents[0] if len(set(percents)) == 1 else min(max(percents[0], 1), 99)}%"


def _cause(ply: int, moves: Sequence[Logged], players: Sequence[Player], rules: Rules) -> str:
    """What lies between the chances before and after this many moves."""

    def leavings(at: int) -> list[str]:
        return [leaving(player, players) for player in players if player.seat.left_ply == at]

    at_the_end = leavings(ply) if ply == len(moves) else []
    return " ".join([*leavings(ply - 1), told(moves[ply - 1], players, rules), *at_the_end])


def _verdict(
    review: Mapping[str, Any], player: Player, moves: Sequence[Logged], players: Sequence[Player]
) -> Verdict:
    template = _("“%(better)s” wins about %(gain)s more games in 100 than “%(played)s”.")
    notes = [
        Note(
            found["ply"],
            say(
                template,
                better=move_label(Move.parse(found["move"])),
                played=move_label(Move.parse(found["played"])),
                gain=round(100 * found["gain"]),
            ),
            player.number,
        )
        for found in review["better_moves"]
        if found["seat"] == player.number
    ]
    idle = unchosen(moves, players)
    own = [m for m in moves if m.event.seat == player.number and m.ply not in idle]
    if not own:
        return Verdict(player, "–", "–", [], _("There are no moves to look at."))
    remark = _("None was clearly better.")
    if player.seat.left_ply is not None:
        remark += " " + _("Only the moves that they made themselves are looked at.")
    if not review["shares"]:
        return Verdict(player, "–", "–", notes, remark)
    share, results = review["shares"][player.number], review["chances"][-1]
    choices, margin = round(100 * share["choices"]), round(100 * share["margin"])
    # From the rounded figures, so that the row adds up as it is shown.
    luck = round(100 * results[player.number]) - _equal_share(players) - choices
    if player.seat.left_ply is None and choices >= 0 and player.seat.bot != "baseline":
        remark = _("None was clearly better. Well played!")
    elif player.seat.left_ply is None and choices + margin < 0:
        remark = _("No one move was clearly better, but small things added up.")
    footnote = ""
    if given_up := round(100 * share["given_up"]):
        template = _(
            "%(name)s gave up a chance of %(chance)s by leaving. That counts under Choices."
        )
        footnote = say(template, name=player.name, chance=f"{given_up}%")
    figure = _signed(choices) + f" ± {margin}" * bool(margin)
    return Verdict(player, figure, _signed(luck) if any(results) else "–", notes, remark, footnote)


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"
