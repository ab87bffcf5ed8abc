"""Doing it twice does it once."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from accounts.repeats import LIFE
from games.play.models import Game, Repeat


def once(key: str, action: Callable[[], Game | None]) -> Game | None:
    """The key commits with the action: a second tap waits for the first, and a refusal is forgotten."""
    if not key:
        return action()
    with transaction.atomic():
        Repeat.objects.filter(key=key, at__lt=timezone.now() - LIFE).delete()
        repeat, is_new = Repeat.objects.get_or_create(key=key)
        if not is_new:
            return Game.objects.filter(pk=repeat.game_id).first()
        if game := action():
            Repeat.objects.filter(key=key).update(game_id=game.id)
        return game


def tidy() -> None:
    Repeat.objects.filter(at__lt=timezone.now() - LIFE).delete()
