"""What becomes of a player's circles when their account is erased, or merged into another."""

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.circles.models import Circle, Entrant, Meeting, Member
from games.circles.selectors import has_children
from games.services.ledger import Ledger

from . import counting, keeping
from .locks import announce


def erase(user: User) -> None:
    """A circle with no other keeper passes to its oldest member. Children in care never do."""
    for own in user.memberships.select_related("circle"):
        with transaction.atomic():
            circle = Circle.objects.select_for_update(no_key=True).filter(pk=own.circle_id).first()
            is_kept = circle is None or _stays_kept(circle, user)
            if is_kept:
                user.memberships.filter(circle=own.circle_id).delete()
                announce(own.circle_id)
        if not is_kept:
            keeping.dissolve(own.circle)
    with transaction.atomic():
        Ledger.locked()
        user.game_days.all().delete()
        user.circle_wins.all().delete()
        Meeting.objects.filter(Q(first=user) | Q(second=user)).delete()


def _stays_kept(circle: Circle, leaving: User) -> bool:
    others = circle.members.exclude(user=leaving).select_related("user").order_by("joined_at", "pk")
    if others.filter(is_keeper=True).exists():
        return True
    if has_children(circle):
        return False
    heir = next((member for member in others if keeping.may_keep(circle, member)), None)
    return bool(heir and others.filter(pk=heir.pk).update(is_keeper=True))


def merge(guest: User, user: User) -> None:
    """After the guest's seats have become the account's."""
    counted = Circle.objects.filter(Q(wins__user=guest) | Q(members__user=guest))
    circles = list(counted.distinct())
    for theirs in guest.memberships.all():
        own = user.memberships.filter(circle=theirs.circle_id).first()
        if own is None:
            theirs.user = user
        elif theirs.state == Member.State.IN and own.state != Member.State.REMOVED:
            own.state, own.is_keeper = theirs.state, own.is_keeper or theirs.is_keeper
            own.save()
            theirs.is_keeper = False
        theirs.save()
    guest.game_days.exclude(day__in=user.game_days.values("day")).update(user=user)
    Entrant.objects.filter(user=guest).update(is_here=False)
    for circle in circles:
        counting.recount(circle)
        announce(circle.id)
