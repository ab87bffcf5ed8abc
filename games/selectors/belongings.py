"""Every way in which a row can point at a player, and what a merge, an erasure and an export do
with it. A feature lists its own, and a test fails for any that nobody lists."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain
from typing import Any, NamedTuple

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db.models import Model, Q, QuerySet
from django.utils.translation import ngettext_lazy

from accounts.models import Block, Consent, Letter, Ticket, User
from games import features
from games.models import (
    Game,
    Invitation,
    LastChoices,
    Month,
    News,
    Nudge,
    Poke,
    PushSubscription,
    Rating,
    Recount,
    Report,
    Review,
    Rivalry,
    Seat,
    Standing,
    Upload,
    Vacation,
)


class Fate(Enum):
    MOVES = auto()  # to the account. Where that has such a row already, the account's stays.
    GOES = auto()
    IS_CLEARED = auto()  # the row stays, and names nobody
    STAYS = auto()  # with the nameless row that is left of the player
    IS_RECOUNTED = auto()  # from the games, once they have moved
    BY_SERVICE = auto()  # the service, or the feature's hook in it, decides row by row


MOVES, GOES, IS_CLEARED, STAYS, IS_RECOUNTED, BY_SERVICE = Fate


class Section(NamedTuple):
    """A list in the player's download. No columns means all."""

    name: str
    columns: str = ""
    only: Q = Q()


class Belonging(NamedTuple):
    model: type[Model]
    field: str
    merged: Fate
    erased: Fate
    exported: Section | str  # or why not
    offered: Any = None  # how the offer of a merge names some of them

    def of(self, user: User) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.field: user})


OF_OTHERS = "it is another player's doing"
OF_THE_SITE = "the site keeps it for its own work"
_INVITATIONS = Section("invitations", "game sender__username guest__username state sent_at")
_CONSENTS = Section("consents", "user__username owner__username is_given")
_SEATS = Section("seats", "game number defence auto_wake left_ply rank points finished_at")
_PEOPLE = Section("people_on_this_device", "username nickname avatar")
_RIVALS = Section("head_to_head", "opponent__username games ahead behind")
_REPORTS = Section("reports", "player__username reason made_at")
_NUDGES = Section("nudges", "game kind channel state created_at")
_ADDRESSES = Section("email_addresses", "email verified")
_SOME_GAMES = ngettext_lazy("%(count)s game", "%(count)s games", "count")
_SOME_PEOPLE = ngettext_lazy(
    "%(count)s person on this device", "%(count)s people on this device", "count"
)

_CORE = [
    Belonging(Seat, "user", BY_SERVICE, STAYS, _SEATS, _SOME_GAMES),
    Belonging(Seat, "holder", BY_SERVICE, BY_SERVICE, "the seat is its player's"),
    Belonging(Game, "host", MOVES, STAYS, "its seat is listed"),
    Belonging(User, "device_of", MOVES, BY_SERVICE, _PEOPLE, _SOME_PEOPLE),
    Belonging(Consent, "user", MOVES, GOES, _CONSENTS),
    Belonging(Consent, "owner", MOVES, GOES, _CONSENTS),
    Belonging(Block, "user", MOVES, GOES, Section("blocked", "blocked__username")),
    Belonging(Block, "blocked", MOVES, GOES, OF_OTHERS),
    Belonging(Invitation, "guest", MOVES, GOES, _INVITATIONS),
    Belonging(Invitation, "sender", MOVES, STAYS, _INVITATIONS),
    Belonging(LastChoices, "user", MOVES, GOES, Section("last_choices", "fields")),
    Belonging(Vacation, "user", MOVES, GOES, Section("vacations", "starts_at ends_at")),
    Belonging(Poke, "sender", MOVES, GOES, Section("pokes", "game at")),
    Belonging(Nudge, "user", MOVES, GOES, _NUDGES),
    Belonging(Nudge, "sender", MOVES, GOES, "it is for another player"),
    Belonging(News, "user", MOVES, GOES, Section("news", "game kind at")),
    Belonging(News, "about", MOVES, STAYS, "it is for another player"),
    # Each ends with its session, and a browser that signs in subscribes again by itself.
    Belonging(PushSubscription, "user", GOES, GOES, Section("push_browsers", "endpoint")),
    Belonging(Report, "reporter", MOVES, IS_CLEARED, _REPORTS),
    Belonging(Report, "player", MOVES, GOES, OF_OTHERS),
    Belonging(Review, "asked_by", MOVES, IS_CLEARED, Section("reviews", "game asked_at")),
    Belonging(Upload, "user", MOVES, GOES, Section("uploads", "id record created_at")),
    Belonging(Standing, "user", IS_RECOUNTED, STAYS, Section("standing")),
    Belonging(Rivalry, "user", IS_RECOUNTED, STAYS, _RIVALS),
    Belonging(Rivalry, "opponent", IS_RECOUNTED, STAYS, "it mirrors the player's own row"),
    # A guest has no rated games.
    Belonging(Rating, "user", STAYS, STAYS, Section("ratings", "game rating change at")),
    Belonging(Month, "user", STAYS, STAYS, Section("months", "month games wins above_chance")),
    Belonging(Recount, "user", STAYS, STAYS, OF_THE_SITE),
    Belonging(EmailAddress, "user", BY_SERVICE, BY_SERVICE, _ADDRESSES),
    Belonging(Letter, "user", MOVES, GOES, "its link opens the account"),
    Belonging(Ticket, "user", GOES, GOES, "it opens the account"),
    Belonging(Ticket, "issuer", MOVES, GOES, "it opens an account"),
    Belonging(LogEntry, "user", STAYS, STAYS, OF_THE_SITE),
    Belonging(User.groups.through, "user", GOES, GOES, OF_THE_SITE),
    Belonging(User.user_permissions.through, "user", GOES, GOES, OF_THE_SITE),
]


def belongings() -> list[Belonging]:
    return [*_CORE, *chain.from_iterable(features.load(features.BELONGINGS))]


def offer_of(guest: User) -> list[str]:
    """What a merge would bring along, in words."""
    counts = ((one.offered, one.of(guest).count()) for one in belongings() if one.offered)
    return [said % {"count": count} for said, count in counts if count]


def sections_of(user: User) -> Iterator[tuple[str, QuerySet[Any, Any]]]:
    rows: dict[tuple[Section, type[Model]], Q] = {}
    for one in belongings():
        if isinstance(one.exported, Section):
            key = one.exported, one.model
            rows[key] = rows.get(key, Q()) | Q(**{one.field: user})
    for (section, model), theirs in rows.items():
        found = model._default_manager.filter(theirs, section.only)
        yield section.name, found.values(*section.columns.split())
