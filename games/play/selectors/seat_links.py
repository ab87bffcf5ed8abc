"""When a guest's seat may be given to another browser, because theirs is lost."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.play import limits
from games.play.models import Game, Seat, SeatLink, Status

from . import access, policy

State = SeatLink.State


def lost_seat(game: Game) -> Seat | None:
    """Of the guest whose browser the game is waiting for, at a table that allows such links."""
    if game.status != Status.PLAYING or game.to_move is None or game.bot_to_move:
        return None
    if game.among_strangers or game.is_rated or game.is_live:
        return None
    seat = game.seat_of(game.seated[game.to_move].device_id)
    is_a_guests = seat and seat.user and seat.user.is_guest
    return seat if is_a_guests and access.may_see_game(None, game) else None


def guests_waiting(game: Game) -> list[Seat]:
    """Whoever has a private room's link may be one of these, in another browser."""
    if game.status != Status.WAITING or game.among_strangers:
        return []
    seats = [
        seat for seat in game.seated if seat.user and seat.user.is_guest and not seat.holder_id
    ]
    return seats if seats and access.may_see_game(None, game) else []


def is_free_to_reclaim(game: Game, seat: Seat) -> bool:
    """No card is dealt yet, so only a host's seat is worth taking from someone. That needs a day."""
    return seat.user_id != game.host_id or (seat.here_at or game.created_at) < _ago(
        limits.LOST_AFTER
    )


def is_issuer(game: Game, user_id: int | None) -> bool:
    """The host makes a link. If it is the host who is lost, any other player can."""
    own, lost = game.seat_of(user_id), lost_seat(game)
    if lost is None or lost.user_id != game.host_id:
        return game.host_id == user_id
    return bool(own and not own.has_left and own.device_id != lost.user_id)


def open_link(game: Game) -> SeatLink | None:
    if not (lost_seat(game) and game.started_at) or game.started_at > _ago(limits.LOST_AFTER):
        return None
    links = game.seat_links.filter(ply=game.ply, state__in=(State.ISSUED, State.AGREED))
    return links.filter(issued_at__gt=_ago(limits.SEAT_LINK_LIFE)).first()


def may_issue(game: Game, user_id: int | None) -> bool:
    """After a link was voided or used, that takes another silent day."""
    if not (lost_seat(game) and is_issuer(game, user_id)):
        return False
    if not policy.is_silent(game, game.seated[game.to_move or 0], limits.LOST_AFTER):
        return False
    return not game.seat_links.filter(settled_at__gt=_ago(limits.LOST_AFTER)).exists()


def may_agree(game: Game, link: SeatLink, user_id: int | None) -> bool:
    """Any other player, but not on the device of the one who made the link."""
    own, lost = game.seat_of(user_id), lost_seat(game)
    if not (own and lost) or own.has_left or link.state != State.ISSUED:
        return False
    return own.device_id not in (link.issuer and link.issuer.device_id, lost.user_id)


def works_from(link: SeatLink) -> datetime:
    return link.issued_at if link.state == State.AGREED else link.issued_at + limits.LOST_AFTER


def _ago(span: timedelta) -> datetime:
    return timezone.now() - span
