"""Hints and reviews in a child's words."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine import Event, Move, Queen
from games.engine.cards import CARD_NAMED
from games.selectors.tables import Logged

from .charts import Chart, Mark, line_chart
from .people import Player
from .story import as_logged, leaving, told
from .verdicts import squared, unchosen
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


class Report(NamedTuple):
    chart: Chart
    turning_points: list[Note]
    verdicts: list[Verdict]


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
    missed: Container[int] = (),
) -> Report:
    """`missed` holds the plies of the moves that the clock made."""
    moves = as_logged(events, missed)
    if not review.get("is_squared"):  # as release 1.0.0 stored it
        plies = unchosen(moves, players)
        review = squared(review, players, plies, blamed={events[ply].seat for ply in plies})
    chances, names = review["chances"], [player.name for player in players]
    turning_points = []
    for point in review["turning_points"]:
        ply, seat = point["ply"], point["seat"]
        swing = say(
            _("%(name)s’s chance went from %(before)s to %(after)s."),
            name=names[seat],
            before=f"{chances[ply - 1][seat]:.0%}",
            after=f"{chances[ply][seat]:.0%}",
        )
        turning_points.append(Note(ply, f"{_cause(ply, moves, players)} {swing}"))
    chart = line_chart(
        _("Chance to win, move by move"),
        {p.label: [100 * at[p.number] for at in chances] for p in players},
        bounds=(0, 100),
        unit="%",
        marks=[Mark(p["ply"], p["seat"], "turn") for p in review["turning_points"]],
    )
    return Report(
        chart, turning_points, [_verdict(review, player, moves, players) for player in players]
    )


def _cause(ply: int, moves: Sequence[Logged], players: Sequence[Player]) -> str:
    """What lies between the chances before and after this many moves."""

    def leavings(at: int) -> list[str]:
        return [leaving(player, players) for player in players if player.seat.left_ply == at]

    at_the_end = leavings(ply) if ply == len(moves) else []
    return " ".join([*leavings(ply - 1), told(moves[ply - 1], players), *at_the_end])


def _verdict(
    review: Mapping[str, Any], player: Player, moves: Sequence[Logged], players: Sequence[Player]
) -> Verdict:
    share = review["shares"][player.number]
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
    if share is None or player.seat.left_ply is not None:
        remark = _("Only the moves that they made themselves are looked at.")
    else:
        remark = _("None was clearly better. Well played!")
    if share is None:
        return Verdict(player, "–", "–", notes, remark)
    choices = f"{round(100 * share['choices']):+} ± {100 * share['margin']:.0f}"
    return Verdict(player, choices, f"{round(100 * share['luck']):+}", notes, remark)
