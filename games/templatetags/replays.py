"""What a result shows of the game's log."""

from collections.abc import Sequence
from functools import lru_cache

from django import template

from games.play.models import Game
from games.play.presenters.table import Panel
from games.play.selectors.logs import Damaged, replayed
from games.stats import luck

register = template.Library()


@register.simple_tag
def luck_of(game_id: str, panels: Sequence[Panel]) -> list[tuple[str, int, float]]:
    names = {panel.player.number: panel.player.label for panel in panels}
    return [(names[n], drawn, due / luck.PARTS) for n, (drawn, due) in enumerate(_kings(game_id))]


@lru_cache(maxsize=256)  # each of its players asks at the same moment
def _kings(game_id: str) -> list[tuple[int, int]]:
    try:
        log = replayed(Game.with_id(game_id))
    except Damaged:
        return []
    return luck.kings_drawn(log.record, log.steps)
