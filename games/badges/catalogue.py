"""The badges, by the names that deeds.py gives them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Badge(NamedTuple):
    name: str
    title: StrOrPromise
    deed: StrOrPromise


BADGES = [
    Badge("crown", _("First crown"), _("Win a game.")),
    Badge(
        "cats-and-dogs", _("Cats and dogs"), _("Find the Cat or the Dog while the other is yours.")
    ),
    Badge("good-memory", _("Good memory"), _("Wake a queen whom your own Potion sent to sleep.")),
    Badge("bold-knight", _("Bold Knight"), _("Win with a Knight.")),
    Badge("last-laugh", _("Last laugh"), _("Win when a Jester’s count lands on you.")),
    Badge("rose-win", _("A rose for a friend"), _("Win with the Rose Queen’s second pick.")),
    Badge("last-dragon", _("Just in time"), _("Let your Dragon stop a Knight who would have won.")),
    Badge("comeback", _("Comeback"), _("Win after being 30 points behind.")),
    Badge("early-bird", _("Early bird"), _("Win in five turns or fewer.")),
    Badge("castle-wall", _("Castle wall"), _("Block three attacks in one game.")),
    Badge("lucky-streak", _("Lucky streak"), _("Turn up power cards with two Jesters in a row.")),
    Badge("big-sum", _("Big sum"), _("Put down a sum of five cards.")),
]
