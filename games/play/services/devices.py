"""Several players on one device: who they are, the curtain, and open hands."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import guests
from accounts.avatars import AVATARS
from accounts.models import User
from accounts.names import GUEST_PREFIX, key_of
from games.play import limits
from games.play.models import Game, Status
from games.play.refusals import Invalid, NotYours, OverLimit, Refused
from games.play.selectors import players
from games.play.selectors.access import Right
from games.play.selectors.players import people_here
from games.play.selectors.tables import has_open_hands

from .locks import lock, lock_running, lock_user, publish, require
from .turns import moved_on


@transaction.atomic
def lift_curtain(*, game_id: str, user_id: int, ply: str = "") -> Game:
    """Nobody else is told. With `ply`, a second tap or an old tab cannot open the next hand."""
    game, seat = lock_running(game_id, user_id)
    # The last player left on a device may lift the curtain out of turn.
    if seat.is_covered and not game.is_shared_by(user_id):
        seat.is_covered = False
        seat.save(update_fields=["is_covered"])
        return game
    if ply and ply != str(game.ply):
        raise moved_on()
    if game.to_move != seat.number:
        raise Refused("not_your_turn", _("It is not your turn."))
    game.ready_seat = seat.number
    game.save(update_fields=["ready_seat"])
    return game


@transaction.atomic
def set_open_hands(*, game_id: str, user_id: int, are_open: bool) -> Game:
    game = lock(game_id)
    own = game.home_seat(user_id)
    if own is None:
        raise NotYours("not_a_player", _("You are not playing in this game."))
    if own.open_hands != are_open:
        own.open_hands, game.ready_seat = are_open, None
        own.save(update_fields=["open_hands"])
        publish(game)
    return game


def cover(game: Game, device_id: int | None) -> None:
    """Someone on this device is out of the game, and must not be shown the hand that is left."""
    left = [seat for seat in game.seats_at(device_id) if not seat.has_left]
    if len(left) == 1 and not has_open_hands(game, device_id):
        left[0].is_covered = True
        left[0].save(update_fields=["is_covered"])


def people_called(owner: User, names: Sequence[str], game: Game) -> list[User]:
    """Those on this device, those in the owner's circles, or new ones. An empty name is someone new."""
    require(owner, Right.SEAT_OTHERS)
    offers, found = players.offers(owner), []
    faces = {seat.user.avatar for seat in game.seated if seat.user}
    for name in names:
        person = _known_as(name, offers) if name else None
        if person is None:
            person = new_local(owner, name, faces)
            offers.append(players.Offer(person, "", True, True, False))
        if person in found:
            said = _("Two people here are called “%(name)s”. Give one of them another nickname.")
            raise Invalid("ambiguous_name", said % {"name": person.name})
        found.append(person)
    return found


@transaction.atomic
def add_person(*, owner: User, nickname: str, avatar: str) -> User:
    """A name that the device knows already adds nobody."""
    owner = lock_user(owner, Right.SEAT_OTHERS)
    if any(key_of(one.name) == key_of(nickname) for one in (owner, *people_here(owner))):
        said = _("Two people here are called “%(name)s”. Give one of them another nickname.")
        raise Invalid("ambiguous_name", said % {"name": nickname})
    kings = {
        face for face in AVATARS if face.startswith("king")
    }  # few children see themselves in one
    return new_local(owner, nickname, {owner.avatar, *kings}, avatar)


def new_local(owner: User, name: str, faces: set[str], avatar: str = "") -> User:
    remembered = people_here(owner)
    if len(remembered) >= limits.PEOPLE_HERE:
        said = _("This device remembers %(limit)s people already. Forget one first.")
        raise OverLimit("device_full", said % {"limit": limits.PEOPLE_HERE})
    taken = faces | {other.avatar for other in remembered}
    return guests.make_local(
        owner, nickname=name, other_faces=AVATARS.keys() - {avatar} if avatar else taken
    )


def _known_as(name: str, offers: Sequence[players.Offer]) -> User | None:
    """A ticked face sends a username. A typed name means someone on the device before anyone else."""
    key = key_of(name)
    called = [
        offer for offer in offers if key in map(key_of, (offer.person.name, offer.person.username))
    ]
    matches = (
        [offer for offer in called if offer.person.username == name and not offer.person.is_member]
        or [offer for offer in called if offer.person.username == name and offer.is_seatable]
        or [offer for offer in called if offer.is_remembered][:1]
        or called
    )
    if not matches:
        if name.startswith(GUEST_PREFIX):
            raise Refused("cannot_seat", _("That person can no longer be seated on this device."))
        return None
    offer = matches[0]
    about = {"name": offer.person.name, "circle": offer.circles}
    if len(matches) > 1:
        raise Invalid(
            "ambiguous_name",
            _("Your circles have more than one “%(name)s”. Tap the one you mean.") % about,
        )
    if not offer.is_seatable:
        said = _(
            "“%(name)s” is in %(circle)s, and has not agreed to play on your device. "
            "Tap their name under “Ask first”. If this is someone else, type another nickname."
        )
        raise Refused("needs_consent", said % about)
    return offer.person


def save_looks(person: User) -> None:
    """The rooms that they sit in show it at once, and running games with their next move."""
    person.save()
    for game_id in person.seats.filter(finished_at=None, game__status=Status.WAITING).values_list(
        "game", flat=True
    ):
        with transaction.atomic():
            publish(lock(game_id))
