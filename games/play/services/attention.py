"""Who has looked at a game, poking whoever has not, and table talk."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.play import hooks, limits
from games.play.models import Game, Poke, Seat
from games.play.phrases import PHRASES
from games.play.refusals import Invalid, NotYours, OverLimit, Refused
from games.play.selectors import access, policy
from games.play.services.locks import lock_running, lock_user

from .locks import lock, publish, require_seat

KEPT = 5 * limits.REMARKS_A_MINUTE  # enough for every seat's limit


@transaction.atomic
def poke(*, game_id: str, user: User) -> None:
    user = lock_user(user)
    game, seat = lock_running(game_id, user.pk)
    target = policy.awaited_person(game, seat)
    if not (target and target.user):
        raise Refused("nobody_to_poke", _("You can only poke a person whose move it is."))
    today = policy.pokes_today(user)
    if today.filter(game=game).exists():
        raise OverLimit("poked_already", _("You can poke once a day in each game."))
    if today.count() >= limits.POKES_A_DAY:
        raise OverLimit(
            "too_many_pokes",
            _("You can send %(limit)s pokes a day.") % {"limit": limits.POKES_A_DAY},
        )
    Poke.objects.create(sender=user, game=game)
    hooks.poked(game, target.user, user)


def mark_seen(game: Game, seat: Seat, *, ply: int, over: bool) -> None:
    """Notes that the player has seen the game as it stood at `ply`."""
    ply = min(ply, game.ply)
    here = game.seats_at(seat.device_id)
    rows = Seat.objects.filter(pk__in=[one.pk for one in here])
    if game.started_at and any(one.seen_ply < ply for one in here):
        rows.filter(seen_ply__lt=ply).update(seen_ply=ply, here_at=timezone.now())
    if over and game.finished_at and not all(one.saw_the_end for one in here):
        rows.update(saw_the_end=True)


@transaction.atomic
def say(*, game_id: str, user_id: int, phrase: str) -> None:
    game = lock(game_id)
    seat = require_seat(game, user_id)
    if not game.started_at:
        raise Refused("not_started", _("The game has not started yet."))
    if seat.user and access.unseen(seat.user, [one.user for one in game.seated if one.user]):
        raise NotYours("not_a_player", _("You are not playing in this game."))
    if phrase not in PHRASES:
        raise Invalid("bad_choice", _("Pick one of the phrases."))
    now = timezone.now().timestamp()
    recent = [r for r in game.remarks if r["seat"] == seat.number and r["at"] > now - 60]
    if len(recent) >= limits.REMARKS_A_MINUTE:
        raise OverLimit("too_many_phrases", _("That is a lot of talking! Wait a minute."))
    remark = {"seat": seat.number, "phrase": phrase, "ply": game.ply, "at": now, "id": game.version}
    game.remarks = [*game.remarks, remark][-KEPT:]
    publish(game, "remarks")
