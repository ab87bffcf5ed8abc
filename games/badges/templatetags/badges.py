"""What the rest of the site's pages show of awards."""

from django import template
from django.contrib.auth.models import AnonymousUser
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import User
from games.badges import presenters
from games.badges.path import next_step
from games.play.presenters.endings import Result

register = template.Library()


@register.simple_tag
def emblem(name: str) -> SafeString:
    """From a file of their own, which a first visit does not need."""
    return format_html(
        '<svg class="emblem" viewBox="0 0 100 100" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("games/badges.svg"),
        name,
    )


@register.simple_tag
def cabinet(player: User, reader: User | AnonymousUser) -> presenters.Cabinet:
    return presenters.cabinet(player, reader if isinstance(reader, User) else None)


@register.simple_tag
def awards_of(game_id: str, result: Result, reader: User) -> presenters.News:
    return presenters.news(game_id, [place.player for place in result.places], reader)


@register.simple_tag
def next_stop(user: User | AnonymousUser) -> presenters.Stop | None:
    step = next_step(presenters.earned_by(user if isinstance(user, User) else None))
    return step and presenters.stop_at(step)
