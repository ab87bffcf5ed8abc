"""Each sound, rendered to a file: short, soft, clean and its own."""

import re

import pytest

from games.engine import Queen
from tools import sounds
from tools.stack import ROOT

pytestmark = [pytest.mark.stack, pytest.mark.browser]


def test_each_sound_is_short_soft_unclipped_and_distinct(browser, tmp_path):
    rendered = sounds.render(browser, tmp_path)
    assert len(list(tmp_path.glob("*.wav"))) == len(rendered)
    assert rendered.pop("all-at-once").peak < -3
    for name, sound in rendered.items():
        assert 0.08 < sound.seconds < 1.5, name
        assert -36 < sound.loudness < -18, name
        assert sound.peak < -10, name
        assert max(map(abs, sound.samples[:2] + sound.samples[-20:])) < 60, f"{name} clicks"
    assert len({tuple(sound.samples) for sound in rendered.values()}) == len(rendered)

    scripts = "".join(path.read_text() for path in (ROOT / "games/static").rglob("*.js"))
    asked_for = {*re.findall(r'\bsound\("(\w+)"', scripts), *map(str, Queen)}
    assert asked_for | {"knight", "potion", "dragon", "wand", "win", "over"} <= rendered.keys()
