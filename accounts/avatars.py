"""The pictures that a player can pick. Each key is a symbol in the art."""

import secrets
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

_QUEENS = {
    # Translators: A sentence that names a queen gives the article, so all sixteen names need the
    # same gender and form.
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
}
AVATARS = _QUEENS | {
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

MORE_QUEENS = {
    "icecream": _("Ice Cream Queen"),
    "butterfly": _("Butterfly Queen"),
    "strawberry": _("Strawberry Queen"),
    "book": _("Book Queen"),
}


def _golden_name(queen: object) -> str:
    # Translators: A face to unlock, such as Golden Cat Queen.
    return gettext("Golden %(queen)s") % {"queen": queen}


_golden = lazy(_golden_name, str)
# Each is unlocked by gilding that queen.
GILDED = {f"g-{key}": _golden(name) for key, name in (_QUEENS | MORE_QUEENS).items()}
FACES = AVATARS | GILDED
ROBOT = "robot"  # every bot account's, and no person's


def any_avatar() -> str:
    return secrets.choice(list(AVATARS))


def faces_with(own: str) -> dict[str, Any]:
    """Those that anyone can pick, and the player's own if it is a golden one."""
    return {key: name for key, name in FACES.items() if key in AVATARS or key == own}
