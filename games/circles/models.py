from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from accounts.models import PlayerKind, User
from games.play.models import PACES, Game
from games.play.models.games import HasRules, new_id

from . import limits


class Circle(HasRules):
    """Its rules are those that its tables start with."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id, editable=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    picture = models.CharField(max_length=12)
    time_zone = models.CharField(max_length=64)
    code = models.CharField(max_length=6, unique=True)
    is_open = models.BooleanField(default=True)
    # Nobody can get in, and its children are being erased. Then the row goes.
    has_ended = models.BooleanField(default=False, db_index=True)
    allows_notes = models.BooleanField(default=False)  # at tables where its children in care sit
    # It was made after this game, whose other players can join from its result.
    after_game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    sign_in_code = models.CharField(max_length=6, blank=True, db_index=True)
    sign_in_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def is_signing_in(self) -> bool:
        return self.sign_in_until is not None and self.sign_in_until > timezone.now()


class Member(models.Model):
    class State(models.TextChoices):
        IN = "in"
        WAITING = "waiting"  # for a keeper's approval
        REMOVED = "removed"  # so the code alone no longer admits them

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    state = models.CharField(max_length=7, choices=State, default=State.IN)
    is_keeper = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    # What is on a child's card. It is empty for anyone else.
    card = models.CharField(max_length=32, blank=True, db_index=True)
    pictures = models.CharField(max_length=40, blank=True)
    wrong_tries = models.PositiveSmallIntegerField(default=0)
    signed_in_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.circle_id}"

    @property
    def is_in_care(self) -> bool:
        return self.user.kind == PlayerKind.CHILD

    @property
    def has_arrived(self) -> bool:
        since = timezone.now() - limits.SHARED_TABLET_SESSION
        return self.signed_in_at is not None and self.signed_in_at > since

    @property
    def is_locked_out(self) -> bool:
        return self.wrong_tries >= limits.WRONG_TRIES


class CountedGame(models.Model):
    """Who was a member when a game ended, which its log cannot tell. The totals follow from these."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="games", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    seats = models.CharField(max_length=5)  # the members' seat numbers, a digit each
    is_all_members = models.BooleanField()
    finished_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "game"], name="counted_once")]
        indexes = [
            models.Index(
                fields=["circle", "finished_at"],
                name="circle_replays",
                condition=models.Q(is_all_members=True),
            )
        ]

    def __str__(self) -> str:
        return f"{self.game_id} in {self.circle_id}"


class Wins(models.Model):
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="wins", db_index=False)
    period = models.CharField(max_length=8)  # all, 2027-03 or 2027-W09
    user = models.ForeignKey(User, models.CASCADE, related_name="circle_wins")
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "wins"
        constraints = [models.UniqueConstraint(fields=["circle", "period", "user"], name="one_sum")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.period}"


class Crown(models.Model):
    """A month's leader. It stays, whatever later becomes of the standings."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="crowns", db_index=False)
    month = models.CharField(max_length=7)  # 2027-03
    user = models.ForeignKey(User, models.CASCADE, related_name="crowns")
    wins = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["circle", "month", "user"], name="one_crown")
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.month}"


class Crowning(models.Model):
    """When a month with games ends. Not on the circle's row, whose lock comes before the endings'."""

    circle = models.OneToOneField(Circle, models.CASCADE, primary_key=True, related_name="+")
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.circle_id


class Meeting(models.Model):
    """Two members' games together. `first` has the lower id."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="meetings", db_index=False)
    first = models.ForeignKey(User, models.CASCADE, related_name="+")
    second = models.ForeignKey(User, models.CASCADE, related_name="+")
    games = models.PositiveIntegerField(default=0)
    first_ahead = models.PositiveIntegerField(default=0)
    second_ahead = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["circle", "first", "second"], name="one_meeting")
        ]
        indexes = [models.Index(fields=["circle", "-games"], name="most_met")]

    def __str__(self) -> str:
        return f"{self.first_id} and {self.second_id}"


class GameDay(HasRules):
    class State(models.TextChoices):
        PLAYING = "playing"
        RESTING = "resting"  # between rounds, until a keeper starts the next
        OVER = "over"

    id = models.CharField(primary_key=True, max_length=20, default=new_id, editable=False)
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="days")
    pace = models.CharField(max_length=4)
    bot = models.CharField(max_length=8, blank=True)  # the level that fills small tables
    is_of_bots = models.BooleanField(default=False)  # then only bot accounts play, and else none
    rounds = models.PositiveSmallIntegerField()
    round = models.PositiveSmallIntegerField(default=0)  # the latest that has started
    state = models.CharField(max_length=7, choices=State, default=State.RESTING, db_index=True)
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["circle"], name="one_day_at_a_time", condition=~models.Q(state="over")
            )
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def is_over_days(self) -> bool:
        return self.pace != "live" and PACES[self.pace] is not None


class Entrant(models.Model):
    day = models.ForeignKey(GameDay, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="game_days")
    is_here = models.BooleanField(default=True)  # and so seated in the next round

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "user"], name="one_entry")]

    def __str__(self) -> str:
        return f"{self.user_id} at {self.day_id}"


class DayTable(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="day_table")
    day = models.ForeignKey(GameDay, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["day", "round", "number"], name="round_starts_once")
        ]

    def __str__(self) -> str:
        return f"Table {self.number} of round {self.round}"
