"""Brings a guest's games along to the account that their browser has signed in to."""

from django.db import transaction
from django.db.models import Q

from accounts.models import Block, User
from games import features
from games.models import Game, Invitation, Review, Seat, Status
from games.selectors.players import seats_played_by

from . import deletion, ledger, nudging, tables
from .locks import lock, lock_user, publish


@transaction.atomic
def bring_along(*, guest: User, user: User) -> None:
    """Where both had a seat, the guest keeps theirs and becomes someone who plays on this device."""
    locked = {person.pk: lock_user(person) for person in sorted((guest, user), key=lambda u: u.pk)}
    guest = locked[guest.pk]
    if not guest.is_guest:
        return  # a second tap
    for game_id in sorted(set(guest.seats.filter(finished_at=None).values_list("game", flat=True))):
        _bring_table(lock(game_id), guest, user)
    finished = guest.seats.filter(finished_at__isnull=False)
    together = user.seats.values("game")
    guest.held_seats.update(holder=user)
    Seat.objects.filter(user=user, holder=user).update(holder=None)
    finished.filter(game__in=together).update(holder=user)
    has_history = finished.exclude(game__in=together).update(user=user)
    guest.hosted.update(host=user)
    guest.people_here.exclude(pk=user.pk).update(device_of=user)
    _bring_the_rest(guest, user)
    if has_history:
        ledger.recount(guest, user)
    features.run(features.ON_MERGE, guest, user)
    if guest.seats.exists():
        _keep_as_local(guest, user)
    else:
        deletion.delete_account(guest)
    nudging.reconsider(user)


def _bring_table(game: Game, guest: User, user: User) -> None:
    seat, own = game.seat_of(guest.pk), game.seat_of(user.pk)
    if seat is None:
        return
    if game.host_id == guest.pk:
        game.host = user
    for held in game.seats_at(guest.pk):
        if held.holder_id == guest.pk:
            held.holder = None if held is own else user
            held.save(update_fields=["holder"])
    if own is None:
        seat.user = user
        game.invitations.filter(guest=user).delete()
    elif game.status == Status.WAITING:
        tables.unseat(game, seat)
    else:
        seat.holder = user
    if seat.pk:
        seat.save(update_fields=["user", "holder"])
    publish(game, "host", also=(guest.pk,))


def _bring_the_rest(guest: User, user: User) -> None:
    known = Q(game__in=user.invitations.values("game")) | Q(
        game__in=seats_played_by(user).values("game")
    )
    Invitation.objects.filter(guest=guest).exclude(known).update(guest=user)
    for block in Block.objects.filter(Q(user=guest) | Q(blocked=guest)):
        one, other = (user.pk if pk == guest.pk else pk for pk in (block.user_id, block.blocked_id))
        if one != other:
            Block.objects.get_or_create(user_id=one, blocked_id=other)
    Review.objects.filter(asked_by=guest).update(asked_by=user)
    guest.uploads.update(user=user)
    guest.reports.update(player=user)


def _keep_as_local(guest: User, user: User) -> None:
    guest.kind, guest.device_of, guest.last_seen_on, guest.email = "local", user, None, ""
    guest.set_unusable_password()  # a new one, which ends the guest's sessions
    guest.save()
    guest.emailaddress_set.all().delete()  # type: ignore[attr-defined]
    guest.nudges.all().delete()
