"""A game day, round by round. A round's tables and its number commit together, or not at all."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, PlayerKind, User
from games.circles import scores, seating
from games.circles.models import Circle, DayTable, Entrant, GameDay, Member
from games.circles.selectors import member_of
from games.play import jobs
from games.play.models import PACES, Game, Status
from games.play.refusals import Invalid, NotYours, Refused
from games.play.rule_choice import RuleChoice
from games.play.selectors.access import Right, kinds_that_may
from games.play.services import leaving, locks
from games.play.services.options import Options
from games.play.services.tables import start_game
from sleepingqueens.runtime.database.prepared import Prepared

from .locks import announce, lock, lock_as_keeper

State = GameDay.State


@transaction.atomic
def start(
    *,
    circle_id: str,
    user: User,
    member_ids: Collection[int],
    rules: RuleChoice,
    pace: str,
    rounds: int,
    bot: str = "",
    is_of_bots: bool = False,
) -> GameDay:
    circle = lock_as_keeper(circle_id, user)
    if scores.running_day(circle):
        raise Refused("day_is_on", _("A game day is already on. Finish it first."))
    day = circle.days.create(
        pace=pace, rounds=rounds, bot=bot, is_of_bots=is_of_bots, **rules._asdict()
    )
    here = can_play(day).filter(pk__in=member_ids)
    Entrant.objects.bulk_create(Entrant(day=day, user_id=member.user_id) for member in here)
    if not _start_round(day):
        raise Invalid("too_few_present", _("A round needs two players who can sit together."))
    return day


@transaction.atomic
def next_round(*, day_id: str, user: User, after: int) -> None:
    """`after` is the round that the keeper's page showed, so a second tap starts nothing."""
    day = _lock_as_keeper(day_id, user)
    _close_round(day)
    if day.round != after or day.state == State.OVER:
        return
    if day.state == State.PLAYING:
        raise Refused("round_not_over", _("Some tables are still playing. End the round first."))
    if not _start_round(day):
        raise Refused("too_few_players", _("A round needs two players who can sit together."))


@transaction.atomic
def end_round(*, day_id: str, user: User, round_: int) -> None:
    day = _lock_as_keeper(day_id, user)
    if day.round == round_:
        _stop_games(day)
        _go_on(day)


@transaction.atomic
def finish(*, day_id: str, user: User) -> None:
    day = _lock_as_keeper(day_id, user)
    _stop_games(day)
    _set(day, State.OVER)


@transaction.atomic
def set_here(*, day_id: str, user: User, member_id: int, is_here: bool) -> None:
    """By the player or a keeper. A latecomer joins the next round; a bot covers for a leaver."""
    day = _lock(day_id)
    members = can_play(day) if is_here else day.circle.members
    own, member = member_of(day.circle_id, user), members.filter(pk=member_id).first()
    if not (own and (own.is_keeper or own == member)):
        raise NotYours("not_keeper", _("Only a keeper can do that."))
    if member is None:
        raise Refused("not_in_circle", _("That person is no longer in the circle."))
    if day.state == State.OVER:
        raise Refused("day_is_over", _("This game day is over."))
    if is_here:
        day.entrants.update_or_create(user=member.user, defaults={"is_here": True})
    else:
        let_go(day.circle, member.user)
    announce(day.circle_id)


def let_go(circle: Circle, user: User) -> None:
    user.game_days.filter(day__circle=circle).update(is_here=False)
    for seat in scores.open_seats(user).filter(game__day_table__day__circle=circle):
        with suppress(Refused):  # it ended just now
            leaving.resign(game_id=seat.game_id, user_id=user.pk, is_called_away=True)


def can_play(day: GameDay) -> QuerySet[Member]:
    here = day.circle.members.filter(state=Member.State.IN, user__is_active=True)
    return here.filter(user__kind__in=kinds_at_a_day(of_bots=day.is_of_bots))


def kinds_at_a_day(*, of_bots: bool) -> list[str]:
    """A person needs a browser of their own, since the tables change."""
    return [PlayerKind.BOT] if of_bots else kinds_that_may(Right.PLAY)


def due() -> Iterator[Callable[[], None]]:
    """The work of closing each round whose last game has ended."""
    for (day_id,) in _between_rounds():
        yield partial(go_on, day_id)


@Prepared
def _between_rounds() -> QuerySet[GameDay, Any]:
    running = DayTable.objects.filter(
        day=OuterRef("pk"), round=OuterRef("round"), game__status=Status.PLAYING
    )
    return GameDay.objects.filter(~Exists(running), state=State.PLAYING).values_list("pk")


@transaction.atomic
def go_on(day_id: str) -> None:
    with suppress(Refused):  # the circle has ended
        _go_on(_lock(day_id))


def _go_on(day: GameDay) -> None:
    goes_on_by_itself = _close_round(day) and day.state == State.RESTING and day.is_over_days
    if goes_on_by_itself and not _start_round(day):
        _set(day, State.OVER)


def _close_round(day: GameDay) -> bool:
    """Whoever ran out of time is taken to have gone, and can say that they are back."""
    if day.state != State.PLAYING or scores.running_games(day).exists():
        return False
    day.entrants.filter(
        user__seats__game__day_table__day=day,
        user__seats__game__day_table__round=day.round,
        user__seats__timed_out=True,
    ).update(is_here=False)
    _set(day, State.OVER if day.round >= day.rounds else State.RESTING)
    return True


def _start_round(day: GameDay) -> bool:
    here = can_play(day).filter(user__game_days__day=day, user__game_days__is_here=True)
    people = {member.user_id: member.user for member in here.select_related("user")}
    apart = Block.objects.filter(user__in=people, blocked__in=people).values_list("user", "blocked")
    earlier, random = scores.earlier_tables(day), Random()
    met = [[player for player in table if isinstance(player, int)] for table in earlier]
    tables = seating.seat(sorted(people), met, random, list(apart), with_bots=bool(day.bot))
    if not tables:
        return False
    # Their open pages are made to look again, and find the way to the new seat.
    for game_id in day.tables.filter(round=day.round).order_by("pk").values_list("pk", flat=True):
        locks.publish(locks.lock(game_id))
    day.round += 1
    for number, table in enumerate(tables, 1):
        bots = [day.bot] * (seating.TABLE - len(table)) if day.bot else []
        options = Options(len(table) + len(bots), pace=PACES[day.pace]).under(day.choice)
        order = seating.in_order([*table, *bots], earlier, random)
        players: list[User | str] = [one if isinstance(one, str) else people[one] for one in order]
        game = start_game(players, options, shuffles=False)
        day.tables.create(game=game, round=day.round, number=number)
        if not day.is_over_days:
            jobs.call_to_table(game)
    _set(day, State.PLAYING)
    return True


def _stop_games(day: GameDay) -> None:
    ids = scores.running_games(day).order_by("pk").values_list("pk", flat=True)
    games: list[Game] = [locks.lock(game_id) for game_id in ids]  # all before the endings' lock
    for game in games:
        leaving.stop(game)


def _set(day: GameDay, state: GameDay.State) -> None:
    day.state = state
    day.save()
    announce(day.circle_id, also=day.circle.members.values_list("user", flat=True))


def _lock(day_id: str) -> GameDay:
    circle = lock(GameDay.objects.filter(pk=day_id).values_list("circle", flat=True).first() or "")
    return circle.days.get(pk=day_id)


def _lock_as_keeper(day_id: str, user: User) -> GameDay:
    day = _lock(day_id)
    lock_as_keeper(day.circle_id, user)
    return day
