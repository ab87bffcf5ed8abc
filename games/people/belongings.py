"""What becomes of the rows of accounts and of play when a player is merged, erased or exported."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.utils.translation import ngettext_lazy

from accounts.models import Block, Consent, Letter, Ticket, User
from games.people.ownership import (
    BY_SERVICE,
    GOES,
    MOVES,
    OF_OTHERS,
    OF_THE_SITE,
    STAYS,
    Belonging,
    Section,
)
from games.play.models import (
    Game,
    Invitation,
    LastChoices,
    News,
    Note,
    NoteReader,
    Poke,
    Seat,
    Vacation,
)

_INVITATIONS = Section(
    "invitations", "game sender__username guest__username=invitee__username state sent_at"
)
_CONSENTS = Section("consents", "user__username owner__username is_given")
_SEATS = Section("seats", "game number defence auto_wake left_ply rank points finished_at")
_PEOPLE = Section("people_on_this_device", "username nickname avatar")
_ADDRESSES = Section("email_addresses", "email verified")
_SOME_GAMES = ngettext_lazy("%(count)s game", "%(count)s games", "count")
_SOME_PEOPLE = ngettext_lazy(
    "%(count)s person on this device", "%(count)s people on this device", "count"
)
ALL = [
    Belonging(Seat, "user", BY_SERVICE, STAYS, _SEATS, _SOME_GAMES),
    Belonging(Seat, "holder", BY_SERVICE, BY_SERVICE, "the seat is its player's"),
    Belonging(Game, "host", MOVES, STAYS, "its seat is listed"),
    Belonging(User, "device_of", MOVES, BY_SERVICE, _PEOPLE, _SOME_PEOPLE),
    Belonging(User, "maker", STAYS, BY_SERVICE, Section("bots", "username date_joined")),
    Belonging(Consent, "user", MOVES, GOES, _CONSENTS),
    Belonging(Consent, "owner", MOVES, GOES, _CONSENTS),
    Belonging(Block, "user", MOVES, GOES, Section("blocked", "blocked__username")),
    Belonging(Block, "blocked", MOVES, GOES, OF_OTHERS),
    Belonging(Invitation, "invitee", MOVES, GOES, _INVITATIONS),
    Belonging(Invitation, "sender", MOVES, STAYS, _INVITATIONS),
    Belonging(LastChoices, "user", MOVES, GOES, Section("last_choices", "fields")),
    Belonging(Vacation, "user", MOVES, GOES, Section("vacations", "starts_at ends_at")),
    Belonging(Poke, "sender", MOVES, GOES, Section("pokes", "game at")),
    Belonging(News, "user", MOVES, GOES, Section("news", "game kind at")),
    Belonging(News, "about", MOVES, STAYS, "it is for another player"),
    Belonging(Note, "author", MOVES, GOES, Section("notes", "game ply text sticker phrase at")),
    Belonging(NoteReader, "user", MOVES, GOES, OF_OTHERS),
    Belonging(EmailAddress, "user", BY_SERVICE, BY_SERVICE, _ADDRESSES),
    Belonging(Letter, "user", MOVES, GOES, "its link opens the account"),
    Belonging(Ticket, "user", GOES, GOES, "it opens the account"),
    Belonging(Ticket, "issuer", MOVES, GOES, "it opens an account"),
    Belonging(LogEntry, "user", STAYS, STAYS, OF_THE_SITE),
    Belonging(User.groups.through, "user", GOES, GOES, OF_THE_SITE),
    Belonging(User.user_permissions.through, "user", GOES, GOES, OF_THE_SITE),
]
