"""What a player may be called, and when two names are one."""

import re
import unicodedata
from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from .languages import in_every_language

MAX_LENGTH = 30
DELETED_PREFIX = "deleted-"
GUEST_PREFIX = "guest~"  # no member can have a name with this sign in it
_LEVELS = ("easy", "baseline", "hard")  # records call the bots by these
BOT_NAMES = (
    *("Pip", "Bramble", "Vesper", "Hopscotch", "Puddle", "Nibbles"),
    *("Russet", "Bamboo", "Truffle", "Midnight", "Blizzard", "Saffron"),
)
_JOINERS = "\u200c\u200d"  # Persian and the scripts of India spell with these
# Over `_kind` of each character: a letter with its marks, a digit or a dash, and so on.
_SHAPE_OF_A_NAME = re.compile(r"(?!-)(?:a m{0,4} | L m{0,4} (?:j m{0,2})? | [0-])+", re.VERBOSE)
# Unicode counts these as letters or marks, but they draw nothing.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def listed_names(text: str) -> list[str]:
    """Between commas, as any of our languages types them."""
    return [name for part in re.split("[,，、､]", text) if (name := part.strip())]


def member_names(text: str) -> list[str]:
    """A member's name has no spaces, so those part names too."""
    return " ".join(listed_names(text)).split()


def validate_name(name: str) -> None:
    if (
        len(name) > MAX_LENGTH
        or _INVISIBLE.search(name)
        or not _SHAPE_OF_A_NAME.fullmatch("".join(map(_kind, name)))
    ):
        raise ValidationError(
            _("Use up to 30 letters or digits, with no spaces. You may put . - or _ between them.")
        )
    if look_of(name) in reserved() or look_of(name).startswith(DELETED_PREFIX):
        raise ValidationError(_("That name is reserved. Please pick another."))


@cache
def reserved() -> set[str]:
    return {*_LEVELS, *(look_of(name) for names in in_every_language(*BOT_NAMES) for name in names)}


def marked_as_bot(name: str) -> str:
    return _("%(name)s (bot)") % {"name": name}


def is_blank(text: str) -> bool:
    return not _INVISIBLE.sub("", text).strip(f" \u2800{_JOINERS}")


def key_of(name: str) -> str:
    """The same for every way of casing or composing one name. Databases disagree on this."""
    folded = unicodedata.normalize("NFKC", name.strip()).casefold().replace("i\u0307", "i")
    return unicodedata.normalize("NFKC", re.sub(f"[{_JOINERS}]", "", folded))


def look_of(name: str) -> str:
    """The same for names that are drawn alike, such as `marlo` with a Latin or a Cyrillic a."""
    letters = unicodedata.normalize("NFD", unicodedata.normalize("NFKC", name))
    return key_of("".join(map(_twin, letters)))


@cache
def _twin(letter: str) -> str:
    """The first letter in Unicode that looks like this one. Those on a keyboard all differ."""
    if letter.isascii() or not letter.isalnum() or "HANGUL" in unicodedata.name(letter, ""):
        return letter
    from confusable_homoglyphs.confusables import confusables_data  # megabytes, so only now

    alike = {letter}
    for _step in range(2):  # the table links each letter to one model, and the model to all
        alike |= {other["c"] for one in alike for other in confusables_data.get(one, ())}
    letters = [one for one in alike if len(one) == 1 and one.isalnum()]
    kind = unicodedata.category(letter)
    return min(
        letters,
        key=lambda one: (not one.isascii(), unicodedata.category(one) != kind, one.isdigit(), one),
    )


def _kind(character: str) -> str:
    if character.isalpha():
        return "a" if character.isascii() else "L"
    if character.isalnum():
        return "0"
    if character in _JOINERS:
        return "j"
    if character in "._-":
        return "-"
    return "m" if unicodedata.category(character) in ("Mn", "Mc") else "?"


VALIDATORS = [validate_name]
