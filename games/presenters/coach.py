"""Hints and reviews in a child's words."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine import Event, Move, Queen, Rules
from games.engine.cards import CARD_NAMED
from games.selectors.tables import Logged

from .charts import Chart, Mark, line_chart
from .people import Player
from .story import as_logged, leaving, told
from .verdicts import is_current, squared, unchosen
from .words import move_label, say

REASONS = {
    "wins": gettext_noop("We saw the %(queen)s go to sleep there, and she wins you the game!"),
    "remember": gettext_noop(
        "We saw the %(queen)s go to sleep in bed %(bed)s. She is worth %(points)s."
    ),
    "rose": gettext_noop(
        "We saw the Rose Queen go to sleep in bed %(bed)s, and she wakes a friend."
    ),
    "quarrel": gettext_noop("She will not stay with you, but the other queens stay asleep too."),
    "sure_win": gettext_noop("Any queen who could be in that bed wins you the game."),
    "may_win": gettext_noop("Of the %(total)s hidden queens, %(count)s would win you the game."),
    "best_asleep": gettext_noop("The %(queen)s is still asleep somewhere. You might find her!"),
    "all_dragons_gone": gettext_noop(
        "All three Dragons are in the discard pile, so your Knight is safe."
    ),
    "all_wands_gone": gettext_noop(
        "All three Wands are in the discard pile, so your Potion is safe."
    ),
    "unguarded": gettext_noop("You know where every %(card)s is, and %(name)s has none."),
    "steal_wins": gettext_noop("If you get the %(queen)s, you win!"),
    "stop": gettext_noop("%(name)s could win with one more queen. Slow them down!"),
    "sleep_then_wake": gettext_noop(
        "If the %(queen)s falls asleep, your King may wake her for you."
    ),
    "knight": gettext_noop("You could get %(points)s points, and %(name)s would lose them."),
    "potion": gettext_noop("%(name)s would lose %(points)s points."),
    "one_fewer": gettext_noop("%(name)s would have one queen fewer."),
    "any_queen": gettext_noop("Every queen counts the same here, so any of them helps."),
    "jester": gettext_noop(
        "A power card gives you another turn, and these numbers land on you: %(numbers)s."
    ),
    "keep": gettext_noop("That way the %(queen)s stays with you."),
    "save_guard": gettext_noop("Keep your guard card for a later attack."),
    "no_guard": gettext_noop("You have no card that stops this one."),
    "draw_many": gettext_noop("You draw %(count)s new cards: more chances to find a good one."),
    "spare": gettext_noop("You have another %(card)s, so you can swap this one."),
    "make_room": gettext_noop("Swapping the %(card)s makes room for a new card."),
    "wait": gettext_noop("Keep your %(card)s for a better moment, and swap a number."),
    "swap": gettext_noop("A new card may be better than this number."),
}


class Hint(NamedTuple):
    move: str
    label: str
    reason: str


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
    is_current: bool  # or else it has no figures for choices and luck


def hint(stored: Mapping[str, Any], players: Sequence[Player]) -> Hint | None:
    if "move" not in stored:
        return None
    values = dict(stored["reason"])
    template = _(REASONS[values.pop("why")])
    values["name"] = players[values.get("seat", 0)].name
    values["card"] = CARD_NAMED.get(values.get("card", ""))
    values["queen"] = Queen(values["queen"]) if "queen" in values else None
    return Hint(stored["move"], move_label(Move.parse(stored["move"])), say(template, **values))


def report(
    review: Mapping[str, Any],
    players: Sequence[Player],
    events: Sequence[Event],
    rules: Rules,
    missed: Container[int] = (),
) -> Report:
    """`missed` holds the plies of the moves that the clock made."""
    moves = as_logged(events, missed)
    if not review.get("is_squared"):  # as release 1.0.0 stored it
        review = squared(review, players, unchosen(moves, players))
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
    return Report(chart, turning_points, verdicts, _equal_share(players), is_current(review))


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
    if not is_current(review):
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
