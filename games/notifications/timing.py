"""A player's quiet hours, and the times that follow from them."""

from datetime import UTC, datetime, time, timedelta

from accounts.models import User

BEFORE_QUIET = timedelta(minutes=30)
TIME_TO_ACT = timedelta(hours=1)
LAST_CALL = timedelta(minutes=15)


def warning_time(user: User, deadline: datetime, notice: timedelta, now: datetime) -> datetime:
    """Always before the deadline, and in quiet hours only if no other time is left."""
    if deadline <= now:
        return now + timedelta(seconds=30)  # by then it has timed out, or an outage has moved it
    usual = max(deadline - notice, now)
    morning = after_quiet(user, usual)
    if morning == usual or morning + TIME_TO_ACT <= deadline:
        return morning
    evening = max(_quiet_began(user, usual) - BEFORE_QUIET, now)
    if after_quiet(user, evening) == evening:
        return evening
    return morning if morning + LAST_CALL <= deadline else usual


def _quiet_began(user: User, moment: datetime) -> datetime:
    """Of the quiet hours around `moment`. A day can have 23 or 25 hours, so it steps by dates."""
    assert user.quiet_from
    today = moment.astimezone(user.zone).date()
    starts = (datetime.combine(today - timedelta(n), user.quiet_from, user.zone) for n in range(3))
    # A start in the hour that spring skips has two readings, and the earlier is the safe one.
    earliest = (min(s.replace(fold=f).astimezone(UTC) for f in (0, 1)) for s in starts)
    return next(start for start in earliest if start <= moment)


def after_quiet(user: User, moment: datetime) -> datetime:
    start, end = user.quiet_from, user.quiet_until
    if start is None or end is None:
        return moment
    clock = moment.astimezone(user.zone).time()
    is_quiet = start <= clock < end if start < end else clock >= start or clock < end
    return next_at(user, end, moment) if is_quiet else moment


def next_at(user: User, clock: time, after: datetime) -> datetime:
    """When the player's wall clock next shows `clock`, also in the hour that autumn repeats."""
    today = after.astimezone(user.zone).date()
    local = [datetime.combine(today + timedelta(days), clock, user.zone) for days in range(3)]
    usual = min(m for moment in local if (m := moment.astimezone(UTC)) > after)
    if after.astimezone(user.zone).fold:
        repeated = local[0].replace(fold=1).astimezone(UTC)
        return repeated if repeated > after else usual
    return usual
