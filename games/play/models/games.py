"""A game is its deal and its moves. The other columns are a summary that `verify` checks."""

import secrets
from functools import cache, cached_property
from typing import Any

from django.db import models
from django.utils import timezone

from accounts.models import Defence, User
from games import engine
from games.engine.snapshot import load_state
from games.play.rule_choice import RuleChoice
from sleepingqueens.runtime.database.prepared import Prepared

from .time import LIVE


def new_id() -> str:
    return secrets.token_hex(10)


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Ending(models.TextChoices):
    QUEENS = "queens"
    POINTS = "points"
    ALL_AWAKE = "all_awake"
    CLAIMED = "claimed"
    ABANDONED = "abandoned"
    TOO_LONG = "too_long"
    STOPPED = "stopped"  # by a game day's keeper; the scores stand


class Unrated(models.TextChoices):
    """Why a game is not rated."""

    CASUAL = "casual"
    BOTS = "bots"
    GUESTS = "invitees"
    HOUSE_RULES = "house_rules"
    SHARED_DEVICE = "shared_device"
    SAME_GROUP = "same_group"
    LEFT_EARLY = "left_early"


class Source(models.TextChoices):
    PLAYER = "player"
    BOT = "bot"
    STANDING_ORDER = "order"
    TIMEOUT = "timeout"
    PLAN = "plan"
    HELPED = "helped"  # by the player, with a hint or the helper
    COPIED = "copied"  # from the game that this one plays on from


BY_HAND = (Source.PLAYER, Source.HELPED)


class HasRules(models.Model):
    rules = models.CharField(max_length=9, default="guide")
    edition = models.CharField(max_length=12, default="classic")
    equations = models.CharField(max_length=12, default="sums")
    win_by = models.CharField(max_length=12, default="either")
    preset = models.CharField(max_length=8, blank=True)

    class Meta:
        abstract = True

    @property
    def choice(self) -> RuleChoice:
        return RuleChoice.of(self)


class Game(HasRules):
    id = models.CharField(primary_key=True, max_length=20, default=new_id, editable=False)
    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)
    host = models.ForeignKey(User, models.SET_NULL, null=True, related_name="hosted")
    size = models.PositiveSmallIntegerField()
    pace = models.DurationField(null=True)
    is_public = models.BooleanField(default=False)
    # Once it was in the lobby, or seated two who met there. Then it shows no chosen nickname.
    among_strangers = models.BooleanField(default=False)
    code = models.CharField(max_length=6, blank=True)  # opens it only while a seat is free
    from_memory = models.BooleanField(default=False)
    wants_rating = models.BooleanField(default=False)
    is_rated = models.BooleanField(default=False)  # settled at the start; an early leaver clears it
    group = models.CharField(max_length=100, blank=True)  # the user ids, if it started as rated
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # The finished game that it plays on from. Such a game is practice, and counts for nothing.
    origin = models.CharField(max_length=20, blank=True)

    # Secret until the game is over.
    queens = models.TextField(blank=True)
    deck = models.TextField(blank=True)
    secret = models.CharField(max_length=64, blank=True)  # every pile follows from it
    position = models.JSONField(default=dict)

    ply = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)  # grows with whatever a page would show
    to_move = models.PositiveSmallIntegerField(null=True)
    bot_to_move = models.BooleanField(default=False)
    # When the site must act by itself: a bot's turn, a deadline, or an open table's expiry.
    due_at = models.DateTimeField(null=True)
    frozen_clock = models.DurationField(null=True)  # the time left to a player on vacation
    # On a shared device, the seat to move once its player has lifted the curtain.
    ready_seat = models.PositiveSmallIntegerField(null=True)
    ending = models.CharField(max_length=9, choices=Ending, blank=True)
    remarks = models.JSONField(default=list)  # the latest table talk
    has_notes = models.BooleanField(default=False)  # saves each table without any a query

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    cancelled_at = models.DateTimeField(null=True)

    answered: int | None = None  # not stored: the player whose request will bring them this table

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["code"], name="one_code", condition=~models.Q(code=""))
        ]
        indexes = [
            models.Index(
                fields=["due_at"], name="game_due", condition=models.Q(due_at__isnull=False)
            ),
            models.Index(
                fields=["is_public", "created_at"],
                name="lobby",
                condition=models.Q(status="waiting"),
            ),
            models.Index(
                fields=["started_at"],
                name="to_watch",
                condition=models.Q(status="playing", is_public=True),
            ),
            models.Index(
                fields=["finished_at"],
                name="endings",
                condition=models.Q(finished_at__isnull=False),
            ),
            models.Index(
                fields=["group", "started_at"],
                name="rated_groups",
                condition=models.Q(is_rated=True),
            ),
        ]

    def __str__(self) -> str:
        return self.id

    @classmethod
    def with_id(cls, game_id: str, *, lock: bool = False) -> "Game":
        found: list[Game] = rows_where(cls, column="id", value=game_id, lock=lock)
        if not found:
            raise cls.DoesNotExist
        return found[0]

    @cached_property
    def state(self) -> engine.State:
        return load_state(self.position)

    @cached_property
    def seated(self) -> list["Seat"]:
        """The seats in order. Once the game has started, a seat's number is its index."""
        seats: list[Seat] = rows_where(Seat, "user", column="game", value=self.id)
        return sorted(seats, key=lambda seat: seat.number)

    @cached_property
    def logs_read(self) -> dict[tuple[int, int], Any]:
        """A cache of move logs by first and last ply, since one game is drawn for several readers."""
        return {}

    @property
    def people(self) -> list["Seat"]:
        """The seats of the people, and of any bot accounts, who have not left."""
        return [seat for seat in self.seated if not seat.bot]

    @property
    def persons(self) -> list["Seat"]:
        """The seats that were a person's from the start: no bot's, and no bot account's."""
        return [seat for seat in self.seated if seat.user_id and not seat.is_a_program]

    @property
    def is_solo(self) -> bool:
        return sum(seat.user_id is not None for seat in self.seated) == 1

    @property
    def is_live(self) -> bool:
        return self.pace == LIVE

    @property
    def is_among_friends(self) -> bool:
        """Private and unrated, so its clock is kind. A game day's table has no host."""
        return bool(self.host_id) and not (self.is_public or self.is_rated or self.group)

    @property
    def has_result(self) -> bool:
        return any(seat.rank for seat in self.seated)

    @property
    def is_on_one_device(self) -> bool:
        return len({seat.device_id for seat in self.persons}) <= 1

    def seat_of(self, user_id: int | None) -> "Seat | None":
        """The player's own seat, which their history and stats are about."""
        return next((s for s in self.seated if user_id and s.user_id == user_id), None)

    def seats_at(self, user_id: int | None) -> list["Seat"]:
        """Their own seat, and those that are played on their device."""
        return [s for s in self.seated if user_id and user_id in (s.user_id, s.holder_id)]

    def home_seat(self, user_id: int | None) -> "Seat | None":
        """Their own seat, or else the first on their device."""
        return self.seat_of(user_id) or next(iter(self.seats_at(user_id)), None)

    def plays_here(self, user_id: int | None) -> bool:
        return any(not seat.has_left for seat in self.seats_at(user_id))

    def acting_seat(self, user_id: int | None) -> "Seat | None":
        """The seat that this player's browser is acting for: of several, the one to move, or else
        the one that is planning, or else the next."""
        playing = [seat for seat in self.seats_at(user_id) if not seat.has_left]
        if not playing or self.to_move is None:
            return self.home_seat(user_id)
        first = self.to_move
        return min(
            playing,
            key=lambda seat: (
                seat.number != first,
                seat.planning_at != self.ply,
                (seat.number - first) % self.size,
            ),
        )

    def is_shared_by(self, user_id: int | None) -> bool:
        return sum(not seat.has_left for seat in self.seats_at(user_id)) > 1

    def has_curtain(self, user_id: int | None) -> bool:
        is_covered = any(seat.is_covered and not seat.has_left for seat in self.seats_at(user_id))
        return is_covered or self.is_shared_by(user_id)

    def contact_of(self, seat: "Seat") -> User | None:
        """The owner of the seat's device, who gets its nudges and whose vacation counts."""
        holder = self.seat_of(seat.holder_id)
        return holder.user if holder else seat.holder or seat.user


class Seat(models.Model):
    """A person's seat has a user, a bot's has a level, and a leaver's has both."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveIntegerField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="seats", db_index=False)
    bot = models.CharField(max_length=8, blank=True)
    # Another player, on whose device the seat is played. They need not have a seat here.
    holder = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="held_seats", db_index=False
    )
    open_hands = models.BooleanField(default=False)  # on a device's home seat, for all of it
    # Whoever shared its device has left, and may still be holding it. So the curtain shows once.
    is_covered = models.BooleanField(default=False)

    defence = models.CharField(max_length=5, choices=Defence, default=Defence.BLOCK)
    auto_wake = models.BooleanField(default=False)
    plan = models.CharField(max_length=30, blank=True)  # secret: the move for their next turn
    plan_dropped = models.CharField(max_length=12, blank=True)  # why, until they plan or move again
    # On a shared device, the ply at which this hand was opened out of turn.
    planning_at = models.PositiveIntegerField(null=True)
    seen_ply = models.IntegerField(default=-1)
    saw_the_end = models.BooleanField(default=False)
    missed = models.PositiveSmallIntegerField(default=0)  # deadlines in a row
    left_ply = models.PositiveIntegerField(null=True)
    timed_out = models.BooleanField(default=False)  # left by the clock, not by resigning
    came_back_at = models.DateTimeField(null=True)  # when the seat was last taken back from a bot
    was_called_away = models.BooleanField(default=False)  # by a game day, a removal or an erasure
    stood_in = models.BooleanField(default=False)  # `baseline` made a move for `hard`
    hint = models.JSONField(default=dict)  # the latest one
    hint_due_at = models.DateTimeField(null=True)  # when a hint that is awaited counts as lost
    here_at = models.DateTimeField(null=True)  # last seen in the room, or at the table
    crowned_until = models.DateTimeField(null=True)  # last month's leader, at their circle's table

    rank = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveSmallIntegerField(null=True)
    finished_at = models.DateTimeField(null=True)  # the game's, so that one index pages a history

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_seat_each")]
        indexes = [
            models.Index(fields=["user", "finished_at"], name="games_of_a_player"),
            models.Index(
                fields=["holder", "finished_at"],
                name="held_seats",
                condition=models.Q(holder__isnull=False),
            ),
            models.Index(
                fields=["hint_due_at"],
                name="hint_due",
                condition=models.Q(hint_due_at__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.number}"

    @property
    def has_left(self) -> bool:
        return self.left_ply is not None

    @property
    def is_a_program(self) -> bool:
        """A bot account's. `bot` is only for the site's own bots."""
        return self.user is not None and self.user.is_bot

    @property
    def had_a_hint(self) -> bool:
        """Whether a hint was delivered; one that was only asked for does not count."""
        return "move" in self.hint or bool(self.hint.get("had_one"))

    @property
    def device_id(self) -> int | None:
        return self.holder_id or self.user_id


NO_PLAN = {"plan": "", "plan_dropped": "", "planning_at": None}  # for a seat that changes hands


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    ply = models.PositiveIntegerField()  # how many moves came before
    seat = models.PositiveSmallIntegerField()
    notation = models.CharField(max_length=30)
    source = models.CharField(max_length=7, choices=Source)
    made_at = models.DateTimeField(default=timezone.now)
    reshuffle = models.TextField(blank=True)  # secret: the new draw pile, if this move made one
    event = models.CharField(max_length=80)  # what everyone saw; it follows from the log

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "ply"], name="one_move_per_ply")]

    def __str__(self) -> str:
        return self.notation


class Invitation(models.Model):
    class State(models.TextChoices):
        OPEN = "open"  # holds a seat
        CLOSED = "closed"
        DECLINED = "declined"
        BARRED = "barred"  # the host removed this invitee, so the link no longer admits them

    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    invitee = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "invitee"], name="one_invitation")]

    def __str__(self) -> str:
        return f"{self.invitee_id} to {self.game_id}"


def rows_where(
    model: type[models.Model], *joined: str, column: str, value: str, lock: bool = False
) -> list[Any]:
    """Instances whose `column` is `value`, each with the objects of its `joined` foreign keys."""
    return _query(model, joined, column)(value, lock=lock)


@cache
def _query(model: type[models.Model], joined: tuple[str, ...], column: str) -> Prepared:
    rows = model._default_manager.select_related(*(joined or [None]))
    return Prepared(lambda value: rows.filter(**{column: value}))
