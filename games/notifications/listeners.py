"""Which event leads to which nudge."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts import hooks as account
from accounts import letters
from accounts.models import Letter, User
from games.people import hooks as people
from games.people import ownership
from games.play import hooks as play
from games.play import jobs
from games.play.models import Game, News, Seat
from sleepingqueens.runtime.outbox import State

from . import belongings, selectors
from .kinds import KINDS, chat  # noqa: F401  (defining a kind of nudge lists it)
from .kinds import games as kinds
from .models import Channel, Nudge
from .services import delivery, nudging, subscriptions
from .services.nudging import tell

CALL_AGAIN_AFTER = timedelta(hours=1)

ownership.listed.add(lambda: belongings.ALL)
account.reach_changed.add(nudging.reconsider)
account.signed_out.add(subscriptions.end_with_sessions)
play.can_be_nudged.add(selectors.can_be_nudged)
play.ways_to_remind.add(selectors.ways_to_offer)
play.swept.add(jobs.when_due(Letter, letters.TASK))
play.swept.add(jobs.when_due(Nudge, delivery.TASK))
play.tidying.add(lambda: [nudging.tidy, letters.tidy])

play.invited.add(lambda game, user, host: tell(kinds.Invited, [user], game, sender=host))
play.poked.add(lambda game, user, by: tell(kinds.Poked, [user], game, sender=by))
play.seat_link_made.add(lambda game, user, by: tell(kinds.SeatLinkMade, [user], game, sender=by))
play.news_for_seated.add(lambda game, kind, user, by: tell(KINDS[kind], [user], game, sender=by))
play.timed_out.add(lambda game, user: tell(kinds.OutOfTime, [user], game))
play.turn_changed_device.add(nudging.warn)


@play.news_for_invited.add
def _follow_the_invitation(game: Game, kind: News.Kind, user: User, host: User) -> None:
    """The nudge goes only where the invitation's went."""
    sent = user.nudges.filter(game=game, kind=kinds.Invited.name, state=State.SENT)
    tell(
        KINDS[kind], [user], game, sender=host, only_by=set(sent.values_list("channel", flat=True))
    )


@play.awaited.add
def _call_to_the_table(game: Game, users: Sequence[User]) -> None:
    lately = timezone.now() - CALL_AGAIN_AFTER
    calls = game.nudges.filter(kind=kinds.Awaited.name, created_at__gt=lately)
    called = set(calls.values_list("user", flat=True))
    tell(kinds.Awaited, [user for user in users if user.pk not in called], game)


@play.game_started.add
def _tell_of_the_start(game: Game) -> None:
    if not game.is_on_one_device:
        tell(kinds.Started, [seat.user for seat in game.people if seat.user], game)


@play.turn_began.add
def _tell_of_the_turn(game: Game, seat: Seat) -> None:
    if not seat.user or (game.is_on_one_device and (game.is_live or not game.pace)):
        return  # only bots are waiting, and they do not mind
    if game.is_live:  # the minute is over before a mail is read
        return tell(kinds.Turn, [seat.user], game, only_by=[Channel.PUSH])
    tell(kinds.Turn, [seat.user], game)
    tell(kinds.Deadline if game.pace else kinds.Silence, [seat.user], game)


@play.note_left.add
def _tell_of_the_note(game: Game, seat: Seat, author: User) -> None:
    if seat.user and not game.is_live:
        tell(kinds.NoteLeft, [seat.user], game, sender=author)


@play.move_missed.add
def _tell_of_the_missed_move(game: Game, user: User) -> None:
    if not game.is_live:
        tell(kinds.Missed, [user], game)


@play.clock_moved.add
def _warn_again(game: Game, seat: Seat, ran_out: bool) -> None:
    nudging.warn(game, seat, again=True)
    if ran_out and seat.user:
        tell(kinds.VacationOver, [seat.user], game)


@play.game_finished.add
def _tell_of_the_end(game: Game) -> None:
    if not game.is_on_one_device or any(seat.timed_out for seat in game.seated):
        told = [s.user for s in game.seated if s.user and (s.timed_out or not s.has_left)]
        tell(kinds.Over, told, game)


@people.changing_custody.add
def _forget_the_old_device(player: User) -> None:
    player.nudges.all().delete()
    player.push_subscriptions.all().delete()


@people.erasing.add
def _drop_the_senders_name(user: User) -> None:
    """News that an erased player left a table still goes out, without their name."""
    left = Nudge.objects.filter(sender=user, kind__in=(kinds.Declined.name, kinds.Closed.name))
    left.update(sender=None)
