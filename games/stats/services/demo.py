"""Simulated players and their games, so that a new site has something to show."""

from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.utils import timezone

from accounts.avatars import AVATARS
from accounts.models import User
from games.bots.arena import play_game
from games.engine import RULE_SETS
from games.engine.cards import spell
from games.engine.snapshot import dump_event, dump_state
from games.play.models import Game, Move, Seat, Source
from games.play.outcomes import natural_ending
from games.play.selectors.tables import group_of
from games.play.services.endings import settle

SPAN = timedelta(days=120)
BATCH = 200
_MOVE_COLUMNS = ("game_id", "ply", "seat", "notation", "source", "made_at", "reshuffle", "event")
MoveRow = tuple[object, ...]


def fill(*, games: int, players: int, seed: int, progress: Callable[[int], object]) -> None:
    random, users = Random(f"{seed}:{Game.objects.count()}"), _players(players)
    start = timezone.now() - SPAN
    for first in range(0, games, BATCH):
        numbers = range(first, min(first + BATCH, games))
        played = [_play(users, start + SPAN * n / games, random) for n in numbers]
        with transaction.atomic():
            Game.objects.bulk_create(game for game, _ in played)
            Seat.objects.bulk_create(seat for game, _ in played for seat in game.seated)
            _insert_moves([row for _, rows in played for row in rows])
        progress(len(numbers))


def _players(count: int) -> list[User]:
    pictures, no_password = list(AVATARS), make_password(None)
    wanted = [
        User(
            username=f"sim-{n + 1:03}",
            avatar=pictures[n % len(pictures)],
            password=no_password,
            is_simulated=True,
        )
        for n in range(count)
    ]
    User.objects.bulk_create(wanted, ignore_conflicts=True)  # a real player keeps their name
    return list(User.objects.filter(is_simulated=True, is_active=True).order_by("pk")[:count])


def _play(users: list[User], at: datetime, random: Random) -> tuple[Game, list[MoveRow]]:
    size, solo = min(len(users), random.choice([2, 2, 3, 3, 4, 4, 5])), random.random() < 0.2
    game = Game(size=size, rules=random.choice(list(RULE_SETS)), is_public=True, created_at=at)
    game.seated = [Seat(game=game, user=user) for user in random.sample(users, 1 if solo else size)]
    level = random.choice(["easy", "baseline"])
    game.seated += [Seat(game=game, bot=level) for _ in range(size - len(game.seated))]
    random.shuffle(game.seated)
    for number, seat in enumerate(game.seated):
        seat.number = number
    # Each simulated player plays a game well with a fixed chance, so they differ in strength.
    styles = [
        seat.bot or ("baseline" if random.random() < (seat.user_id or 0) % 11 / 10 else "easy")
        for seat in game.seated
    ]
    record, winners = play_game(styles, RULE_SETS[game.rules], random)
    if not winners:
        return _play(users, at, random)
    made_at, piles, rows = connection.ops.adapt_datetimefield_value(at), iter(record.reshuffles), []
    for ply, (before, event, game.state) in enumerate(record.steps()):
        reshuffled = len(game.state.draw_pile) > len(before.draw_pile)
        source = Source.BOT if game.seated[event.seat].bot else Source.PLAYER
        pile = spell(next(piles)) if reshuffled else ""
        notation, seen = str(event.move), dump_event(event)
        rows.append((game.id, ply, event.seat, notation, source.value, made_at, pile, seen))
    game.queens, game.deck = spell(record.queens), spell(record.deck)
    game.position = dump_state(game.state)
    game.ply, game.started_at, game.finished_at = len(rows), at, at
    game.among_strangers = True
    game.is_rated = game.wants_rating = not solo
    game.group = "" if solo else group_of(game)
    settle(game, natural_ending(game.state))
    return game, list(rows)


def _insert_moves(rows: list[MoveRow]) -> None:
    """Plain SQL: making millions of model instances would take most of the time."""
    columns, places = ", ".join(_MOVE_COLUMNS), ", ".join(["%s"] * len(_MOVE_COLUMNS))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {Move._meta.db_table} ({columns}) VALUES ({places})", rows)  # type: ignore[arg-type]
