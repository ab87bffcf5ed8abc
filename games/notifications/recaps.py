"""What a nudge says of a game, from a spectator's view, so that it can hold no secret."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.play.models import Game
from games.play.presenters.endings import announcement
from games.play.presenters.people import cast
from games.play.presenters.story import story
from games.play.presenters.times import date_and_time
from games.play.presenters.words import say
from games.play.selectors.access import as_seen_by
from games.play.selectors.audit import damage
from games.play.selectors.tables import Sight, occupants_of, sight_of, summary_of

RECAP_LINES = 6


def _sight(game: Game) -> Sight:
    """A damaged game gets a bare notice, so that the others in the same mail still go."""
    try:
        return sight_of(game, None)
    except Exception:
        if not damage(game.id):
            raise
        return Sight(summary_of(game), occupants_of(game), None, [], None, [])


def of_game(game: Game, user: User, *, with_result: bool) -> tuple[str, list[str], list[str]]:
    """The other players, how things stand, and the moves since the player's own last one."""
    game = as_seen_by(user, game)
    seat = game.acting_seat(user.pk)
    sight = _sight(game)
    players = cast(sight.occupants)
    here = {one.number for one in game.seats_at(user.pk)}
    elsewhere = [p for p in players if p.number not in here]
    others = ", ".join(p.label for p in elsewhere or players if not seat or p.number != seat.number)
    details, recap = [], []
    if seat and sight.view:
        own = [m.ply for m in sight.moves if m.event.seat == seat.number and m.source == "player"]
        lines = story(sight.moves, players, sight.view.rules)
        recap = [line.text for line in lines if line.ply > max(own, default=-1)][-RECAP_LINES:]
    if with_result and sight.view:
        details = list(announcement(sight.summary.ending, sight.view, players, None))
    elif seat and game.to_move == seat.number and game.due_at and not seat.has_left:
        when = date_and_time(game.due_at)
        details = [_("Move by %(time)s (%(zone)s).") % {"time": when, "zone": user.zone}]
    if seat and seat.timed_out:
        details.insert(0, _("You ran out of time, so a bot took your seat."))
    elif seat and seat.holder_id and game.to_move == seat.number:
        details.insert(0, say(_("It is %(name)s’s turn."), name=players[seat.number].name))
    return others, details, recap
