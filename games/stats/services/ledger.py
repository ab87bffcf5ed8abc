"""Enters finished games into ratings and stats."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date
from typing import TypeVar

from django.db import models

from games.engine import Event
from games.play.models import Game, Seat
from games.play.selectors.logs import Damaged, Replayed, events_of, replayed
from games.stats import deeds
from games.stats.luck import kings_drawn
from games.stats.models import Month, Rating, Rivalry, SiteStats, Standing
from games.stats.ratings import BOT_SKILLS, Skill, rate

M = TypeVar("M", bound=models.Model)


class Ledger:
    def __init__(self, site: SiteStats) -> None:
        self.site = site
        self.standings: dict[int, Standing] = {}
        self.rivalries: dict[tuple[int, int], Rivalry] = {}
        self.months: dict[tuple[int, date], Month] = {}
        self.ratings: list[Rating] = []

    def add(self, game: Game, events: Sequence[Event], log: Replayed | None) -> None:
        """A game whose log does not replay counts, but for its Kings and finds."""
        people = {seat.user_id: seat for seat in game.seated if seat.user_id}
        if game.origin or not game.has_result:
            return
        if log and game.persons:
            self._count_cards(log)
        if game.is_solo and not game.choice.is_house:
            self._climb_ladder(game, *next(iter(people.items())))
        if game.persons:  # or else a busy bot's games would drown the site's figures
            self._count_for_site(game)
        for user, seat in people.items():
            self._count_for_player(game, self._standing(user), seat, events[: seat.left_ply])
            for opponent, other in people.items():
                if opponent != user and not (seat.is_a_program or other.is_a_program):
                    self._count_rivalry(game, user, seat, opponent, other)
        if game.is_rated:
            self._rate(game, people)

    def save_ratings(self) -> None:
        Rating.objects.bulk_create(self.ratings)
        self.ratings = []

    def _standing(self, user: int) -> Standing:
        if user not in self.standings:
            self.standings[user] = Standing(user_id=user)
        return self.standings[user]

    def _month(self, user: int, game: Game) -> Month:
        key = user, month_of(game)
        if key not in self.months:
            self.months[key] = Month(user_id=user, month=key[1])
        return self.months[key]

    def _count_cards(self, log: Replayed) -> None:
        game = log.game
        for seat, (drawn, due) in zip(game.seated, kings_drawn(log.record, log.steps), strict=True):
            who = "people" if seat in game.persons else "bots"
            _count(self.site, game, {f"kings:{who}": drawn, f"kings_due:{who}": due})
            if seat.user_id and who == "people":
                _count(self._standing(seat.user_id), game, {"kings": drawn, "kings_due": due})
                month = self._month(seat.user_id, game)
                month.finds = _plus(month.finds, deeds.finds(seat.number, log.steps, log.sources))

    def _count_for_site(self, game: Game) -> None:
        counts = {
            f"games:{game.size}": 1,
            f"moves:{game.size}": game.ply,
            f"ending:{game.ending}": 1,
        }
        firsts = [seat.number for seat in game.seated if seat.rank == 1]
        # In sixtieths, so that a win shared by up to five stays a whole number.
        counts |= {f"wins:{game.size}:{number}": 60 // len(firsts) for number in firsts}
        _count(self.site, game, counts)

    def _count_for_player(
        self, game: Game, standing: Standing, seat: Seat, events: Sequence[Event]
    ) -> None:
        won = seat.rank == 1
        counts = {f"games:{game.size}": 1, f"wins:{game.size}": int(won)}
        _count(standing, game, {**deeds.deeds(seat.number, events), **counts})
        is_with_people = len(game.persons) > 1 and not seat.is_a_program
        for totals in (standing, self._month(standing.user_id, game)):
            totals.games_with_people += is_with_people
            totals.wins_with_people += won and is_with_people
        standing.streak = standing.streak + 1 if won else 0
        standing.best_streak = max(standing.best_streak, standing.streak)
        standing.longest_sum = max(standing.longest_sum, deeds.longest_sum(seat.number, events))

    def _count_rivalry(self, game: Game, user: int, seat: Seat, opponent: int, other: Seat) -> None:
        if (user, opponent) not in self.rivalries:
            self.rivalries[user, opponent] = Rivalry(user_id=user, opponent_id=opponent)
        rivalry = self.rivalries[user, opponent]
        rivalry.games += 1
        if game.is_rated:
            self._standing(user).rated_opponents += not rivalry.rated_games
            rivalry.rated_games += 1
        rivalry.ahead += _rank(seat) < _rank(other)
        rivalry.behind += _rank(seat) > _rank(other)
        rivalry.last_played_at = game.finished_at

    def _rate(self, game: Game, people: Mapping[int, Seat]) -> None:
        at = game.finished_at
        assert at
        standings = [self._standing(user) for user in people]
        before = [_skill(standing.mu, standing.sigma) for standing in standings]
        ranks = [_rank(seat) for seat in people.values()]
        for standing, rank, old, new in zip(
            standings, ranks, before, rate(before, ranks), strict=True
        ):
            standing.mu, standing.sigma, standing.rating = new.mu, new.sigma, new.rating
            standing.rated_games += 1
            standing.last_rated_at = at
            user, change = standing.user_id, new.rating - old.rating
            self.ratings.append(
                Rating(user_id=user, game_id=game.id, rating=new.rating, change=change, at=at)
            )
            month = self._month(user, game)
            month.games += 1
            month.wins += rank == 1
            gain = (rank == 1) / ranks.count(1) - 1 / game.size
            # Kept to whole sixtieths, so that the order of the games leaves no trace in the sum.
            month.above_chance = round(60 * (month.above_chance + gain)) / 60

    def _climb_ladder(self, game: Game, user: int, seat: Seat) -> None:
        """A game with hints can cost a place but never gain one."""
        standing = self._standing(user)
        old = _skill(standing.ladder_mu, standing.ladder_sigma)
        skills = [
            old if s is seat else BOT_SKILLS["baseline" if s.stood_in else s.bot]
            for s in game.seated
        ]
        new = rate(skills, [_rank(s) for s in game.seated])[seat.number]
        if seat.had_a_hint and new.rating > old.rating:
            return
        standing.ladder_mu, standing.ladder_sigma, standing.ladder = new.mu, new.sigma, new.rating
        standing.ladder_games += 1
        standing.last_ladder_at = game.finished_at


def enter_game(game: Game) -> None:
    """Under the endings' lock."""
    book, users = Ledger(site_totals()), [seat.user_id for seat in game.seated if seat.user_id]
    book.standings = Standing.objects.in_bulk(users)
    rivalries = Rivalry.objects.filter(user__in=users, opponent__in=users)
    book.rivalries = {(row.user_id, row.opponent_id): row for row in rivalries}
    months = Month.objects.filter(user__in=users, month=month_of(game))
    book.months = {(row.user_id, row.month): row for row in months}

    try:
        log = replayed(game) if game.persons else None
    except Damaged:
        log = None
    book.add(game, log.events if log else events_of(game), log)

    book.site.save()
    store(Standing, book.standings.values(), "user")
    store(Rivalry, book.rivalries.values(), "user", "opponent")
    store(Month, book.months.values(), "user", "month")
    book.save_ratings()


def site_totals() -> SiteStats:
    return SiteStats.objects.get_or_create(pk=1)[0]


def _rank(seat: Seat) -> int:
    assert seat.rank is not None
    return seat.rank


def _skill(mu: float | None, sigma: float | None) -> Skill:
    return Skill() if mu is None or sigma is None else Skill(mu, sigma)


def month_of(game: Game) -> date:
    assert game.finished_at
    return game.finished_at.astimezone(UTC).date().replace(day=1)


def _count(totals: Standing | SiteStats, game: Game, counts: Mapping[str, int]) -> None:
    totals.tally = _plus(totals.tally, counts)
    if (kind := game.choice.kind) != "classic":
        totals.by_rules[kind] = _plus(totals.by_rules.get(kind, {}), counts)


def _plus(tally: Mapping[str, int], counts: Mapping[str, int]) -> dict[str, int]:
    total = Counter(tally)
    total.update(counts)
    return dict(total)


def store(model: type[M], rows: Iterable[M], *key: str) -> None:
    """Insert or update in one statement."""
    rows = list(rows)
    if "id" in (fields := [field.name for field in model._meta.fields]):
        for row in rows:
            row.pk = None  # the key decides which row is meant
    model._default_manager.bulk_create(
        rows,
        batch_size=500,
        update_conflicts=True,
        unique_fields=key,
        update_fields=[name for name in fields if name not in (*key, "id")],
    )
