"""Keeps a game whose stored rows are damaged from harming anything else."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from games.play.models import Game, Status
from games.play.refusals import Refused
from games.play.selectors.audit import damage

log = logging.getLogger(__name__)
SET_ASIDE = timedelta(minutes=10)


def is_to_blame(game_id: str, error: Exception) -> bool:
    """Whether damage explains a failure. If so, the game is named in the log."""
    if isinstance(error, Refused | OperationalError):
        return False
    if fault := damage(game_id):
        log.error("Game %s is damaged: %s (%r)", game_id, fault, error)
    return bool(fault)


@contextmanager
def set_aside_if_damaged(game_id: str) -> Iterator[None]:
    """For due work. Left due, it would be tried in every sweep and count as a backlog."""
    try:
        yield
    except Exception as error:
        if not is_to_blame(game_id, error):
            raise
        now = timezone.now()
        overdue = Game.objects.filter(pk=game_id, status=Status.PLAYING, due_at__lte=now)
        overdue.update(due_at=now + SET_ASIDE)
