"""When a nudge may go out."""

from datetime import UTC, datetime, time, timedelta

from accounts.models import User
from games.models import Channel, Kind, Nudge

# Time to see it for yourself first.
GRACE = {Channel.MAIL: timedelta(seconds=60), Channel.PUSH: timedelta(seconds=15)}
LONGEST_WARNING = timedelta(days=1)
BEFORE_QUIET = timedelta(minutes=30)
_AT_ONCE = (Kind.INVITED, Kind.POKE)


def first_moment(nudge: Nudge, now: datetime) -> datetime:
    """From `now` on, given the game and the player's wishes as they stand."""
    user, game = nudge.user, nudge.game
    if user.away_until and nudge.kind in (Kind.TURN, Kind.DEADLINE, Kind.POKE) and not game.is_live:
        return max(user.away_until, now + timedelta(minutes=5))  # the return times it afresh
    if nudge.kind == Kind.DEADLINE and game.due_at and game.pace:
        return _warning(user, game.due_at, min(game.pace / 4, LONGEST_WARNING), now)
    moment = nudge.created_at
    if nudge.channel == Channel.MAIL and user.digest_at:
        return max(now, _next(user, user.digest_at, moment))
    if nudge.kind not in _AT_ONCE:
        moment += GRACE[Channel(nudge.channel)]
    return _after_quiet(user, max(moment, now))


def _warning(user: User, deadline: datetime, notice: timedelta, now: datetime) -> datetime:
    """Out of quiet hours if that leaves an hour to act, and otherwise just before them."""
    moment = max(deadline - notice, now)
    morning = _after_quiet(user, moment)
    if morning == moment or morning + timedelta(hours=1) <= deadline or not user.quiet_from:
        return morning
    evening = _next(user, user.quiet_from, moment - timedelta(days=1)) - BEFORE_QUIET
    return _after_quiet(user, max(evening, now))


def _after_quiet(user: User, moment: datetime) -> datetime:
    start, end = user.quiet_from, user.quiet_until
    if start is None or end is None:
        return moment
    clock = moment.astimezone(user.zone).time()
    is_quiet = start <= clock < end if start < end else clock >= start or clock < end
    return _next(user, end, moment) if is_quiet else moment


def _next(user: User, clock: time, after: datetime) -> datetime:
    """When the player's wall clock next shows `clock`, also in the hour that autumn repeats."""
    today = after.astimezone(user.zone).date()
    local = [datetime.combine(today + timedelta(days), clock, user.zone) for days in range(3)]
    usual = min(m for moment in local if (m := moment.astimezone(UTC)) > after)
    if after.astimezone(user.zone).fold:
        repeated = local[0].replace(fold=1).astimezone(UTC)
        return repeated if repeated > after else usual
    return usual
