"""Whether a nudge is still worth sending."""

from games.models import Channel, Invitation, Kind, Nudge, Status
from games.selectors.policy import may_meet


def still_true(nudge: Nudge) -> bool:
    user, game = nudge.user, nudge.game
    wanted = user.mail_nudges if nudge.channel == Channel.MAIL else user.push_nudges
    if not (wanted and user.is_active):
        return False
    if nudge.sender and not may_meet(nudge.sender, user):
        return False
    if nudge.kind == Kind.INVITED:
        return game.invitations.filter(guest=user, state=Invitation.State.OPEN).exists()
    seat = game.seat_of(user.pk)
    if seat is None:
        return False
    if nudge.kind == Kind.OVER:
        return not seat.saw_the_end
    if game.status != Status.PLAYING or seat.has_left:
        return False
    if nudge.kind == Kind.STARTED:
        return (
            seat.seen_ply < 0 and not game.moves.filter(seat=seat.number, source="player").exists()
        )
    if game.ply != nudge.ply:
        return False
    return nudge.kind != Kind.TURN or seat.seen_ply < nudge.ply
