"""What the rest of the site's pages show of circles."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.circles import scores, selectors
from games.circles.models import DayTable
from games.play.models import Game
from games.play.selectors.tables import Summary

register = template.Library()
register.simple_tag(selectors.circles_of, name="circles_of")
register.simple_tag(selectors.counted_in, name="counted_in")
register.simple_tag(selectors.is_in_a_circle, name="is_in_a_circle")
register.simple_tag(selectors.offered_to, name="circles_offered_to")
register.simple_tag(scores.awaited_at, name="awaited_at")


@register.simple_tag
def day_table(game: Summary, user: User | AnonymousUser) -> DayTable | None:
    return scores.table_of(game.id, user) if isinstance(user, User) else None


@register.simple_tag
def circle_offer(game_id: str, user: User) -> selectors.Offer | None:
    return selectors.offer_after(Game.with_id(game_id), user)


@register.filter
def any_needs_attention(memberships: Iterable[Any]) -> bool:
    """Of `circles_of`: a game day is on, or someone is at a door that the player keeps."""
    return any(own.has_day or (own.is_keeper and own.waiting) for own in memberships)
