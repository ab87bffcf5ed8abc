"""`python -m tools.sounds` renders each of the table's sounds to a file in build/sounds/."""

import math
import wave
from array import array
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from .chromium import launch
from .stack import ROOT

RATE, SECONDS, FULL_SCALE = 22050, 3, 32767
_TUNES = ROOT / "games/static/games/table/tunes.js"
# The table's own code plays into the browser's own synthesizer. Nothing is clamped on the way out.
_RENDER = """async ([source, rate, seconds, scale]) => {
  const { TUNES, play } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const render = async (...tunes) => {
    const audio = new OfflineAudioContext(1, rate * seconds, rate);
    for (const tune of tunes) play(audio, ...tune);
    const samples = [...(await audio.startRendering()).getChannelData(0)].map((x) => Math.round(x * scale));
    return samples.slice(0, samples.findLastIndex(Boolean) + 2).join();
  };
  const rendered = { "count-10": await render(["count", 10]) };
  for (const name in TUNES) rendered[name] = await render([name]);
  return { ...rendered, "all-at-once": await render(...["dragon", "win", "king", "tap"].map((name) => [name])) };
}"""


class Sound(NamedTuple):
    samples: list[int]

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE

    @property
    def peak(self) -> float:
        """In decibels below full scale, as `loudness` is."""
        return 20 * math.log10(max(map(abs, self.samples)) / FULL_SCALE)

    @property
    def loudness(self) -> float:
        """Of the loudest tenth of a second."""
        step = RATE // 10
        parts = (self.samples[at : at + step] for at in range(0, len(self.samples), step // 2))
        return 10 * math.log10(
            max(sum(x * x for x in part) for part in parts) / step / FULL_SCALE**2
        )


def render(browser: Browser, folder: Path) -> dict[str, Sound]:
    folder.mkdir(parents=True, exist_ok=True)
    given = [_TUNES.read_text(), RATE, SECONDS, FULL_SCALE]
    rendered = browser.new_page().evaluate(_RENDER, given)
    sounds = {name: Sound([*map(int, text.split(","))]) for name, text in rendered.items()}
    for name, sound in sounds.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(array("h", sound.samples))
    return sounds


if __name__ == "__main__":
    with sync_playwright() as playwright:
        for name, sound in render(launch(playwright), ROOT / "build/sounds").items():
            print(
                f"{name:12} {sound.seconds:.2f} s, {sound.loudness:.0f} dB, peak {sound.peak:.0f} dB"
            )
