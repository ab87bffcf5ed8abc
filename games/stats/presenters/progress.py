"""“Am I improving?”: by month, how often a player made the finds that were there to make."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from accounts.models import User
from games.bots.finds import KINDS
from games.engine.cards import read_cards
from games.play.presenters.words import cards_in_words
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
    """Their own months, and those of the people who play only on their device."""
    theirs = Month.objects.filter(Q(user=user) | Q(user__device_of=user, user__is_active=True))
    months = theirs.select_related("user").order_by("user", "month")
    rows = ([m.user.name, f"{m.month:%Y-%m}", *as_cells([m])] for m in months if m.finds)
    return csv_lines(["player", "month", *COLUMNS], rows)
