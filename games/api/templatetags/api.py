from django import template

from accounts.models import User
from games.api.models import Token
from games.play.selectors.policy import bots_for

register = template.Library()
SHOWN = 12


@register.inclusion_tag("api/on_offer.html", takes_context=True)
def bots_on_offer(context: template.Context, user: object) -> dict[str, object]:
    """Only those that are connected, since nobody wants to wait for a silent one."""
    bots = bots_for(user if isinstance(user, User) else None)
    connected = {token.pk for token in Token.objects.filter(user__in=bots) if token.is_connected}
    return {"bots": [bot for bot in bots if bot.pk in connected][:SHOWN], "user": user}
