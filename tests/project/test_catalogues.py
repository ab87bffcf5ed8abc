import os
import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

from accounts.names import BOT_NAMES
from games.play.characters import CHARACTERS, troupe
from games.play.presenters.particles import with_particles
from tools.stack import ROOT

LOCALE = ROOT / "sleepingqueens/locale"
LOCALES = [to_locale(code) for code, _name in settings.LANGUAGES if code != "en"]
IS_A_RELEASE = "## Unreleased" not in (ROOT / "CHANGELOG.md").read_text()
each_language = pytest.mark.parametrize("locale", LOCALES)


def catalogue(locale):
    return polib.pofile(str(LOCALE / locale / "LC_MESSAGES/django.po"))


def texts(entries):
    return {e.msgid_with_context: [*e.msgstr_plural.values()] or [e.msgstr] for e in entries}


@pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")
def test_the_template_has_exactly_the_messages_in_the_source(tmp_path):
    for source in ("sleepingqueens", "accounts", "games", "templates"):
        ignore = shutil.ignore_patterns("locale", "__pycache__", "static", "migrations")
        shutil.copytree(ROOT / source, tmp_path / source, ignore=ignore)
    (tmp_path / "locale").mkdir()
    command = [sys.executable, "-m", "django", "makemessages", "--locale", "ko"]
    subprocess.run(
        command, cwd=tmp_path, env={"PATH": os.environ["PATH"]}, check=True, capture_output=True
    )
    found, kept = (
        polib.pofile(str(path))
        for path in (tmp_path / "locale/ko/LC_MESSAGES/django.po", LOCALE / "django.pot")
    )
    assert texts(found).keys() == texts(kept).keys(), "run make messages"


def test_each_catalogue_is_a_line_in_the_settings():
    assert {path.parts[-3] for path in LOCALE.glob("*/*/django.po")} == set(LOCALES)


@each_language
def test_korean_is_always_whole_and_every_language_at_a_release(locale):
    wanted = texts(polib.pofile(str(LOCALE / "django.pot"))).keys()
    missing = wanted - texts(catalogue(locale).translated_entries()).keys()
    assert not (missing and (locale == "ko" or IS_A_RELEASE)), missing


@each_language
def test_a_translation_keeps_the_placeholders_and_adds_no_markup(locale):
    for entry in catalogue(locale).translated_entries():
        english, forms = entry.msgid_plural or entry.msgid, texts([entry]).popitem()[1]
        wanted, *found = (set(re.findall(r"%\(\w+\)s", text)) for text in (english, *forms))
        assert found[-1] == wanted and found[0] <= wanted, entry.msgid
        # Templates do not escape a translation, and some stand in attributes.
        assert not set("".join(forms)) & set('<>"'), entry.msgid


@each_language
def test_the_compiled_catalogue_is_current(locale):
    compiled = polib.mofile(str(LOCALE / locale / "LC_MESSAGES/django.mo"))
    assert texts(compiled) == texts(catalogue(locale).translated_entries())


@each_language
def test_a_catalogue_begins_with_its_glossary(locale):
    assert all(f"{card} = " in catalogue(locale).header for card in ("King", "Potion", "Wand"))


def test_every_bots_name_is_reserved():
    assert {str(bot.name) for level in CHARACTERS for bot in troupe(level)} == set(BOT_NAMES)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("지민이(가) 장미 여왕을(를)", "지민이 장미 여왕을"),
        ("할머니이(가) 기사을(를)", "할머니가 기사를"),
        ("용(으)로 광대(으)로 샛별(으)로", "용으로 광대로 샛별로"),
        ("2 + 3은(는) 9이(가) 10과(와)", "2 + 3은 9가 10과"),
        (
            "Tom이(가) Ada이(가) Anne을(를) Nick은(는) James과(와)",
            "Tom이 Ada가 Anne을 Nick은 James와",
        ),
        ("“달”은(는) 민수_이(가)", "“달”은 민수_가"),
    ],
)
def test_a_particle_follows_the_sound_before_it(marked, expected):
    assert with_particles(marked) == expected
