"""Who knows whom. A chosen nickname could carry a message, so strangers are never shown one."""

from collections.abc import Iterable

from django.conf import settings
from django.db.models import QuerySet

from accounts.models import PlayerKind, User
from games.play.models import Game, Seat, Status
from sleepingqueens.runtime.database.prepared import Prepared

from .access import companions

FAMILY = 20  # with more players than this, a site has strangers


def friends_among(reader: User | None, people: Iterable[User]) -> set[int]:
    """Those who have sat at a private table with the reader, or share a device or a circle."""
    people = list(people)
    if reader is None or not people:
        return set()
    together = Seat.objects.filter(
        user__in=people, game__among_strangers=False, game__seats__user=reader
    )
    here = {p.pk for p in people if reader.pk in (p.pk, p.device_of_id)}
    met = here | set(together.values_list("user", flat=True).distinct())
    return met | companions(reader, {person.pk for person in people} - met)


def has_strangers(reader: User | None) -> bool:
    """Whether there is anyone to meet in a lobby. A site that is by invitation has nobody."""
    if settings.SIGNUP != "open" or reader is None:
        return settings.SIGNUP == "open"
    players = _some_players()
    return len(players) > FAMILY or bool({p.pk for p in players} - friends_among(reader, players))


@Prepared
def _some_players() -> QuerySet[User]:
    with_a_browser = User.objects.filter(
        is_active=True, kind__in=(PlayerKind.MEMBER, PlayerKind.GUEST)
    )
    return with_a_browser.order_by("-pk")[: FAMILY + 1]


def have_played(user: User, other: User) -> bool:
    return user.seats.filter(game__seats__user=other, game__started_at__isnull=False).exists()


def met_in_the_lobby(user: User, others: Iterable[User]) -> bool:
    """Whether the player knows any of the others from public tables alone."""
    others = list(others)
    met = Seat.objects.filter(user__in=others, game__among_strangers=True, game__seats__user=user)
    ids = set(met.values_list("user", flat=True).distinct())
    return bool(ids - friends_among(user, [other for other in others if other.pk in ids]))


def is_unmet(game: Game, reader: User | None) -> bool:
    """Whether the reader is invited by name to a table of someone whom they do not know."""
    if reader is None or game.status != Status.WAITING or game.seat_of(reader.pk):
        return False
    if game.among_strangers or not any(s.user and _has_two_names(s.user) for s in game.seated):
        return False  # it would change no name
    is_invited = game.invitations.filter(invitee=reader).exists()
    return bool(is_invited and game.host and not friends_among(reader, [game.host]))


def names_for(reader: User | None, people: Iterable[User]) -> dict[int, str]:
    """By user, for a list that is about no one table."""
    people = list(people)
    friends = friends_among(reader, [person for person in people if _has_two_names(person)])
    return {p.pk: p.name if p.pk in friends or p == reader else p.public_name for p in people}


def name_in_news(person: User, reader: User | None, game: Game | None) -> str:
    """A table that closed has no seats left to show that the two had met."""
    if reader and game and _has_two_names(person) and not game.among_strangers:
        by_name = game.invitations.filter(invitee__in=(person, reader), sender__isnull=False)
        if not by_name.exists():
            return person.name
    return names_for(reader, [person])[person.pk]


def _has_two_names(person: User) -> bool:
    return person.name != person.public_name
