"""What the rest of the site's pages show of those who look for a game."""

from django import template
from django.http import HttpRequest

from games.matchmaking import selectors, views
from games.matchmaking.presenters import Call
from games.play.views.readers import reader

register = template.Library()
register.filter("seek_topic", selectors.topic_of)


@register.simple_tag(takes_context=True)
def own_call(context: template.Context) -> Call | None:
    """An error page may have no session."""
    request = context.get("request")
    return views.call_in(request) if request and hasattr(request, "user") else None


@register.simple_tag
def others_waiting(request: HttpRequest) -> dict[str, int]:
    return selectors.others_waiting(reader(request))
