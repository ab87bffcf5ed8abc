"""Nudges in words, from a spectator's view, so that they can hold no secret."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.expected import meant_for
from games.models import Game, Kind, Nudge
from games.presenters.endings import announcement
from games.presenters.headlines import HEADLINES, headline
from games.presenters.people import cast
from games.presenters.story import story
from games.presenters.times import date_and_time
from games.presenters.words import say
from games.selectors.access import as_seen_by
from games.selectors.audit import damage
from games.selectors.tables import Sight, occupants_of, sight_of, summary_of

RECAP_LINES = 6
_MOST_URGENT_FIRST = list(HEADLINES)


class Notice(NamedTuple):
    """All that there is to say about one game."""

    key: str  # the same for a repeat of the same nudges
    game_id: str
    headline: str
    details: list[str]
    recap: list[str]
    link: str


def notices(nudges: Sequence[Nudge]) -> list[Notice]:
    by_game: dict[str, Nudge] = {}
    for nudge in sorted(nudges, key=lambda nudge: _MOST_URGENT_FIRST.index(Kind(nudge.kind))):
        by_game.setdefault(nudge.game_id, nudge)
    return [_notice(nudge) for nudge in by_game.values()]


def _sight(game: Game) -> Sight:
    """A damaged game gets a bare notice, so that the others in the same mail still go."""
    try:
        return sight_of(game, None)
    except Exception:
        if not damage(game.id):
            raise
        return Sight(summary_of(game), occupants_of(game), None, [], None, [])


def _notice(nudge: Nudge) -> Notice:
    game = as_seen_by(nudge.user, nudge.game)
    seat = game.acting_seat(nudge.user_id)
    sight = _sight(game)
    players = cast(sight.occupants)
    here = {one.number for one in game.seats_at(nudge.user_id)}
    elsewhere = [p for p in players if p.number not in here]
    others = ", ".join(p.label for p in elsewhere or players if not seat or p.number != seat.number)
    details, recap = [], []
    if seat and sight.view:
        own = [m.ply for m in sight.moves if m.event.seat == seat.number and m.source == "player"]
        lines = story(sight.moves, players, sight.view.rules)
        recap = [line.text for line in lines if line.ply > max(own, default=-1)][-RECAP_LINES:]
    if nudge.kind == Kind.OVER and sight.view:
        details = list(announcement(sight.summary.ending, sight.view, players, None))
    elif seat and game.to_move == seat.number and game.due_at and not seat.has_left:
        when = date_and_time(game.due_at)
        details = [_("Move by %(time)s (%(zone)s).") % {"time": when, "zone": nudge.user.zone}]
    if seat and seat.timed_out:
        details.insert(0, _("You ran out of time, so a bot took your seat."))
    elif seat and seat.holder_id and game.to_move == seat.number:
        details.insert(0, say(_("It is %(name)s’s turn."), name=players[seat.number].name))
    link = settings.BASE_URL + meant_for(nudge.user.username, reverse("game", args=[game.id]))
    said = headline(nudge.kind, sender=nudge.sender, others=others, reader=nudge.user, game=game)
    return Notice(str(nudge.pk), game.id, said, details, recap, link)
