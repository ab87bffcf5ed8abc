"""What becomes of a player's circles when their kind changes, under the roster's lock."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.circles.models import Circle, DayTable, Entrant, Member
from games.circles.selectors import has_children
from games.play.refusals import Refused

from . import ending, joining, keeping
from .locks import announce, lock

State = Member.State


def erase(user: User) -> None:
    """A circle that only they keep passes on. With children, or with nobody to keep it, it ends."""
    for own in list(user.memberships.select_related("circle")):
        own.delete()
        announce(own.circle_id)
        is_kept = own.circle.members.filter(is_keeper=True).exists()
        if (
            own.is_keeper
            and not is_kept
            and (has_children(own.circle) or not _pass_on(own.circle, user))
        ):
            ending.close(own.circle)


@transaction.atomic
def find_heirs(guest: User) -> None:
    """For a guest who signs out for good. They stay a keeper, should another browser know them."""
    for own in guest.memberships.filter(is_keeper=True).order_by("circle"):
        _pass_on(lock(own.circle_id), guest)
        announce(own.circle_id)


def change_custody(player: User) -> None:
    """Their card ends. They stay in each circle, and a keeper says when they are at a game day."""
    if player.memberships.filter(is_keeper=True).exists():
        raise Refused(
            "keeps_a_circle",
            _("“%(name)s” keeps a circle, and so needs a sign-in.") % {"name": player.name},
        )
    player.memberships.update(card="", pictures="", signed_in_at=None)
    player.game_days.update(is_here=False)
    for circle_id in player.memberships.values_list("circle", flat=True):
        announce(circle_id)


def merge(guest: User, user: User) -> list[str]:
    """Returns the games of each game day in which both played one round. Those stay the guest's,
    or the account would have two results for it."""
    for theirs in guest.memberships.select_related("circle", "user"):
        _merge_member(theirs, user)
    return [game for theirs in guest.game_days.all() for game in _merge_entrant(theirs, user)]


def _pass_on(circle: Circle, leaving: User) -> bool:
    """To the oldest member, if need be. Returns whether someone else keeps it now."""
    others = circle.members.exclude(user=leaving).select_related("user").order_by("joined_at", "pk")
    if others.filter(is_keeper=True).exists():
        return True
    heir = next((member for member in others if keeping.may_keep(circle, member)), None)
    return bool(heir and others.filter(pk=heir.pk).update(is_keeper=True))


def _merge_member(theirs: Member, user: User) -> None:
    announce(theirs.circle_id)
    own = user.memberships.filter(circle=theirs.circle_id).first()
    if own is None:
        theirs.user = user
        return theirs.save()
    if own.state == State.REMOVED and theirs.state == State.IN and not theirs.is_keeper:
        return joining.part(theirs.circle, theirs, is_removed=True)  # no way back in
    if own.state != State.IN and theirs.state != State.REMOVED:
        own.state, own.joined_at = theirs.state, theirs.joined_at
    own.is_keeper |= theirs.is_keeper
    own.save()
    # A guest who keeps some seats stays in the standings, as someone on the account's device.
    theirs.is_keeper = False
    theirs.save()
    if theirs.state != State.IN:
        theirs.delete()
    return None


def _merge_entrant(theirs: Entrant, user: User) -> list[str]:
    own, _is_new = user.game_days.get_or_create(day=theirs.day, defaults={"is_here": False})
    user.game_days.filter(pk=own.pk).update(is_here=own.is_here or theirs.is_here)
    tables = DayTable.objects.filter(day=theirs.day)
    guests = tables.filter(game__seats__user=theirs.user_id)
    if not guests.filter(round__in=tables.filter(game__seats__user=user).values("round")).exists():
        theirs.delete()
        return []
    Entrant.objects.filter(pk=theirs.pk).update(is_here=False)
    return list(guests.values_list("game", flat=True))
