"""What the rest of the site's pages show of puzzles."""

from django import template
from django.http import HttpRequest
from django.utils import timezone

from games.puzzles import keeping, own_games, presenters

register = template.Library()
register.simple_tag(own_games.plies_in, name="puzzle_plies")


@register.simple_tag
def week_of_stars(request: HttpRequest) -> list[presenters.Day]:
    return presenters.week_until(timezone.localdate(), keeping.progress_of(request))
