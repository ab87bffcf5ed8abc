"""What tables call a player. It need not be unique, and may have spaces and any script."""

import re
import secrets
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy as word

from .abuse import is_abusive
from .names import MAX_LENGTH, is_blank

_MOODS = (
    word("nickname", "Sleepy"),
    word("nickname", "Merry"),
    word("nickname", "Brave"),
    word("nickname", "Jolly"),
    word("nickname", "Cosy"),
    word("nickname", "Lucky"),
    word("nickname", "Clever"),
    word("nickname", "Gentle"),
    word("nickname", "Dreamy"),
    word("nickname", "Bouncy"),
    word("nickname", "Shiny"),
    word("nickname", "Swift"),
    word("nickname", "Tiny"),
    word("nickname", "Dancing"),
    word("nickname", "Singing"),
    word("nickname", "Giggly"),
)
_OF_A_FACE = {
    "rose": word("nickname", "Rose"),
    "cake": word("nickname", "Cake"),
    "rainbow": word("nickname", "Rainbow"),
    "starfish": word("nickname", "Starfish"),
    "moon": word("nickname", "Moon"),
    "sunflower": word("nickname", "Sunflower"),
    "ladybug": word("nickname", "Ladybug"),
    "peacock": word("nickname", "Peacock"),
    "cat": word("nickname", "Kitten"),
    "dog": word("nickname", "Puppy"),
    "pancake": word("nickname", "Pancake"),
    "heart": word("nickname", "Heart"),
    "king-0": word("nickname", "Acorn"),
    "king-1": word("nickname", "Snowflake"),
    "king-2": word("nickname", "Kite"),
    "king-3": word("nickname", "Bee"),
    "king-4": word("nickname", "Teapot"),
    "king-5": word("nickname", "Sailor"),
    "king-6": word("nickname", "Mushroom"),
    "king-7": word("nickname", "Comet"),
    "jester": word("nickname", "Jester"),
    "knight": word("nickname", "Knight"),
    "dragon": word("nickname", "Dragon"),
}
_JOINERS = "\u200c\u200d"  # some scripts, and emoji, spell with these


def generated(avatar: str, number: int | None = None) -> str:
    """A friendly name that goes with the face, in the active language."""
    mood = secrets.choice(_MOODS) if number is None else _MOODS[number % len(_MOODS)]
    return f"{mood} {_OF_A_FACE.get(avatar.removeprefix('g-'), _OF_A_FACE['moon'])}"


def clean_nickname(text: str) -> str:
    name = clean_any_nickname(text)
    require_kind_name(name)
    return name


def clean_any_nickname(text: str) -> str:
    """Skips the check for unkind words, for a name that a child's keeper typed."""
    if len(_one_line(text[: 20 * MAX_LENGTH])) > MAX_LENGTH:
        raise ValidationError(_("A nickname can have up to 30 characters."))
    return clean_line(text[: 20 * MAX_LENGTH])


def clean_line(text: str) -> str:
    """One line of text, with nothing in it that turns or covers the text around it."""
    name = _one_line(text)
    name = "".join(
        c for c in name if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    ).strip()
    marks = "".join("m" if unicodedata.category(c).startswith("M") else "." for c in name)
    if name and (is_blank(name) or re.search("^m|m{5}", marks)):
        raise ValidationError(_("That nickname cannot be shown. Please use letters."))
    return name


def require_kind_name(name: str) -> None:
    if is_abusive(name):
        raise ValidationError(_("Children play here. Please pick a kinder name."))


def _one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
