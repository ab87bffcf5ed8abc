import re
import shutil

import polib
import pytest

from games.play.presenters.particles import with_particles
from tools import translations

CATALOGUE = polib.pofile(str(translations.CATALOGUE))


def texts(entries):
    return {entry.msgid_with_context: translations.korean(entry) for entry in entries}


@pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")
def test_the_catalogue_has_exactly_the_messages_in_the_source():
    assert texts(translations.extract()).keys() == texts(CATALOGUE).keys(), "run make messages"


def test_every_message_is_translated_with_the_same_placeholders():
    for entry in CATALOGUE:
        assert entry.translated(), entry.msgid
        english, korean = (
            set(re.findall(r"%\(\w+\)s", text))
            for text in (entry.msgid_plural or entry.msgid, translations.korean(entry))
        )
        assert english == korean, entry.msgid


def test_the_compiled_catalogue_is_current():
    assert texts(polib.mofile(str(translations.CATALOGUE.with_suffix(".mo")))) == texts(CATALOGUE)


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
