"""Each month's leaders get a crown, once. Crowns are written under the endings' lock."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from games.circles.models import Circle, Crown, Crowning, Member
from games.circles.standings import periods_of
from games.play.models import Game, Status
from games.play.selectors.logs import with_seats
from games.play.services.locks import lock_endings
from sleepingqueens.runtime.database.prepared import Prepared

from .locks import announce

AT_ONCE = 20  # circles in one sweep, since most months end at the same midnight


def due() -> list[Callable[[], None]]:
    return [partial(award, circle_id) for (circle_id,) in _due(timezone.now())]


@Prepared
def _due(now: datetime) -> QuerySet[Crowning, Any]:
    return Crowning.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk")[:AT_ONCE]


def expect(circle: Circle, moment: datetime) -> None:
    """A game has been counted, so its month will need a leader."""
    wish = Crowning(circle=circle, due_at=_end_of_month(circle, moment))
    Crowning.objects.bulk_create([wish], ignore_conflicts=True)


def look_again(circle: Circle) -> None:
    """Its months now end at another moment."""
    lock_endings()
    Crowning.objects.filter(circle=circle).update(due_at=timezone.now())


def award(circle_id: str) -> None:
    with transaction.atomic():
        lock_endings()
        circle, now = Circle.objects.filter(pk=circle_id).first(), timezone.now()
        if circle is None:
            return
        this_month = periods_of(circle, now)["month"]
        months = circle.wins.filter(period__regex=r"^\d{4}-\d\d$")
        last = circle.crowns.aggregate(last=Max("month"))["last"] or ""
        members = circle.members.filter(state=Member.State.IN, user__is_active=True).values("user")
        ended = months.filter(period__gt=last, period__lt=this_month, user__in=members, wins__gt=0)
        most: dict[str, int] = {}
        Crown.objects.bulk_create(
            Crown(circle=circle, month=row.period, user_id=row.user_id, wins=row.wins)
            for row in ended.order_by("-wins")
            if most.setdefault(row.period, row.wins) == row.wins
        )
        Crowning.objects.filter(circle=circle).delete()
        if months.filter(period__gte=this_month).exists():
            expect(circle, now)
        announce(circle_id)
    # Not under that lock, which a game's own lock must come before.
    wearers = _reigning(circle).values("user")
    running = Game.objects.filter(
        seats__user__in=wearers, seats__finished_at=None, status=Status.PLAYING
    )
    for game in with_seats(list(running.values_list("pk", flat=True).distinct())):
        _wear_at(game, [circle])


def wear(game: Game) -> None:
    """At the start of a game."""
    people = [seat.user_id for seat in game.seated if seat.user_id]
    if len(people) > 1:
        lately = f"{timezone.now() - timedelta(days=63):%Y-%m}"
        theirs = Circle.objects.filter(crowns__user__in=people, crowns__month__gte=lately)
        _wear_at(game, theirs.distinct())


def _wear_at(game: Game, circles: Iterable[Circle]) -> None:
    """A circle's table is one whose people, two or more, are all its members."""
    people = {seat.user_id: seat for seat in game.seated if seat.user_id}
    for circle in circles:
        members = circle.members.filter(state=Member.State.IN, user__in=people)
        if game.among_strangers or not 1 < len(people) == members.count():
            continue
        for user in _reigning(circle).filter(user__in=people).values_list("user", flat=True):
            people[user].crowned_until = _end_of_month(circle, timezone.now())
            people[user].save(update_fields=["crowned_until"])


def _reigning(circle: Circle) -> QuerySet[Crown]:
    last_month = timezone.now().astimezone(circle.zone).replace(day=1) - timedelta(days=1)
    return circle.crowns.filter(month=f"{last_month:%Y-%m}")


def _end_of_month(circle: Circle, moment: datetime) -> datetime:
    later = moment.astimezone(circle.zone).replace(day=28) + timedelta(days=4)
    return datetime(later.year, later.month, 1, tzinfo=circle.zone)
