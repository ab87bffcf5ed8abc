"""The bots as players meet them."""

import re
from itertools import chain
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.languages import in_every_language
from accounts.names import key_of
from games.bots.readiness import hard_can_run


class Character(NamedTuple):
    level: StrOrPromise
    name: StrOrPromise
    portrait: str
    line: StrOrPromise


CHARACTERS = {
    "easy": Character(
        # Translators: A bot’s level.
        gettext_lazy("Easy"),
        # Translators: A bot, a chick. Each bot needs a one-word name that no person is likely to
        # have.
        gettext_lazy("Pip"),
        "bot-easy",
        gettext_lazy("Just hatched, loves Kings, and forgets where everyone is sleeping."),
    ),
    "baseline": Character(
        # Translators: A bot’s level.
        gettext_lazy("Medium"),
        # Translators: A bot’s name. He is a bear.
        gettext_lazy("Bramble"),
        "bot-baseline",
        gettext_lazy("A steady bear who attacks first and does his sums later."),
    ),
    "hard": Character(
        # Translators: A bot’s level.
        gettext_lazy("Hard"),
        # Translators: A bot’s name. She is an owl.
        gettext_lazy("Vesper"),
        "bot-hard",
        gettext_lazy("Never sleeps, never peeks, and has counted every Dragon."),
    ),
}

# Who sits down when a table has more bots of one level.
_COMPANIONS = {
    "easy": (
        # Translators: A bot’s name: a rabbit.
        gettext_lazy("Hopscotch"),
        # Translators: A bot’s name: a frog.
        gettext_lazy("Puddle"),
        # Translators: A bot’s name: a mouse.
        gettext_lazy("Nibbles"),
    ),
    "baseline": (
        # Translators: A bot’s name: a fox.
        gettext_lazy("Russet"),
        # Translators: A bot’s name: a panda.
        gettext_lazy("Bamboo"),
        # Translators: A bot’s name: a pig.
        gettext_lazy("Truffle"),
    ),
    "hard": (
        # Translators: A bot’s name: a raccoon.
        gettext_lazy("Midnight"),
        # Translators: A bot’s name: a penguin.
        gettext_lazy("Blizzard"),
        # Translators: A bot’s name: a tiger.
        gettext_lazy("Saffron"),
    ),
}


# What each level says now and then, by what has happened to it, and when it is tapped.
REMARKS = {
    "easy": {
        "glad": gettext_lazy("Ooh, a pretty one!"),
        "lost": gettext_lazy("Oh! Where did she go?"),
        "guarded": gettext_lazy("I did it! I did it!"),
        "foiled": gettext_lazy("Oopsie!"),
        "poked-1": gettext_lazy("Hee hee, that tickles!"),
        "poked-2": gettext_lazy("I like Kings best."),
    },
    "baseline": {
        "glad": gettext_lazy("Mmm. She will do nicely."),
        "lost": gettext_lazy("Hmph. I liked her."),
        "guarded": gettext_lazy("Not today, thank you."),
        "foiled": gettext_lazy("It was worth a try."),
        "poked-1": gettext_lazy("Is it snack time?"),
        "poked-2": gettext_lazy("Slow and steady."),
    },
    "hard": {
        "glad": gettext_lazy("Splendid."),
        "lost": gettext_lazy("A clever move."),
        "guarded": gettext_lazy("I was saving that."),
        "foiled": gettext_lazy("How interesting."),
        # Translators: An owl says it.
        "poked-1": gettext_lazy("Whooo, me?"),
        "poked-2": gettext_lazy("Shh. I am counting."),
    },
}


def on_offer() -> dict[str, Character]:
    return {level: bot for level, bot in CHARACTERS.items() if level != "hard" or hard_can_run()}


def troupe(level: str) -> list[Character]:
    """A damaged seat must not take a whole list of games down, so any level has one."""
    level = level if level in CHARACTERS else "baseline"
    first = CHARACTERS[level]
    others = enumerate(_COMPANIONS[level], 2)
    return [first, *(first._replace(name=name, portrait=f"bot-{level}-{n}") for n, name in others)]


def level_called(name: str) -> str | None:
    """`baseline` for "baseline", "Medium", "bramble", "Bramble 2" and "곰곰이"."""
    wanted = key_of(re.split(r"[\s(]", name.strip())[0])
    for level, character in CHARACTERS.items():
        with translation.override(None):
            english = [str(character.level), *(str(bot.name) for bot in troupe(level))]
        if wanted in (level, *map(key_of, chain(*in_every_language(*english)))):
            return level
    return None
