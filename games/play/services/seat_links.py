"""Gives a guest's seat, and nothing else of theirs, to another browser: by a link once the cards
are dealt, and before that on their word."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.selectors import kept_apart
from games.play import hooks
from games.play.models import NO_PLAN, Game, Invitation, News, Seat, SeatLink, Status
from games.play.refusals import NotYours, Refused
from games.play.selectors.access import Right
from games.play.selectors.policy import NoSeat, why_no_seat
from games.play.selectors.seat_links import (
    guests_waiting,
    is_free_to_reclaim,
    is_issuer,
    lost_seat,
    may_agree,
    may_issue,
    open_link,
    works_from,
)

from . import holding, news, tables
from .locks import lock, lock_user, publish, require_seat

State = SeatLink.State


@transaction.atomic
def issue(*, game_id: str, user_id: int) -> None:
    game = lock(game_id)
    if not is_issuer(game, user_id):
        raise NotYours("not_host", _("Only the host can do that."))
    if open_link(game):
        return
    seat = lost_seat(game)
    if not (seat and seat.user and may_issue(game, user_id)):
        raise Refused(
            "seat_not_lost",
            _(
                "Such a link is for a guest who has been silent for a day, at a private, unrated table."
            ),
        )
    issuer = game.seat_of(user_id)
    SeatLink.objects.create(game=game, seat=seat, issuer=issuer, ply=game.ply)
    hooks.seat_link_made(game, seat.user, issuer.user if issuer else None)
    publish(game)


@transaction.atomic
def agree(*, game_id: str, user_id: int) -> None:
    game = lock(game_id)
    require_seat(game, user_id)
    link = _require_link(game)
    if link.state == State.ISSUED:
        if not may_agree(game, link, user_id):
            raise NotYours("needs_another_player", _("Another player at the table must agree."))
        link.state = State.AGREED
        link.save()
        publish(game)


@transaction.atomic
def void(*, game_id: str, user_id: int) -> None:
    game = lock(game_id)
    require_seat(game, user_id)
    if link := open_link(game):
        if game.seat_of(user_id) not in (link.seat, link.issuer):
            raise NotYours(
                "not_your_link", _("Only the seat’s player, or whoever made the link, can void it.")
            )
        _settle(link, State.VOID)
        publish(game)


@transaction.atomic
def take(*, game_id: str, key: str, user: User) -> Game:
    user = lock_user(user, Right.MEET_STRANGERS)
    game = lock(game_id)
    if game.seat_links.filter(key=key, state=State.USED, seat__user=user).exists():
        return game  # the form was sent twice
    link, seat = _require_link(game), lost_seat(game)
    if link.key != key or seat is None or seat.user_id is None:
        raise Refused("link_ended", _("This link no longer works."))
    if works_from(link) > timezone.now():
        raise Refused(
            "link_not_ready",
            _("This link works once another player agrees, or a day after it was made."),
        )
    _settle(link, State.USED)
    _move(game, seat, user)
    return game


@transaction.atomic
def reclaim(*, game_id: str, seat_number: str, user: User) -> Game:
    user = lock_user(user, Right.MEET_STRANGERS)
    game = lock(game_id)
    if game.seat_of(user.pk):
        return game  # the form was sent twice
    tables.require_waiting(game)
    seat = next((seat for seat in guests_waiting(game) if str(seat.number) == seat_number), None)
    if seat is None or seat.user is None:
        raise Refused("not_at_table", _("That guest is not at the table."))
    if not is_free_to_reclaim(game, seat):
        said = _(
            "“%(name)s” was here in the last day. If that is you, carry on in the first browser: "
            "“Continue on another device” in its menu brings you here. If it has forgotten you, "
            "come back tomorrow, or open a new table."
        )
        raise Refused("seat_not_lost", said % {"name": seat.user.name})
    if why_no_seat(game, user) is NoSeat.UNWELCOME:
        raise NotYours("unwelcome", _("You cannot take this seat."))
    if seat.user_id != game.host_id:
        news.tell_seated(game, News.Kind.REMOVED, [seat.user])
    game.invitations.filter(invitee=user).update(state=Invitation.State.CLOSED)
    _move(game, seat, user)
    return game


def _move(game: Game, seat: Seat, user: User) -> None:
    """In a running game, those who play only on that device come along. Nobody else has agreed to
    be played on this one."""
    others = [other.user_id for other in game.seated if other.user_id and other is not seat]
    if game.seat_of(user.pk) or kept_apart(user, others):
        raise NotYours("unwelcome", _("You cannot take this seat."))
    tables.require_room_for_a_game(user)
    former = seat.user_id
    held = [one for one in game.seats_at(former) if one is not seat]
    holding.release(
        one
        for one in held
        if game.status == Status.WAITING or not (one.user and one.user.device_of_id == former)
    )
    game.seats.filter(holder=former).update(holder=user, **NO_PLAN)
    game.seats.filter(pk=seat.pk).update(user=user, holder=None, here_at=timezone.now(), **NO_PLAN)
    game = lock(game.id)
    if game.host_id == former:
        game.host = user
    holding.rehome(game, "host", former=former)


def _require_link(game: Game) -> SeatLink:
    link = open_link(game)
    if link is None:
        raise Refused("link_ended", _("This link no longer works."))
    return link


def _settle(link: SeatLink, state: SeatLink.State) -> None:
    link.state, link.settled_at = state, timezone.now()
    link.save()
