"""The end of a game, with its reason and standings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import View
from games.engine.cards import points
from games.models import Ending

from .people import Player
from .words import say


class Place(NamedTuple):
    player: Player
    queens: int
    points: int
    rating_change: str


class Result(NamedTuple):
    headline: str
    reason: str
    places: list[Place]
    has_winner: bool
    celebrates: bool = False


def result(
    ending: str, view: View, players: Sequence[Player], changes: Mapping[int, float]
) -> Result:
    places = [
        Place(
            p,
            len(queens),
            points(queens),
            f"{round(changes[p.number]):+}" if p.number in changes else "",
        )
        for p, queens in zip(players, view.awake, strict=True)
    ]
    places.sort(key=lambda place: place.player.seat.rank or 0)
    headline, reason = announcement(ending, view, players, view.seat)
    has_winner = any(p.seat.rank for p in players)
    return Result(headline, reason, places, has_winner, has_winner and ending != Ending.ABANDONED)


def announcement(
    ending: str, view: View, players: Sequence[Player], reader: int | None
) -> tuple[str, str]:
    firsts = [player for player in players if player.seat.rank == 1]
    names = ", ".join(player.name for player in firsts)
    if not firsts:
        headline = _("No winner")
    elif len(firsts) > 1:
        headline = say(_("%(names)s share the win!"), names=names)
    else:
        headline = (
            _("You win!") if firsts[0].number == reader else say(_("%(name)s wins!"), name=names)
        )
    return headline, _reason(ending, view, players)


def _reason(ending: str, view: View, players: Sequence[Player]) -> str:
    left = [player for player in players if player.seat.left_ply is not None]
    ranks_last = " " + _("A player who leaves ranks last.")
    if ending == Ending.ABANDONED and len(left) == 1:
        ran_out = left[0].seat.timed_out
        template = _("%(name)s ran out of time.") if ran_out else _("%(name)s resigned.")
        return say(template, name=left[0].name) + ranks_last
    at_goal = sorted((players[seat] for seat in view.winners), key=lambda player: player in left)
    winner = (at_goal or players)[0]
    if at_goal and winner in left:
        template = _("%(name)s had left, and a bot finished the game from that seat.")
        return say(template, name=winner.name) + ranks_last
    reasons: dict[str, str] = {
        Ending.QUEENS: _("%(name)s collected %(queens)s queens."),
        Ending.POINTS: _("%(name)s reached %(points)s points."),
        Ending.ALL_AWAKE: _("Every queen is awake, and %(points)s points is the most."),
        Ending.CLAIMED: _("All the other people left the game."),
        Ending.ABANDONED: _("Everyone left the game."),
        Ending.TOO_LONG: _("The game reached 1,000 moves."),
    }
    queens = view.awake[winner.number]
    reason = say(reasons[ending], name=winner.name, queens=len(queens), points=points(queens))
    return reason + ranks_last * any(player in left for player in at_goal)
