"""The top of a leaderboard, as a podium."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.play.presenters.podium import Step
from games.stats.selectors.boards import Row


def of_a_board(board: str, rows: Sequence[Row]) -> list[Step]:
    return [
        Step(
            row.place,
            row.name,
            row.user.avatar,
            f"colour-{number + 1}",
            _score(board, row.score or 0),
            _note(row),
            reverse("profile", args=[row.user.username]) if row.has_profile else "",
        )
        for number, row in enumerate(rows[:3])
        if row.place
    ]


def _score(board: str, score: float) -> str:
    if board == "wins":
        return ngettext("%(count)s win", "%(count)s wins", int(score)) % {"count": int(score)}
    if board == "month":
        return _("%(wins)s extra wins") % {"wins": f"{score:.2f}"}
    return f"{score:.0f}"


def _note(row: Row) -> str:
    notes = [ngettext("%(count)s game", "%(count)s games", row.games) % {"count": row.games}]
    notes += [_("simulated")] * row.user.is_simulated + [_("provisional")] * row.is_provisional
    return ", ".join(notes + [_("inactive")] * row.is_inactive)
