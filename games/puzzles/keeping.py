"""Where progress is kept: a visitor's in their session, until they play as someone."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from games.play.services.locks import share_roster

from .models import Solver
from .progress import Progress

_VISITOR = "puzzles"


def progress_of(request: HttpRequest) -> Progress:
    if not isinstance(request.user, User):
        return Progress.from_json(request.session.get(_VISITOR, {}))
    if _VISITOR in request.session:  # so that it is there on their other devices too
        with changing(request) as progress:
            return progress
    found = Solver.objects.filter(user=request.user).first()
    return Progress.from_json(found.progress if found else {})


@contextmanager
def changing(request: HttpRequest) -> Iterator[Progress]:
    visitors = Progress.from_json(request.session.get(_VISITOR, {}))
    if isinstance(request.user, User):
        with _locked(request.user) as progress:
            progress.add(visitors)
            yield progress
        request.session.pop(_VISITOR, None)
    else:
        yield visitors
        request.session[_VISITOR] = visitors.to_json()


def take_along(request: HttpRequest) -> None:
    """What a visitor did becomes the player's as they sign in, and so shows on any device."""
    if _VISITOR in request.session:
        progress_of(request)


def merge(guest: User, user: User) -> None:
    if theirs := Solver.objects.filter(user=guest).first():
        with _locked(user) as progress:
            progress.add(Progress.from_json(theirs.progress))
        theirs.delete()


@contextmanager
def _locked(user: User) -> Iterator[Progress]:
    with transaction.atomic():
        share_roster()
        solver, _is_new = Solver.objects.select_for_update().get_or_create(user=user)
        progress = Progress.from_json(solver.progress)
        yield progress
        solver.progress = progress.to_json()
        solver.save()
        Solver.objects.filter(user=user, user__is_deleted=True).delete()  # a moment ago
