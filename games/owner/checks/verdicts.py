"""What a check says."""

from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from games.play.presenters import times

WAIT_SECONDS = 5  # for any server that a check asks


class State(StrEnum):
    WORKS = auto()
    FAILS = auto()
    OFF = auto()  # it is not set up
    UNTRIED = auto()


class Verdict(NamedTuple):
    state: State
    says: str
    advice: str = ""
    to_type: str = ""  # a command or a setting, which the advice leads up to
    detail: str = ""  # another program's own words


def when(moment: datetime) -> str:
    return f"{times.date_and_time(moment)} {times.zone_label(moment)}"
