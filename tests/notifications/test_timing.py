from datetime import UTC, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import User
from games.notifications.kinds import kind_of
from games.notifications.models import Nudge
from games.play.models import Game

ZONES = ["UTC", "Asia/Seoul", "America/New_York", "Europe/London", "Australia/Lord_Howe"]
CHANGES_OF_THE_CLOCKS = [(3, 14), (3, 28), (4, 4), (10, 3), (10, 31), (11, 7)]
half_hours = st.builds(time, st.integers(0, 23), st.sampled_from([0, 30]))


def sent_at(zone, quiet, turn, hours):
    """Asks again whenever it is due, as delivery does."""
    user = User(time_zone=zone, quiet_from=quiet[0], quiet_until=quiet[1])
    game = Game(pace=timedelta(hours=hours), due_at=turn + timedelta(hours=hours))
    nudge, now = Nudge(user=user, game=game, kind="deadline", channel="mail"), turn
    while (moment := kind_of(nudge).first_moment(now)) > now:
        assert moment < game.due_at
        now = moment + timedelta(seconds=2)
    return now


@settings(max_examples=1500)
@given(
    st.sampled_from(ZONES),
    st.lists(half_hours, min_size=2, max_size=2, unique=True),
    st.sampled_from(CHANGES_OF_THE_CLOCKS),
    st.integers(-24 * 60, 48 * 60),
    st.sampled_from([12, 24, 72, 168]),
)
def test_a_warning_comes_before_its_deadline(zone, quiet, day, minutes, hours):
    deadline = datetime(2027, *day, tzinfo=UTC) + timedelta(minutes=minutes)
    turn = deadline - timedelta(hours=hours)
    assert turn <= sent_at(zone, quiet, turn, hours) < deadline - timedelta(minutes=10)


@pytest.mark.parametrize(
    ("quiet", "turn", "warned"),
    [
        ((time(22), time(7)), 19, "21:30"),  # the evening before
        ((time(19), time(8)), 20.5, "08:00"),  # half an hour is better than waking the house
        ((time(19), time(8)), 19.5, "04:30"),  # the whole turn lies in quiet hours
    ],
)
def test_a_warning_keeps_out_of_quiet_hours_if_it_can(quiet, turn, warned):
    start = datetime(2027, 3, 1, tzinfo=UTC) + timedelta(hours=turn)
    assert f"{sent_at('UTC', quiet, start, 12):%H:%M}" == warned
