"""A table for the members whom someone tapped."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.circles import selectors
from games.circles.models import Circle
from games.play import limits
from games.play.models import Game
from games.play.refusals import Invalid, Refused
from games.play.selectors import policy
from games.play.services import invitations, tables
from games.play.services.locks import lock_user
from games.play.services.options import Options

from .locks import announce


@transaction.atomic
def open_table(*, circle: Circle, host: User, member_ids: Collection[int]) -> Game:
    """Those on the host's device sit down at once, and the others are invited."""
    host = lock_user(host)
    chosen = [m.user for m in selectors.members(circle) if m.pk in member_ids and m.user != host]
    if not 0 < len(chosen) < limits.SEATS:
        raise Invalid("bad_choice", _("Tap one to four members to play with."))
    here = [person.username for person in chosen if person.device_of_id == host.pk]
    options = Options(1 + len(chosen)).under(circle.choice)
    game = tables.create(host=host, options=options, here=here)
    for person in chosen:
        if person.username not in here:
            if not policy.may_ask(host, person):
                raise Refused(
                    "cannot_invite",
                    _("“%(name)s” cannot be invited to this table.") % {"name": person.name},
                )
            invitations.hold_seat(tables.lock_as_host(game.id, host.pk), host, person)
    announce(circle.id)
    return game
