"""What a host may change about a table until the deal, and what is remembered for the next."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.play.models import Game, LastChoices
from games.play.refusals import Refused
from games.play.selectors import policy
from games.play.selectors.tables import fields_of_terms, has_open_hands, last_choices

from . import tables
from .locks import publish
from .options import life_of, options_of


@transaction.atomic
def change(*, game_id: str, user_id: int, **changes: Any) -> None:
    """`changes` are named as a table's options."""
    game = tables.lock_as_host(game_id, user_id)
    old = options_of(game)
    new = replace(old, **changes).under(game.choice.changed_by(changes))
    if new == old:
        return
    tables.require_open_terms(game)
    if new.is_public and not policy.may_be_public(game):
        raise Refused("child_in_care", _("A table with a child in care cannot be public."))
    tables.resize(game, new.size)
    for name, value in vars(new).items():
        setattr(game, name, value)
    game.among_strangers |= new.is_public  # never cleared: strangers have seen its link
    if life_of(new) != life_of(old):
        game.due_at = timezone.now() + life_of(new)
    publish(game, *vars(new), "among_strangers")
    remember(game)


def remember(game: Game) -> None:
    chosen = fields_of_terms(game)
    here = [s.user.username for s in game.seated if s.user and s.holder_id == game.host_id]
    if here:
        chosen |= {"here": ", ".join(here), "open_hands": has_open_hands(game, game.host_id)}
    if game.started_at:  # a started game's size is not remembered
        del chosen["seats"]
    _keep(game.host, chosen)


def remember_rules(game: Game) -> None:
    _keep(game.host, game.choice.as_form())


def _keep(host: User | None, chosen: dict[str, Any]) -> None:
    LastChoices.objects.update_or_create(
        user=host, defaults={"fields": last_choices(host) | chosen}
    )
