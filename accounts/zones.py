from datetime import datetime
from functools import cache
from importlib.resources import files
from itertools import groupby
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext_lazy

# Where each of our languages is at home. Browsers name the other zones.
# Translators: The city, in the list of time zones.
_TRANSLATED = {"Asia/Seoul": gettext_lazy("Seoul")}


@cache
def zone_names() -> frozenset[str]:
    """From the tzdata package, so that every machine of a site knows the same ones."""
    return frozenset(files("tzdata").joinpath("zones").read_text().split())


@cache
def _cities() -> list[str]:
    """Each country's own zones, without the old and the duplicate names."""
    lines = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8").splitlines()
    return [line.split("\t")[2] for line in lines if not line.startswith("#")]


def by_offset(also: str) -> list[tuple[str, list[tuple[str, str]]]]:
    """Cities from west to east, under the time that it is there now."""
    now = timezone.now()
    names = {"UTC", *_cities(), *({also} & zone_names())}
    times = [(now.astimezone(ZoneInfo(name)), _city(name), name) for name in names]
    times.sort(key=lambda found: (found[0].utcoffset(), found[1]))
    return [
        (label, [(name, city) for _, city, name in group])
        for label, group in groupby(times, lambda found: _label(found[0]))
    ]


def _city(name: str) -> str:
    return str(_TRANSLATED.get(name) or name.rpartition("/")[2].replace("_", " "))


def _label(time: datetime) -> str:
    offset = f"{time:%z}"
    return f"{time:%H:%M} (UTC{offset[:3]}:{offset[3:]})"
