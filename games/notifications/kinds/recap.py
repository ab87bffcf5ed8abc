"""What a nudge says of a game. It is made from a spectator's view, so it can hold no secret."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import Action, Event
from games.play.models import BY_HAND, Game, Seat
from games.play.presenters.endings import announcement
from games.play.presenters.notes import shown_notes
from games.play.presenters.people import Player, cast
from games.play.presenters.story import Line, story
from games.play.presenters.times import date_and_time
from games.play.presenters.words import listed, say
from games.play.selectors.access import as_seen_by
from games.play.selectors.audit import damage
from games.play.selectors.notes import received
from games.play.selectors.policy import seats_to_take_back, silence_ends
from games.play.selectors.tables import Sight, occupants_of, sight_of, summary_of

from . import Notice

RECAP_LINES, RECAP_NOTES = 6, 3


def unread_notes(game: Game, user: User) -> list[str]:
    notes = shown_notes(game, received(game, user))
    return [note.sentence for note in notes if not note.is_read][-RECAP_NOTES:]


def _sight(game: Game) -> Sight:
    """A damaged game gets a bare notice, so that the others in the same mail still go."""
    try:
        return sight_of(game, None)
    except Exception:
        if not damage(game.id):
            raise
        return Sight(summary_of(game), occupants_of(game), None, [], None, [])


def what_happened(game: Game, user: User, *, with_result: bool) -> tuple[str, Notice]:
    """The other players' names, and a notice that lacks only its headline."""
    game = as_seen_by(user, game)
    seat, sight = game.acting_seat(user.pk), _sight(game)
    players = cast(sight.occupants)
    here = {one.number for one in game.seats_at(user.pk)}
    elsewhere = [p for p in players if p.number not in here]
    others = listed(p.label for p in elsewhere or players if not seat or p.number != seat.number)
    details = unread_notes(game, user) + (_of_the_seat(game, seat, user, players) if seat else [])
    if with_result and sight.view:
        details += announcement(sight.summary.ending, sight.view, players, None)
    recap, highlight = _moves(sight, seat, user, players) if seat else ([], "")
    return others, Notice("", details, recap, highlight)


def _of_the_seat(game: Game, seat: Seat, user: User, players: Sequence[Player]) -> list[str]:
    said = []
    if seat.timed_out:
        said.append(_("You ran out of time, so a bot took your seat."))
    if seats_to_take_back(game, user):
        said.append(_("You can take the seat back until the game ends."))
    if game.to_move != seat.number or seat.has_left:
        return said
    if seat.holder_id:
        said.append(say(_("It is %(name)s’s turn."), name=players[seat.number].name))
    if game.due_at:
        when = {"time": date_and_time(game.due_at), "zone": user.zone}
        # Translators: Make your move before this date and time.
        said.append(_("Move by %(time)s (%(zone)s).") % when)
    elif ends := silence_ends(game):
        when = {"time": date_and_time(ends), "zone": user.zone}
        said.append(
            _("Move by %(time)s (%(zone)s), or the others may hand your seat to a bot.") % when
        )
    return said


def _moves(
    sight: Sight, seat: Seat, user: User, players: Sequence[Player]
) -> tuple[list[str], str]:
    """The last few since the player's own, with the one that matters most to them."""
    if not sight.view:
        return [], ""
    own = [m.ply for m in sight.moves if m.event.seat == seat.number and m.source in BY_HAND]
    lines = story(sight.moves, players, sight.view.rules)
    unseen = [line for line in lines if line.ply > max(own, default=-1)]
    if not unseen:
        return [], ""
    top = max(unseen, key=lambda line: (_weight(line.event, seat.number), line.ply))
    shown = unseen[-RECAP_LINES:]
    shown = shown if top in shown else [top, *shown[1:]]
    reader = seat.number if seat.user_id == user.pk else None
    return [_to_you(line, reader, players) for line in shown], _to_you(top, reader, players)


def _weight(event: Event | None, seat: int) -> int:
    """A queen of your own lost, then one in danger or saved, then any other queen."""
    if event is None or event.queen is None:
        return 0
    if event.move.action is Action.ALLOW and event.seat == seat:
        return 3
    return 2 if seat in (event.seat, event.other) else 1


def _to_you(line: Line, reader: int | None, players: Sequence[Player]) -> str:
    event = line.event
    if not event or event.seat != reader or event.move.action is not Action.ALLOW:
        return line.text
    said = (
        _("%(name)s put your %(queen)s to sleep.")
        if event.bed
        else _("%(name)s took your %(queen)s.")
    )
    return say(said, name=players[event.other or 0].name, queen=event.queen)
