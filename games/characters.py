"""The bots as players meet them."""

import re
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.names import key_of


class Character(NamedTuple):
    level: StrOrPromise
    name: StrOrPromise
    portrait: str
    line: StrOrPromise


CHARACTERS = {
    "easy": Character(
        gettext_lazy("Easy"),
        gettext_lazy("Pip"),
        "bot-easy",
        gettext_lazy("Just hatched, loves Kings, and forgets where everyone is sleeping."),
    ),
    "baseline": Character(
        gettext_lazy("Medium"),
        gettext_lazy("Bramble"),
        "bot-baseline",
        gettext_lazy("A steady bear who attacks first and does his sums later."),
    ),
    "hard": Character(
        gettext_lazy("Hard"),
        gettext_lazy("Vesper"),
        "bot-hard",
        gettext_lazy("Never sleeps, never peeks, and has counted every Dragon."),
    ),
}


def level_called(name: str) -> str | None:
    """`baseline` for "baseline", "Medium", "bramble", "Bramble 2" and "곰곰이"."""
    wanted = key_of(re.split(r"[\s(]", name.strip())[0])
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            for level, character in CHARACTERS.items():
                if wanted in (level, key_of(str(character.level)), key_of(str(character.name))):
                    return level
    return None
