from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.play import limits
from games.play.models import Game, Seat
from games.play.phrases import PHRASES
from games.play.refusals import Invalid, NotYours, OverLimit, Refused
from games.play.selectors import access

from .locks import lock, publish, require_seat

KEPT = 5 * limits.REMARKS_A_MINUTE  # enough for every seat's limit


@transaction.atomic
def say(*, game_id: str, user_id: int, phrase: str) -> None:
    game = lock(game_id)
    seat = require_speaker(game, user_id)
    if phrase not in PHRASES:
        raise Invalid("bad_choice", _("Pick one of the phrases."))
    now = timezone.now().timestamp()
    recent = [r for r in game.remarks if r["seat"] == seat.number and r["at"] > now - 60]
    if len(recent) >= limits.REMARKS_A_MINUTE:
        raise OverLimit("too_many_phrases", _("That is a lot of talking! Wait a minute."))
    remark = {"seat": seat.number, "phrase": phrase, "ply": game.ply, "at": now, "id": game.version}
    game.remarks = [*game.remarks, remark][-KEPT:]
    publish(game, "remarks")


def require_speaker(game: Game, user_id: int) -> Seat:
    seat = require_seat(game, user_id)
    if not game.started_at:
        raise Refused("not_started", _("The game has not started yet."))
    if seat.user and access.unseen(seat.user, [one.user for one in game.seated if one.user]):
        raise NotYours("not_a_player", _("You are not playing in this game."))
    return seat
