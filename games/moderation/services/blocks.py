"""Keeping two players apart."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Block, Consent, User
from games.play.models import Game, News, Status
from games.play.refusals import Invalid, Refused
from games.play.services import holding, news, tables
from games.play.services.invitations import State, answer, decline
from games.play.services.locks import lock_open_games, lock_roster, lock_user


def block(*, user: User, other: User) -> None:
    """Keep two players apart, at the tables that are already waiting too."""
    other = other.device_of or other  # blocking a local player blocks the device's owner
    if user == other:
        raise Invalid("that_is_you", _("You cannot block yourself."))
    with transaction.atomic():
        lock_roster()
        lock_user(user)
        Block.objects.get_or_create(user=user, blocked=other)
        for one, owner in ((user, other), (other, user)):
            Consent.objects.filter(Q(user=one) | Q(user__device_of=one), owner=owner).delete()
        lock_open_games([user, other])
        holding.release_lapsed(user)
        holding.release_lapsed(other)
    waiting = Game.objects.filter(status=Status.WAITING)
    for person in (user, other):
        waiting = waiting.filter(
            Q(pk__in=person.seats.filter(finished_at=None).values("game"))
            | Q(pk__in=person.invitations.filter(state=State.OPEN).values("game"))
        )
    for game in waiting:
        with suppress(Refused):  # the game began meanwhile
            if game.host_id == user.pk:
                _turn_away(game.id, user, other)
            else:
                decline(game_id=game.id, user_id=user.pk)
                tables.stand_up(game_id=game.id, user_id=user.pk)


@transaction.atomic
def _turn_away(game_id: str, host: User, invitee: User) -> None:
    game = tables.lock_as_host(game_id, host.pk)
    if seat := game.seat_of(invitee.pk):
        news.tell_seated(game, News.Kind.REMOVED, [invitee])
        tables.unseat(game, seat)
    else:
        answer(game, invitee.pk, State.CLOSED)


def unblock(*, user: User, other: User) -> None:
    Block.objects.filter(user=user, blocked=other).delete()
