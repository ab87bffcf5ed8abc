"""Links that sign someone in, and what they change for a player whom another looked after."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import services, tickets
from accounts.models import Consent, PlayerKind, Ticket, User
from games.people import hooks
from games.play.refusals import NotYours, Refused
from games.play.selectors import access
from games.play.selectors.access import Right
from games.play.services import holding, vacations
from games.play.services.locks import lock, lock_open_games, lock_roster, lock_user, reread

from . import parting


@transaction.atomic
def issue_link(
    *, user: User, player: User, then: str = "", life: timedelta = tickets.LINK_LIFE
) -> str:
    user = lock_user(user, Right.MANAGE_ACCOUNT)
    player = User.objects.get(pk=player.pk)
    if not access.may_change(user, player):
        raise NotYours(
            "not_in_your_care",
            _("That member has an account of their own, which only they can change."),
        )
    return tickets.issue_link(player, then, life, issuer=None if player == user else user)


def find_link(key: str, browser: str) -> Ticket | None:
    """One that was made for another ends when its maker stops looking after them."""
    ticket = tickets.find_link(key, browser)
    if ticket and ticket.user and ticket.issuer and not ticket.is_spent:
        return ticket if access.may_change(ticket.issuer, ticket.user) else None
    return ticket


def why_not_here(reader: User | None, player: User) -> str:
    if reader and reader.is_guest and player.device_of_id == reader.pk:
        said = _("Open this link on the other device. Here, “%(name)s” plays with you already.")
        return said % {"name": player.name}
    return ""


@transaction.atomic
def spend_link(key: str, browser: str, *, reader: User | None, as_parent: bool) -> Ticket | None:
    """Whoever was looked after has a sign-in of their own from now on. But a child whose parent is
    signed in moves onto that device. The ticket's user is the player as they are afterwards."""
    lock_roster()
    ticket, reader = find_link(key, browser), reader and reread(reader)
    if ticket is None or ticket.user is None or ticket.is_spent:
        return ticket
    player = ticket.user
    if said := why_not_here(reader, player):
        raise Refused("wrong_device", said)
    if not tickets.spend(key, browser):
        return None
    if (
        player.kind == PlayerKind.CHILD
        and reader
        and as_parent
        and access.may_adopt(reader, player)
    ):
        _adopt(player, reader)
    elif player.kind in (PlayerKind.LOCAL, PlayerKind.CHILD):
        _give_own_sign_in(player)
    else:
        return ticket
    tickets.keep_only(ticket, player)
    return ticket


@transaction.atomic
def adopt(*, child: User, parent: User) -> None:
    """For a child who was handed over before their parent signed in."""
    lock_roster()
    child, parent = reread(child), reread(parent)
    if child.is_guest and access.may_adopt(parent, child):  # or else it is a second tap
        _adopt(child, parent)


def _give_own_sign_in(player: User) -> None:
    """The device that they played on can still seat them. What a keeper allowed ends."""
    lock_open_games([player])
    hooks.changing_custody(player)
    if player.device_of:
        Consent.objects.update_or_create(
            user=player, owner=player.device_of, defaults={"is_given": True}
        )
    else:
        Consent.objects.filter(user=player).delete()
    services.become_guest(player)
    holding.release_lapsed(player)


def _adopt(child: User, parent: User) -> None:
    """They stay a player of their own, in their circle and in their running games."""
    game_ids = lock_open_games([child])
    hooks.changing_custody(child)
    parting.leave_rooms(child)
    vacations.end(child.pk)
    Consent.objects.filter(Q(user=child) | Q(owner=child)).delete()
    child.people_here.update(device_of=parent)
    services.become_local(child, parent)
    holding.release_lapsed(child)
    child.seats.filter(finished_at=None).update(holder=parent)
    for game_id in game_ids:
        holding.rehome(lock(game_id), former=child.pk)
