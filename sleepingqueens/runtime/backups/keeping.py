"""What the automatic backups are called, and which of them stay."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

DAILY, WEEKLY = 7, 4
UPGRADE_LIFE = timedelta(days=DAILY + 7 * WEEKLY)  # as long as the oldest weekly one


def name_at(moment: datetime, site: str) -> str:
    """With the site's id, since several sites may copy to one place."""
    return f"daily-{moment:%Y-%m-%d-%H%M}-{site}.gz"


def moment_of(name: str) -> datetime:
    return datetime.strptime(name.rpartition("-")[0], "daily-%Y-%m-%d-%H%M").replace(tzinfo=UTC)


def dailies(names: Iterable[str], site: str = "[0-9a-f]+") -> dict[str, date]:
    """Each with its day, the oldest first. No other file is ever counted or removed."""
    return _dated(names, rf"daily-(.{{10}})-\d{{4}}-{site}\.gz")


def outdated(days: dict[str, date], today: date) -> list[str]:
    """All but the last seven days that have one, and the first of each of four weeks before.

    They go by number and not by age, so a site that was off for months keeps what it had.
    """
    past = sorted({day for day in days.values() if day <= today})  # a wrong clock costs no place
    first_of_week = {day.isocalendar()[:2]: day for day in reversed(past[:-DAILY])}
    kept = {*past[-DAILY:], *sorted(first_of_week.values())[-WEEKLY:]}
    return [name for name, day in days.items() if day <= today and day not in kept]


def outdated_upgrades(names: Iterable[str], today: date) -> list[str]:
    """Those written before an upgrade go too, or an erased account would stay in them."""
    days = _dated(names, r"before-(?:upgrade|going-back)-(.{10})-\w+\.gz")
    return [name for name, day in days.items() if today - day > UPGRADE_LIFE]


def _dated(names: Iterable[str], pattern: str) -> dict[str, date]:
    days = {}
    for name in sorted(names):
        if match := re.fullmatch(pattern, name):
            with suppress(ValueError):
                days[name] = date.fromisoformat(match[1])
    return days
