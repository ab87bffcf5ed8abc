"""Who has looked at a game, and poking whoever has not."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.play import hooks, limits
from games.play.models import Game, Poke, Seat
from games.play.refusals import OverLimit, Refused
from games.play.selectors import policy
from games.play.services.locks import lock_running, lock_user


@transaction.atomic
def poke(*, game_id: str, user: User) -> None:
    user = lock_user(user)
    game, seat = lock_running(game_id, user.pk)
    target = policy.awaited_person(game, seat)
    if not (target and target.user):
        raise Refused("nobody_to_poke", _("You can only remind a person whose move it is."))
    today = policy.pokes_today(user)
    if today.filter(game=game).exists():
        raise OverLimit("poked_already", _("You can send one reminder a day in each game."))
    if today.count() >= limits.POKES_A_DAY:
        raise OverLimit(
            "too_many_pokes",
            _("You can send %(limit)s reminders a day.") % {"limit": limits.POKES_A_DAY},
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
