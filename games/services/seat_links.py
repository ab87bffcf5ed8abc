"""A link that gives a guest's seat, and nothing else of theirs, to another browser."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.selectors import kept_apart
from games.models import Game, Kind, SeatLink
from games.selectors.access import Right
from games.selectors.seat_links import lost_seat, may_agree, may_issue, open_link, works_from

from . import nudging
from .locks import lock, lock_user, publish, require_seat
from .refusals import NotYours, Refused

State = SeatLink.State


@transaction.atomic
def issue(*, game_id: str, user_id: int) -> None:
    game = lock(game_id)
    if game.host_id != user_id:
        raise NotYours(_("Only the host can do that."))
    if open_link(game):
        return
    seat = lost_seat(game)
    if not (seat and seat.user and may_issue(game, user_id)):
        raise Refused(
            _(
                "Such a link is for a guest who has been silent for a day, at a private, unrated table."
            )
        )
    SeatLink.objects.create(game=game, seat=seat, ply=game.ply)
    nudging.tell(game, Kind.RELINKED, [seat.user], sender=game.host)
    publish(game)


@transaction.atomic
def agree(*, game_id: str, user_id: int) -> None:
    game = lock(game_id)
    require_seat(game, user_id)
    link = _require_link(game)
    if link.state == State.ISSUED:
        if not may_agree(game, link, user_id):
            raise NotYours(_("Another player at the table must agree."))
        link.state = State.AGREED
        link.save()
        publish(game)


@transaction.atomic
def void(*, game_id: str, user_id: int) -> None:
    game = lock(game_id)
    require_seat(game, user_id)
    if link := open_link(game):
        if user_id not in (link.seat.user_id, game.host_id):
            raise NotYours(_("Only the seat’s player or the host can void the link."))
        _settle(link, State.VOID)
        publish(game)


@transaction.atomic
def take(*, game_id: str, key: str, user: User) -> Game:
    user = lock_user(user, Right.MEET_STRANGERS)
    game = lock(game_id)
    if game.seat_links.filter(key=key, state=State.USED, seat__user=user).exists():
        return game  # a second tap
    link, seat = _require_link(game), lost_seat(game)
    if link.key != key or seat is None or seat.user_id is None:
        raise Refused(_("This link no longer works."))
    if works_from(link) > timezone.now():
        raise Refused(_("This link works once another player agrees, or a day after it was made."))
    others = [other.user_id for other in game.seated if other.user_id and other is not seat]
    if game.seat_of(user.pk) or kept_apart(user, others):
        raise NotYours(_("You cannot take this seat."))
    former = seat.user_id
    for moved in game.seats_at(former):
        moved.user, moved.holder = (user, None) if moved is seat else (moved.user, user)
        moved.save(update_fields=["user", "holder"])
    game.ready_seat = None
    _settle(link, State.USED)
    publish(game, also=(former,))
    return game


def _require_link(game: Game) -> SeatLink:
    link = open_link(game)
    if link is None:
        raise Refused(_("This link no longer works."))
    return link


def _settle(link: SeatLink, state: SeatLink.State) -> None:
    link.state, link.settled_at = state, timezone.now()
    link.save()
