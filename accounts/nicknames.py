"""What tables call a player. It need not be unique, and may have spaces and any script."""

import re
import secrets
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from .abuse import is_abusive
from .names import MAX_LENGTH, is_blank, listed_names

_OF_A_FACE = {
    # Translators: Here and in the other such lists, write eight friendly names that go with the
    # picture, with commas between them. Each has up to 24 characters, and suits any player.
    "rose": pgettext_lazy(
        "eight names for a guest",
        "Sleepy Rose, Brave Rose, Cosy Rose, Clever Rose, Dreamy Rose, Shiny Rose, Tiny Rose, "
        "Singing Rose",
    ),
    "cake": pgettext_lazy(
        "eight names for a guest",
        "Jolly Cake, Lucky Cake, Gentle Cake, Bouncy Cake, Swift Cake, Dancing Cake, Giggly Cake, "
        "Merry Cake",
    ),
    "rainbow": pgettext_lazy(
        "eight names for a guest",
        "Clever Rainbow, Dreamy Rainbow, Shiny Rainbow, Tiny Rainbow, Singing Rainbow, Sleepy "
        "Rainbow, Brave Rainbow, Cosy Rainbow",
    ),
    "starfish": pgettext_lazy(
        "eight names for a guest",
        "Bouncy Starfish, Swift Starfish, Dancing Starfish, Giggly Starfish, Merry Starfish, "
        "Jolly Starfish, Lucky Starfish, Gentle Starfish",
    ),
    "moon": pgettext_lazy(
        "eight names for a guest",
        "Tiny Moon, Singing Moon, Sleepy Moon, Brave Moon, Cosy Moon, Clever Moon, Dreamy Moon, "
        "Shiny Moon",
    ),
    "sunflower": pgettext_lazy(
        "eight names for a guest",
        "Giggly Sunflower, Merry Sunflower, Jolly Sunflower, Lucky Sunflower, Gentle Sunflower, "
        "Bouncy Sunflower, Swift Sunflower, Dancing Sunflower",
    ),
    "ladybug": pgettext_lazy(
        "eight names for a guest",
        "Brave Ladybug, Cosy Ladybug, Clever Ladybug, Dreamy Ladybug, Shiny Ladybug, Tiny "
        "Ladybug, Singing Ladybug, Sleepy Ladybug",
    ),
    "peacock": pgettext_lazy(
        "eight names for a guest",
        "Lucky Peacock, Gentle Peacock, Bouncy Peacock, Swift Peacock, Dancing Peacock, Giggly "
        "Peacock, Merry Peacock, Jolly Peacock",
    ),
    "cat": pgettext_lazy(
        "eight names for a guest",
        "Dreamy Kitten, Shiny Kitten, Tiny Kitten, Singing Kitten, Sleepy Kitten, Brave Kitten, "
        "Cosy Kitten, Clever Kitten",
    ),
    "dog": pgettext_lazy(
        "eight names for a guest",
        "Swift Puppy, Dancing Puppy, Giggly Puppy, Merry Puppy, Jolly Puppy, Lucky Puppy, Gentle "
        "Puppy, Bouncy Puppy",
    ),
    "pancake": pgettext_lazy(
        "eight names for a guest",
        "Singing Pancake, Sleepy Pancake, Brave Pancake, Cosy Pancake, Clever Pancake, Dreamy "
        "Pancake, Shiny Pancake, Tiny Pancake",
    ),
    "heart": pgettext_lazy(
        "eight names for a guest",
        "Merry Heart, Jolly Heart, Lucky Heart, Gentle Heart, Bouncy Heart, Swift Heart, Dancing "
        "Heart, Giggly Heart",
    ),
    "king-0": pgettext_lazy(
        "eight names for a guest",
        "Cosy Acorn, Clever Acorn, Dreamy Acorn, Shiny Acorn, Tiny Acorn, Singing Acorn, Sleepy "
        "Acorn, Brave Acorn",
    ),
    "king-1": pgettext_lazy(
        "eight names for a guest",
        "Gentle Snowflake, Bouncy Snowflake, Swift Snowflake, Dancing Snowflake, Giggly "
        "Snowflake, Merry Snowflake, Jolly Snowflake, Lucky Snowflake",
    ),
    "king-2": pgettext_lazy(
        "eight names for a guest",
        "Shiny Kite, Tiny Kite, Singing Kite, Sleepy Kite, Brave Kite, Cosy Kite, Clever Kite, "
        "Dreamy Kite",
    ),
    "king-3": pgettext_lazy(
        "eight names for a guest",
        "Dancing Bee, Giggly Bee, Merry Bee, Jolly Bee, Lucky Bee, Gentle Bee, Bouncy Bee, Swift "
        "Bee",
    ),
    "king-4": pgettext_lazy(
        "eight names for a guest",
        "Sleepy Teapot, Brave Teapot, Cosy Teapot, Clever Teapot, Dreamy Teapot, Shiny Teapot, "
        "Tiny Teapot, Singing Teapot",
    ),
    "king-5": pgettext_lazy(
        "eight names for a guest",
        "Jolly Sailor, Lucky Sailor, Gentle Sailor, Bouncy Sailor, Swift Sailor, Dancing Sailor, "
        "Giggly Sailor, Merry Sailor",
    ),
    "king-6": pgettext_lazy(
        "eight names for a guest",
        "Clever Mushroom, Dreamy Mushroom, Shiny Mushroom, Tiny Mushroom, Singing Mushroom, "
        "Sleepy Mushroom, Brave Mushroom, Cosy Mushroom",
    ),
    "king-7": pgettext_lazy(
        "eight names for a guest",
        "Bouncy Comet, Swift Comet, Dancing Comet, Giggly Comet, Merry Comet, Jolly Comet, Lucky "
        "Comet, Gentle Comet",
    ),
    "jester": pgettext_lazy(
        "eight names for a guest",
        "Tiny Jester, Singing Jester, Sleepy Jester, Brave Jester, Cosy Jester, Clever Jester, "
        "Dreamy Jester, Shiny Jester",
    ),
    "knight": pgettext_lazy(
        "eight names for a guest",
        "Giggly Knight, Merry Knight, Jolly Knight, Lucky Knight, Gentle Knight, Bouncy Knight, "
        "Swift Knight, Dancing Knight",
    ),
    "dragon": pgettext_lazy(
        "eight names for a guest",
        "Brave Dragon, Cosy Dragon, Clever Dragon, Dreamy Dragon, Shiny Dragon, Tiny Dragon, "
        "Singing Dragon, Sleepy Dragon",
    ),
}
_JOINERS = "\u200c\u200d"  # some scripts, and emoji, spell with these


def generated(avatar: str, number: int | None = None) -> str:
    """A friendly name that goes with the face, in the active language."""
    names = listed_names(str(_OF_A_FACE.get(avatar.removeprefix("g-"), _OF_A_FACE["moon"])))
    return secrets.choice(names) if number is None else names[number % len(names)]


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
