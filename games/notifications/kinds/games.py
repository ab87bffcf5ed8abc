"""The nudges about a game, the most urgent first."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import ClassVar

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts.models import User
from games.notifications.models import Nudge
from games.notifications.timing import warning_time
from games.play import limits
from games.play.models import BY_HAND, Game, Invitation, News, Seat, Status
from games.play.presenters.words import say
from games.play.selectors.access import may_see_game
from games.play.selectors.acquaintance import name_in_news
from games.play.selectors.policy import silent_since
from games.play.selectors.seat_links import open_link

from . import Kind, Notice, kind_of
from .recap import unread_notes, what_happened

LONGEST_WARNING = timedelta(days=1)


class AboutAGame(Kind):
    words: ClassVar[str]  # its headline
    button = gettext_lazy("Open the game")

    def __init__(self, nudge: Nudge) -> None:
        assert nudge.game
        super().__init__(nudge)
        self.game: Game = nudge.game

    @cached_property
    def seat(self) -> Seat | None:
        return self.game.acting_seat(self.user.pk)

    @property
    def topic(self) -> str:
        return self.game.id

    def path(self) -> str:
        return reverse("game", args=[self.game.id])

    def notice(self) -> Notice:
        others, notice = what_happened(self.game, self.user, with_result=type(self) is Over)
        return notice._replace(headline=self.headline(others))

    def headline(self, others: str) -> str:
        sender, name = self.nudge.sender, _("Former player")
        if sender and not sender.is_deleted:
            name = name_in_news(sender, self.user, self.game)
        return say(_(self.words), others=others, sender=name)

    def _visible_seat(self) -> Seat | None:
        return self.seat if self.seat and may_see_game(self.user, self.game) else None

    def _playing_seat(self) -> Seat | None:
        seat = self._visible_seat()
        return seat if seat and not seat.has_left and self.game.status == Status.PLAYING else None

    def _has_not_been_back(self) -> bool:
        """Whether the table still waits, and the reader has not opened it since."""
        if self.game.status != Status.WAITING or self.seat is None:
            return False
        return not (self.seat.here_at and self.seat.here_at > self.nudge.created_at)


class AboutATurn(AboutAGame):
    def is_still_true(self) -> bool:
        return bool(self._playing_seat()) and self.game.ply == self.nudge.ply

    def first_moment(self, now: datetime) -> datetime:
        if self.user.away_until and not self.game.is_live:
            return max(self.user.away_until, now + timedelta(minutes=5))  # a return times it afresh
        return super().first_moment(now)


class AlsoInTheInbox(AboutAGame):
    def is_still_true(self) -> bool:
        return self.user.news.filter(game=self.game, kind=self.name, is_read=False).exists()


class Deadline(AboutATurn):
    name, words = "deadline", gettext_noop("Time is running out in your game with %(others)s")

    def first_moment(self, now: datetime) -> datetime:
        due_at, pace = self.game.due_at, self.game.pace
        if self.user.away_until or not (due_at and pace):
            return super().first_moment(now)
        return warning_time(self.user, due_at, min(pace / 4, LONGEST_WARNING), now)


class Silence(AboutATurn):
    """At a table with no deadline, before the others may hand the seat to a bot."""

    name, words = "silence", gettext_noop("Your game with %(others)s is still waiting for you")

    def first_moment(self, now: datetime) -> datetime:
        earliest = (self.game.started_at or now) + limits.SILENCE - limits.SILENCE_WARNING
        if now < earliest:  # it is asked again then, and a young game's move needs no query
            return earliest
        since = silent_since(self.game, self.game.seated[self.game.to_move or 0]) or now
        if self.user.away_until or since + limits.SILENCE <= now:
            return super().first_moment(now)
        return warning_time(self.user, since + limits.SILENCE, limits.SILENCE_WARNING, now)


class VacationOver(AboutATurn):
    name, waits_for_digest = "resumed", False
    words = gettext_noop("Your vacation is over, and it is your turn against %(others)s")


class SeatLinkMade(AboutAGame):
    name, goes_at_once, waits_for_digest = "relinked", True, False
    words = gettext_noop("%(sender)s made a link to your seat, in case you cannot find this game")

    def is_still_true(self) -> bool:
        is_same_turn = self.game.ply == self.nudge.ply
        return bool(is_same_turn and self._playing_seat() and open_link(self.game))


class Poked(AboutATurn):
    name, words, goes_at_once = "poke", gettext_noop("%(sender)s is waiting for your move"), True


class Turn(AboutATurn):
    # Translators: A mail’s subject. The others are one player or several.
    name, words = "turn", gettext_noop("Your turn against %(others)s")

    def is_still_true(self) -> bool:
        return bool(super().is_still_true() and self.seat and self.seat.seen_ply < self.nudge.ply)


class NoteLeft(AboutATurn):
    """For a note that came after the turn's own nudge had gone."""

    name, words = "note", gettext_noop("%(sender)s left you a note, and it is your turn")

    def is_still_true(self) -> bool:
        return super().is_still_true() and bool(unread_notes(self.game, self.user))


class Over(AboutAGame):
    name, words = "over", gettext_noop("Your game with %(others)s is over")

    def is_still_true(self) -> bool:
        return bool((seat := self._visible_seat()) and not seat.saw_the_end)


class OutOfTime(AboutAGame):
    name, words = "out", gettext_noop("You ran out of time in your game with %(others)s")

    def is_still_true(self) -> bool:
        seat = self._visible_seat()
        is_out = any(one.timed_out for one in self.game.seats_at(self.user.pk))
        is_running = self.game.status == Status.PLAYING
        return bool(seat and is_out and is_running and seat.seen_ply <= self.nudge.ply)


class Missed(AboutAGame):
    name = "missed"
    words = gettext_noop("Time ran out in your game with %(others)s, so a move was played for you")

    def is_still_true(self) -> bool:
        return bool((seat := self._playing_seat()) and seat.seen_ply <= self.nudge.ply)


class Awaited(AboutAGame):
    name, goes_at_once, waits_for_digest = "awaited", True, False
    words = gettext_noop("Your live game with %(others)s is ready to start")

    def is_still_true(self) -> bool:
        return self._has_not_been_back() and len(self.game.seated) == self.game.size


class Invited(AboutAGame):
    name, words, goes_at_once = "invited", gettext_noop("%(sender)s invites you to a game"), True

    def is_still_true(self) -> bool:
        return self.game.invitations.filter(invitee=self.user, state=Invitation.State.OPEN).exists()


class Started(AboutAGame):
    name, words = "started", gettext_noop("Your game with %(others)s has started")

    def is_still_true(self) -> bool:
        here = [seat.number for seat in self.game.seats_at(self.user.pk)]
        moves = self.game.moves.filter(seat__in=here, source__in=BY_HAND)
        return bool((seat := self._playing_seat()) and seat.seen_ply < 0 and not moves.exists())


class Closed(AlsoInTheInbox):
    name, words = News.Kind.CLOSED, gettext_noop("%(sender)s’s table closed before its game began")

    def headline(self, others: str) -> str:
        if self.nudge.sender == self.user:
            return _("Your table closed, because it waited too long for players")
        return super().headline(others)


class Removed(AlsoInTheInbox):
    name, words = News.Kind.REMOVED, gettext_noop("You no longer have a seat at %(sender)s’s table")


class Declined(AlsoInTheInbox):
    name, words = News.Kind.DECLINED, gettext_noop("%(sender)s is not coming to your table")

    def is_still_true(self) -> bool:
        return self._has_not_been_back() and super().is_still_true()


def headline_of(news: News, reader: User) -> str:
    """The inbox says what the nudge says."""
    kind = kind_of(Nudge(user=reader, kind=news.kind, game=news.game, sender=news.about))
    assert isinstance(kind, AboutAGame)
    return kind.headline("")
