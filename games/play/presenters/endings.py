"""The end of a game, with its reason and standings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Action, Queen, View
from games.engine.cards import points
from games.play.models import Ending
from games.play.presenters.words import in_points, listed
from games.play.selectors.tables import Logged

from .people import Player
from .podium import Step
from .story import told, why_gone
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
    celebrates: bool = False
    queens: tuple[Queen, ...] = ()  # the winner's
    winning_move: str = ""
    winning_card: str = ""
    comfort: str = ""
    counts_queens: bool = False

    @property
    def steps(self) -> list[Step]:
        return [
            Step(
                place.player.seat.rank,
                place.player.label,
                place.player.avatar,
                place.player.colour,
                _queens(place.queens) if self.counts_queens else in_points(place.points),
                # Translators: A rating such as 1040, or a change such as +12.
                place.rating_change and _("Rating %(change)s") % {"change": place.rating_change},
                reverse("profile", args=[place.player.seat.username])
                if place.player.seat.has_profile
                else "",
            )
            for place in self.places
        ]


def result(
    ending: str,
    view: View,
    players: Sequence[Player],
    changes: Mapping[int, float],
    moves: Sequence[Logged] = (),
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
    firsts = [player.number for player in players if player.seat.rank == 1]
    has_lost = bool(firsts) and view.seat is not None and view.seat not in firsts
    found = Result(
        *announcement(ending, view, players, view.seat),
        places,
        celebrates=view.seat in firsts or any(p.seat.is_here and p.seat.rank == 1 for p in players),
        queens=view.awake[view.seat if view.seat in firsts else firsts[0]] if firsts else (),
        counts_queens=view.rules.counts_queens,
        comfort=_("Good game! Next time the queens may choose you.") if has_lost else "",
    )
    if not (moves and set(view.winners) & set(firsts)):
        return found
    last = moves[-1].event
    card = {Action.KING: "king-0", Action.ALLOW: "knight"}.get(last.move.action, str(last.queen))
    return found._replace(winning_move=told(moves[-1], players, view.rules), winning_card=card)


def _queens(count: int) -> str:
    return ngettext("%(count)s queen", "%(count)s queens", count) % {"count": count}


def announcement(
    ending: str, view: View, players: Sequence[Player], reader: int | None
) -> tuple[str, str]:
    firsts = [player for player in players if player.seat.rank == 1]
    names = listed(player.name for player in firsts)
    if not firsts:
        headline = _("No winner")
    elif len(firsts) > 1:
        headline = say(_("%(names)s share the win!"), names=names)
    elif firsts[0].number == reader:
        headline = _("You win!")
    else:
        headline = say(_("%(name)s wins!"), name=names)
    return headline, _reason(ending, view, players)


def _reason(ending: str, view: View, players: Sequence[Player]) -> str:
    left = [player for player in players if player.seat.left_ply is not None]
    ranks_last = " " + _("A player who leaves ranks last.")
    if ending == Ending.ABANDONED and len(left) == 1:
        return why_gone(left[0]) + ranks_last
    at_goal = sorted((players[seat] for seat in view.winners), key=lambda player: player in left)
    winner = (at_goal or players)[0]
    if at_goal and winner in left:
        template = _("%(name)s had left, and a bot finished the game from that seat.")
        return say(template, name=winner.name) + ranks_last
    reasons: dict[str, str] = {
        Ending.QUEENS: _("%(name)s collected %(queens)s queens."),
        Ending.POINTS: _("%(name)s reached %(points)s points."),
        Ending.ALL_AWAKE: _("Every queen is awake, and %(queens)s queens is the most.")
        if view.rules.counts_queens
        else _("Every queen is awake, and %(points)s points is the most."),
        Ending.CLAIMED: _("All the other people left the game."),
        Ending.ABANDONED: _("Everyone left the game."),
        Ending.STOPPED: _("The round was ended, so the scores stand."),
        Ending.TOO_LONG: _("The game reached 1,000 moves."),
    }
    queens = view.awake[winner.number]
    reason = say(reasons[ending], name=winner.name, queens=len(queens), points=points(queens))
    return reason + ranks_last * any(player in left for player in at_goal)
