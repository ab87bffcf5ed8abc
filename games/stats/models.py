"""Totals over finished games, kept so that no page has to add them up. `rebuild` remakes them."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.play.models.games import Game


class Standing(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="standing")
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    rating = models.FloatField(null=True, db_index=True)
    rated_games = models.PositiveIntegerField(default=0)
    rated_opponents = models.PositiveIntegerField(default=0)  # different ones
    last_rated_at = models.DateTimeField(null=True)

    ladder_mu = models.FloatField(null=True)
    ladder_sigma = models.FloatField(null=True)
    ladder = models.FloatField(null=True)
    ladder_games = models.PositiveIntegerField(default=0)
    last_ladder_at = models.DateTimeField(null=True)

    games_with_people = models.PositiveIntegerField(default=0)  # rated or not
    wins_with_people = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    longest_sum = models.PositiveSmallIntegerField(default=0)
    tally = models.JSONField(default=dict)
    by_rules = models.JSONField(default=dict)  # its parts, by preset; what is left over is classic

    def __str__(self) -> str:
        return f"Standing of {self.user_id}"


class Rating(models.Model):
    """A player's rating after one game."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="ratings")
    rating = models.FloatField()
    change = models.FloatField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="rated_once")]
        indexes = [models.Index(fields=["user", "at"], name="rating_over_time")]

    def __str__(self) -> str:
        return f"{self.rating:.0f}"


class Month(models.Model):
    """A player's games in one calendar month (UTC). The first three figures are of rated ones."""

    user = models.ForeignKey(User, models.CASCADE, related_name="months")
    month = models.DateField()
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    above_chance = models.FloatField(default=0)  # wins, less those that chance would give
    games_with_people = models.PositiveIntegerField(default=0)
    wins_with_people = models.PositiveIntegerField(default=0)
    finds = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "month"], name="one_row_a_month")]
        indexes = [models.Index(fields=["month", "above_chance"], name="month_board")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.month}"


class Rivalry(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="rivalries")
    opponent = models.ForeignKey(User, models.CASCADE, related_name="+")
    games = models.PositiveIntegerField(default=0)
    rated_games = models.PositiveIntegerField(default=0)
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)
    last_played_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "opponent"], name="one_rivalry")]

    def __str__(self) -> str:
        return f"{self.user_id} against {self.opponent_id}"


class SiteStats(models.Model):
    """One row."""

    tally = models.JSONField(default=dict)
    by_rules = models.JSONField(default=dict)  # its parts, by preset; what is left over is classic

    def __str__(self) -> str:
        return "Site statistics"


class Rebuild(models.Model):
    """A migration adds one to have a worker count all totals again from the games."""

    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return "Rebuild"


class Recount(models.Model):
    """Finished games moved to or from this player. It stays a day, for a `rebuild` under way."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, db_index=True)  # null once their totals are right

    def __str__(self) -> str:
        return f"Recount of {self.user_id}"
