"""Whether a nudge is still worth sending."""

from games.models import Channel, Invitation, Kind, Nudge, Seat, Status
from games.selectors.access import may_meet, may_see_game
from games.selectors.seat_links import open_link

_BEFORE_A_GAME = (Kind.INVITED, Kind.AWAITED, Kind.DECLINED, Kind.CLOSED, Kind.REMOVED)


def still_true(nudge: Nudge) -> bool:
    user, game = nudge.user, nudge.game
    wanted = user.mail_nudges if nudge.channel == Channel.MAIL else user.push_nudges
    if not (wanted and user.is_active):
        return False
    if nudge.sender and not may_meet(nudge.sender, user):
        return False
    seat = game.acting_seat(user.pk)
    if nudge.kind in _BEFORE_A_GAME:
        return _still_true_of_the_table(nudge, seat)
    if seat is None or not may_see_game(user, game):
        return False
    if nudge.kind == Kind.OUT:
        return game.status == Status.PLAYING and seat.seen_ply <= nudge.ply
    if nudge.kind == Kind.OVER:
        return not seat.saw_the_end
    if game.status != Status.PLAYING or seat.has_left:
        return False
    if nudge.kind == Kind.STARTED:
        here = [one.number for one in game.seats_at(user.pk)]
        return seat.seen_ply < 0 and not game.moves.filter(seat__in=here, source="player").exists()
    if nudge.kind == Kind.RELINKED and not open_link(game):
        return False
    if game.ply != nudge.ply:
        return False
    return nudge.kind != Kind.TURN or seat.seen_ply < nudge.ply


def _still_true_of_the_table(nudge: Nudge, seat: Seat | None) -> bool:
    game = nudge.game
    if nudge.kind == Kind.INVITED:
        return game.invitations.filter(guest=nudge.user, state=Invitation.State.OPEN).exists()
    if nudge.kind in (Kind.CLOSED, Kind.REMOVED):
        return nudge.user.news.filter(game=game, kind=nudge.kind, is_read=False).exists()
    if game.status != Status.WAITING or seat is None:
        return False
    if seat.here_at and seat.here_at > nudge.created_at:
        return False
    if nudge.kind == Kind.AWAITED:
        return len(game.seated) == game.size
    return nudge.user.news.filter(game=game, kind=nudge.kind, is_read=False).exists()
