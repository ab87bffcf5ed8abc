"""Each thing that a player can be told is a subclass of `Kind`. Those about a game are in games.py."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime, timedelta
from hashlib import sha256
from typing import ClassVar, NamedTuple

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.expected import meant_for
from games.notifications.models import Channel, Nudge
from games.notifications.selectors import channels_of
from games.notifications.timing import after_quiet, next_at
from games.play.selectors.access import may_meet

# A nudge waits this long, and is dropped if the player sees the news on a page meanwhile.
GRACE = {
    Channel.MAIL: timedelta(seconds=60),
    Channel.PUSH: timedelta(seconds=15),
    Channel.CHAT: timedelta(seconds=30),
}
# By name. If two nudges on one topic are due together, the kind that was defined first is sent.
KINDS: dict[str, type["Kind"]] = {}


class Notice(NamedTuple):
    """What a message says on one topic. It is made in the player's language and time zone."""

    headline: str
    details: list[str]  # sentences under the headline
    recap: Sequence[str] = ()  # the moves that the player has not seen
    highlight: str = ""  # the one of those that matters most, where there is room for no more


class Kind(ABC):
    """Send one with `nudging.tell`. Its methods are asked when it is due, not when it is written."""

    name: ClassVar[str]  # it is stored, so it never changes
    goes_at_once = False  # skips the wait in which a player may see it on the page
    waits_for_digest = True
    is_tried_again = True  # in a chat, after no answer
    button = _("Take a look")  # in a mail

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            KINDS[cls.name] = cls

    def __init__(self, nudge: Nudge) -> None:
        # The user is the reader: for a player on another's device, its owner.
        self.nudge, self.user = nudge, nudge.user

    @abstractmethod
    def notice(self) -> Notice: ...

    @abstractmethod
    def path(self) -> str:
        """The path of the page that the nudge links to."""

    @abstractmethod
    def is_still_true(self) -> bool: ...

    @property
    def topic(self) -> str:
        """A newer push replaces one on the same topic. Push services take 32 plain characters."""
        return sha256(f"{self.name} {self.nudge.subject}".encode()).hexdigest()[:20]

    @property
    def link(self) -> str:
        return settings.BASE_URL + meant_for(self.user.username, self.path())

    def is_worth_sending(self) -> bool:
        user, sender = self.user, self.nudge.sender
        is_wanted = self.nudge.channel in channels_of(user)
        if not (is_wanted and user.is_active) or (sender and not may_meet(sender, user)):
            return False
        return self.is_still_true()

    def first_moment(self, now: datetime) -> datetime:
        """The earliest time to send it, given the player's quiet hours and digest."""
        user, channel, moment = self.user, Channel(self.nudge.channel), self.nudge.created_at
        if channel == Channel.MAIL and user.digest_at and self.waits_for_digest:
            return max(now, next_at(user, user.digest_at, moment))
        return after_quiet(user, max(moment if self.goes_at_once else moment + GRACE[channel], now))


def kind_of(nudge: Nudge) -> Kind:
    return KINDS[nudge.kind](nudge)
