"""The pictures that a player can pick. Each key is a symbol in the art."""

import secrets

from django.utils.translation import gettext_lazy as _

AVATARS = {
    "rose": _("Rose Queen"),
    "cake": _("Cake Queen"),
    "rainbow": _("Rainbow Queen"),
    "starfish": _("Starfish Queen"),
    "moon": _("Moon Queen"),
    "sunflower": _("Sunflower Queen"),
    "ladybug": _("Ladybug Queen"),
    "peacock": _("Peacock Queen"),
    "cat": _("Cat Queen"),
    "dog": _("Dog Queen"),
    "pancake": _("Pancake Queen"),
    "heart": _("Heart Queen"),
    "king-0": _("Acorn King"),
    "king-1": _("Snow King"),
    "king-2": _("Kite King"),
    "king-3": _("Honey King"),
    "king-4": _("Teapot King"),
    "king-5": _("Sailor King"),
    "king-6": _("Mushroom King"),
    "king-7": _("Stargazer King"),
    "jester": _("Jester"),
    "knight": _("Knight"),
    "dragon": _("Dragon"),
}


def any_avatar() -> str:
    return secrets.choice(list(AVATARS))
