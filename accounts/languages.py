"""The site's languages. Each is a line in the settings, and a catalogue."""

import gettext
from collections.abc import Iterator
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation


def choices() -> list[tuple[str, str]]:
    """A function, so that a new language needs no migration."""
    return list(settings.LANGUAGES)


def is_known(code: str) -> bool:
    return code in dict(settings.LANGUAGES)


def speak(request: HttpRequest, language: str) -> None:
    """It becomes the reader's. A part of a page still comes in the language that the page has."""
    request.LANGUAGE_CODE, of_the_page = language, request.headers.get("X-Language", "")
    spoken = of_the_page if of_the_page and is_known(of_the_page) else language
    if spoken != translation.get_language():
        translation.activate(spoken)


@cache
def in_every_language(*messages: str) -> list[list[str]]:
    """For each message, its English and each translation."""
    found = [[message] for message in messages]
    for catalogue in _catalogues():
        for translations in found:
            translations.append(catalogue.gettext(translations[0]))
    return [list(dict.fromkeys(translations)) for translations in found]


def _catalogues() -> Iterator[gettext.GNUTranslations]:
    """Read and dropped again. Django would keep each in memory, with those of every app."""
    for code, _name in settings.LANGUAGES:
        for folder in settings.LOCALE_PATHS:
            path = folder / translation.to_locale(code) / "LC_MESSAGES/django.mo"
            if path.exists():
                with path.open("rb") as file:
                    yield gettext.GNUTranslations(file)
