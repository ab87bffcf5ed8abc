"""200 games over simulated weeks, among players who answer, dawdle, take vacations and vanish."""

import re
from collections import Counter
from contextlib import suppress
from datetime import time, timedelta
from random import Random

import pytest
from django.core import mail
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.notifications.models import Nudge
from games.play.models import Game, Seat
from games.play.refusals import OverLimit
from games.play.selectors.audit import disagreements
from games.play.services import leaving, vacations
from tests.helpers import make_user, move, start_game

STEP = timedelta(hours=2)
HABITS = {
    "answers": 0.9,
    "dawdles": 0.3,
    "travels": 0.7,
    "vanishes": 0.7,
}  # chance to move in a step


@pytest.mark.slow
@pytest.mark.simulation
def test_every_game_ends_and_no_nudge_is_missing_doubled_or_obsolete(clock):
    random, start = Random(2027), timezone.now()
    users = [make_user(f"{habit}{n}", mail=True) for habit in HABITS for n in range(10)]
    for user in users[::5]:
        User.objects.filter(pk=user.pk).update(
            time_zone="Asia/Seoul", quiet_from=time(23, 30), quiet_until=time(5)
        )
    for seed in range(200):
        people = random.sample(users, random.choice([2, 2, 2, 3]))
        pace = random.choice(["12h", "1d", "1d", "3d"])
        start_game(*people, pace=pace, is_public=seed % 5 > 0, seed=seed)
    told, warned, ended = Counter(), Counter(), Counter()

    while (
        Game.objects.filter(status="playing").exists()
        or Nudge.objects.exclude(due_at=None).exists()
    ):
        assert timezone.now() - start < timedelta(weeks=30)
        clock.run(minutes=2)
        read_mail(told, warned, ended)
        check_that_nobody_waits_untold(told)
        clock.run(seconds=STEP.total_seconds() - 120)
        read_mail(told, warned, ended)
        come_and_go(users, random)
        for game in Game.objects.filter(status="playing").order_by("secret"):
            take_turns(game, random, days=(timezone.now() - start).days)

    assert max(told.values()) == max(warned.values()) == max(ended.values()) == 1
    stayed = Seat.objects.exclude(left_ply__isnull=False, timed_out=False)
    assert set(ended) == set(stayed.values_list("user__username", "game"))
    timed_out = Seat.objects.filter(timed_out=True).values_list(
        "user__username", "game", "left_ply"
    )
    assert len(timed_out) > 50 and set(timed_out) <= {key[:3] for key in warned}
    endings = Counter(Game.objects.values_list("ending", flat=True))
    assert endings["claimed"] > 20 and endings["queens"] + endings["points"] > 50
    assert not [fault for game in Game.objects.all() for fault in disagreements(game)]


def read_mail(told, warned, ended):
    """Every notice must be true at the moment at which it is sent."""
    for message in mail.outbox:
        user = User.objects.get(email=message.to[0])
        assert not is_quiet(user)
        for block in message.body.strip().split("\n\n")[1:-1]:
            game = Game.objects.get(pk=re.search(r"/games/(\w+)/", block)[1])
            if "is over" in block and "Your vacation" not in block:
                assert game.status == "finished"
                ended[user.username, game.id] += 1
            elif "You ran out of time in" in block:
                assert game.status == "playing" and game.seat_of(user.pk).timed_out
            elif "Time ran out in" in block:
                assert game.is_among_friends and game.seat_of(user.pk).missed
            elif "has started" not in block:
                assert game.seated[game.to_move].user == user and not game.bot_to_move
                assert not user.away_until
                turn = user.username, game.id, game.ply
                told[turn] += "Your turn against" in block
                if "running out" in block:  # once, and once more after each vacation
                    warned[*turn, user.vacations.count()] += 1
    mail.outbox.clear()


def check_that_nobody_waits_untold(told):
    waiting = Seat.objects.filter(bot="", number=F("game__to_move"), user__away_until=None)
    for seat in waiting.select_related("user", "game"):
        assert is_quiet(seat.user) or (seat.user.username, seat.game_id, seat.game.ply) in told


def is_quiet(user):
    """A step falls at 23:00, when a warning is due that the night would make too late."""
    return user.quiet_from and timezone.localtime(timezone=user.zone).hour < 5


def come_and_go(users, random):
    for user in users:
        if user.username.startswith("travels") and random.random() < 0.02:
            user.refresh_from_db()
            with suppress(OverLimit):  # a long run uses up the year's vacation
                vacations.end(user.pk) if user.away_until else vacations.start(user)


def take_turns(game, random, days):
    while game.bot_to_move:
        game = move(game)
    if game.status != "playing":
        return
    user = game.seated[game.to_move].user
    habit = user.username.rstrip("0123456789")
    if user.away_until or (habit == "vanishes" and days >= 1) or random.random() > HABITS[habit]:
        return
    if len(game.people) == 1 and game.is_public and random.random() < 0.5:
        leaving.claim_win(game_id=game.id, user_id=user.pk)
    else:
        move(game)
