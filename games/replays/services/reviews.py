"""A finished game is analysed once, in a worker, and the result is kept."""

import logging
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots.readiness import hard_can_run
from games.play import jobs, limits
from games.play.models import Game, Status
from games.play.presenters.people import cast
from games.play.refusals import NotYours, OverLimit, Refused
from games.play.selectors.access import Right
from games.play.selectors.logs import record_of
from games.play.selectors.tables import logged_moves, occupants_of
from games.play.services.hard_bot import StillWaking, wake_hard
from games.play.services.locks import lock_user
from games.replays import hooks
from games.replays.models import Review
from games.replays.presenters import review_figures

log = logging.getLogger(__name__)
TASK = "games.bots.reviews"
CLAIM = timedelta(seconds=30)  # renewed with each report of progress
ATTEMPTS = 3


@transaction.atomic
def ask(*, game: Game, user: User) -> None:
    lock_user(user, Right.MOVE)
    if game.status != Status.FINISHED:
        raise NotYours("not_finished", _("A game can be reviewed when it is over."))
    if Review.objects.filter(game=game).exclude(due_at=None, result__isnull=True).exists():
        return
    if not hard_can_run():
        raise Refused(
            "reviews_unavailable",
            _("Reviews need the Hard bot, which cannot run on this site’s computer."),
        )
    now = timezone.now()
    today = Review.objects.filter(asked_by=user, asked_at__gt=now - limits.DAY)
    if today.count() >= limits.REVIEWS_A_DAY:
        raise OverLimit(
            "too_many_reviews",
            _("You can ask for %(limit)s reviews a day.") % {"limit": limits.REVIEWS_A_DAY},
        )
    fresh = {"asked_by": user, "asked_at": now, "due_at": now, "attempts": 0, "percent": 0}
    Review.objects.update_or_create(game=game, defaults=fresh)
    jobs.send_task(TASK)


def run_due() -> None:
    """The latest wish first, so that none waits behind those that an upgrade made due."""
    while review := Review.objects.filter(due_at__lte=timezone.now()).order_by("-asked_at").first():
        try:
            wake_hard()
        except StillWaking:
            return  # it stays due, and has used up no attempt
        unclaimed = Review.objects.filter(pk=review.pk, due_at=review.due_at)
        if review.attempts >= ATTEMPTS:
            unclaimed.update(due_at=None)
        elif unclaimed.update(due_at=timezone.now() + CLAIM, attempts=F("attempts") + 1):
            try:
                _run(review.game, review.result or {})
            except Exception:
                log.exception("The review of game %s failed", review.game_id)


def _run(game: Game, earlier: dict[str, Any]) -> None:
    """The better moves and extras of an earlier review stay, since people have links to them."""
    from games.bots.hard.review import review

    def report(share: float) -> None:
        unfinished = Review.objects.filter(pk=game.pk, due_at__isnull=False)
        unfinished.update(percent=int(100 * share), due_at=timezone.now() + CLAIM)

    styles = ["baseline" if seat.user_id else seat.bot for seat in game.seated]
    players = cast(occupants_of(game))
    plies = review_figures.unchosen(logged_moves(game), players)
    found = review(record_of(game), styles, report, plies)
    found["better_moves"] = earlier.get("better_moves", found["better_moves"])
    result = review_figures.squared(found, players, plies)

    extras: dict[str, Any] = earlier.get("extras", {})
    if not extras:
        for more in hooks.reviewed(record_of(game), result):
            extras |= more
    result |= {"extras": extras}
    Review.objects.filter(pk=game.pk).update(result=result, percent=100, due_at=None)
