"""Moments in the reader's zone and word order."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

from django.utils import dateformat, timezone
from django.utils.timesince import timeuntil
from django.utils.translation import get_language, pgettext

_MINUTE = timedelta(minutes=1)
_UNITS = (timedelta(weeks=1), timedelta(days=1), timedelta(hours=1), _MINUTE)
_MONTH = 28 * 24 * 60  # minutes; for less, the words do not depend on the date
_SOME_DAY = datetime(2000, 1, 1, tzinfo=UTC)


def date_and_time(moment: datetime) -> str:
    minute = timezone.localtime(moment).replace(second=0, microsecond=0, tzinfo=None)
    return _in_words(minute, get_language())


@lru_cache(maxsize=256)
def _in_words(minute: datetime, language: str) -> str:
    # Django's own Korean format puts 오후 after the time.
    # Translators: A date and time, in Django’s format letters. A backslash keeps a letter as it
    # is.
    return dateformat.format(minute, pgettext("date format", "N j, Y, P"))


def time_until(moment: datetime, depth: int = 2) -> str:
    """It rounds down, but not at once: three days that have just begun are three."""
    left = moment - timezone.now()
    units = [unit for unit in _UNITS if unit <= left * 1.02] or [_MINUTE]
    left += min(units[:depth][-1] / 10, timedelta(hours=3))
    minutes = left // _MINUTE
    return (
        _minutes(minutes, depth, get_language())
        if minutes < _MONTH
        else timeuntil(moment, depth=depth)
    )


@lru_cache(maxsize=256)
def _minutes(count: int, depth: int, language: str) -> str:
    return timeuntil(_SOME_DAY + count * _MINUTE, _SOME_DAY, depth=depth)


def zone_label(moment: datetime) -> str:
    """Like KST. Where a zone has no short name, like UTC+04."""
    name = timezone.localtime(moment).tzname() or ""
    return name if name.isalpha() else f"UTC{name}"
