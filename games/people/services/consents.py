"""Who may be seated on whose device: asking, agreeing, and ending it."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Consent, User
from games.play import jobs
from games.play.refusals import NotYours, Refused
from games.play.selectors import access
from games.play.selectors.access import Right
from games.play.selectors.players import seats_played_by
from games.play.services import holding
from games.play.services.locks import lock_roster, lock_user

from . import deletion


@transaction.atomic
def ask(*, owner: User, person: User) -> None:
    """Only someone in one of the owner's circles can be asked."""
    owner = lock_user(owner, Right.SEAT_OTHERS)
    if person == owner or not (
        access.companions(owner, [person.pk]) and access.may_meet(owner, person)
    ):
        raise NotYours("not_in_your_circles", _("You can ask only the people in your circles."))
    if not access.seatable(owner, [person]):
        Consent.objects.get_or_create(user=person, owner=owner)
        jobs.announce_inboxes([person.device_of_id or person.pk])


@transaction.atomic
def allow(*, user: User, person: User, owner: User) -> None:
    """By the person, or by whoever looks after them."""
    if not access.may_change(lock_user(user), User.objects.get(pk=person.pk)):
        raise NotYours(
            "not_in_your_care", _("Only they, or whoever looks after them, can allow that.")
        )
    Consent.objects.filter(user=person, owner=owner).update(is_given=True)


@transaction.atomic
def end(*, user: User, person: User, owner: User | None) -> None:
    """By either side. With no `owner`, for every device. The seats there go back to the person."""
    lock_roster()
    if user == owner or access.may_change(user, User.objects.get(pk=person.pk)):
        Consent.objects.filter(Q(owner=owner) if owner else Q(), user=person).delete()
        holding.release_lapsed(person)


def forget_local(*, owner: User, person: User) -> None:
    """Someone with no sign-in of their own is erased, and their games against bots end."""

    def is_free_to_go(person: User) -> bool:
        games = (seat.game for seat in seats_played_by(person))
        if person.device_of_id == owner.pk and not all(game.is_solo for game in games):
            said = _("“%(name)s” is still in a game. Finish it first.")
            raise Refused("still_playing", said % {"name": person.name})
        return person.device_of_id == owner.pk

    deletion.delete_account(person, only_if=is_free_to_go)
