"""“Am I improving?”: by month, how often a player made the finds that were there to make."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from accounts.models import User
from games.bots.finds import KINDS
from games.engine.cards import read_cards
from games.play import hooks
from games.play.presenters.words import cards_in_words
from games.play.selectors.access import wards
from games.stats.models import Month
from games.stats.selectors.exports import csv_lines

ENOUGH_TURNS = 5
MISSED_SHOWN = 5
COLUMNS = [*(f"{kind}_{part}" for kind in KINDS for part in ("found", "there")), "missed_sums"]


class Share(NamedTuple):
    found: int
    there: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.found / self.there) if self.there >= ENOUGH_TURNS else None


class Row(NamedTuple):
    month: date
    shares: list[Share]
    missed: list[str]


def by_month(months: Iterable[Month]) -> list[Row]:
    return [
        Row(m.month, _shares(m.finds), _missed(m.finds)[:MISSED_SHOWN]) for m in months if m.finds
    ]


def as_cells(months: Iterable[Month]) -> list[object]:
    """For a spreadsheet, of all these months together."""
    finds = sum((Counter(month.finds) for month in months), Counter[str]())
    return [*(figure for share in _shares(finds) for figure in share), "; ".join(_missed(finds))]


def _shares(finds: Mapping[str, int]) -> list[Share]:
    return [Share(finds.get(f"{kind}_found", 0), finds.get(f"{kind}_there", 0)) for kind in KINDS]


def _missed(finds: Mapping[str, int]) -> list[str]:
    """The most often missed first."""
    keys = sorted((key for key in finds if key.startswith("missed:")), key=lambda k: (-finds[k], k))
    return [cards_in_words(read_cards(key.removeprefix("missed:"))) for key in keys]


def as_csv(user: User) -> Iterator[str]:
    """Their own months, and those of the children on their device or in their care."""
    around = [person.pk for people in hooks.circle_people(user) for person, _circle in people]
    on_the_device = user.people_here.filter(is_active=True).values_list("pk", flat=True)
    theirs = Month.objects.filter(user__in={user.pk, *on_the_device, *wards(user, around)})
    months = theirs.select_related("user").order_by("user", "month")
    rows = ([m.user.name, f"{m.month:%Y-%m}", *as_cells([m])] for m in months if m.finds)
    return csv_lines(["player", "month", *COLUMNS], rows)
