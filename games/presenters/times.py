"""Moments in the reader's zone and word order."""

from datetime import datetime

from django.utils import dateformat, timezone
from django.utils.translation import pgettext


def date_and_time(moment: datetime) -> str:
    # Django's own Korean format puts 오후 after the time.
    return dateformat.format(timezone.localtime(moment), pgettext("date format", "N j, Y, P"))


def zone_label(moment: datetime) -> str:
    """Like KST. Where a zone has no short name, like UTC+04."""
    name = timezone.localtime(moment).tzname() or ""
    return name if name.isalpha() else f"UTC{name}"
