"""A planned move in words."""

from django.utils.translation import gettext_lazy as _

from games.play.plans import Dropped

DROPPED_BECAUSE: dict[str, object] = {
    Dropped.QUEEN_MOVED: _("A queen has moved, so your planned discard is off."),
    Dropped.CARD_USED: _("You blocked with that card, so your planned discard is off."),
    Dropped.BED_EMPTY: _("The queen in that bed was woken, so your plan is off."),
    Dropped.BED_TAKEN: _("That bed was taken, so your plan is off."),
    Dropped.QUEEN_ASLEEP: _("That queen fell asleep, so your plan is off."),
    Dropped.QUEEN_YOURS: _("That queen became yours, so your plan is off."),
    Dropped.QUARREL: _("Cat and Dog cannot live together, so your plan is off."),
}
