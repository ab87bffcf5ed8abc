"""`python -m tools.fonts` cuts the typefaces in node_modules/ into the files that the site serves.

The syllables of our own Korean are one file, so a first visit loads little. The rest of Hangul comes
in slices, which a browser fetches only for a name that needs one.
"""

import shutil
from collections.abc import Iterable
from itertools import groupby

from fontTools import subset
from fontTools.ttLib import TTFont

from .art.sprite import STATIC
from .stack import ROOT

FREDOKA = ROOT / "node_modules/@fontsource-variable/fredoka"
JUA = ROOT / "node_modules/@fontsource/jua"
KOREAN = ROOT / "sleepingqueens/locale/ko/LC_MESSAGES/django.po"
HANGUL = range(0xAC00, 0xD7A4)
SLICE = 512


def cut(source: str, name: str, codes: Iterable[int]) -> None:
    font = TTFont(source, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(hinting=False, name_IDs=["*"]))
    cutter.populate(unicodes=codes)
    cutter.subset(font)
    font.save(STATIC / f"fonts/{name}.woff2")


def rule(family: str, name: str, codes: Iterable[int]) -> str:
    runs = [
        [code for _, code in run]
        for _, run in groupby(enumerate(sorted(codes)), lambda pair: pair[1] - pair[0])
    ]
    spans = ",".join(f"U+{run[0]:X}" + f"-{run[-1]:X}" * (len(run) > 1) for run in runs)
    # Jua has one weight. Saying that it has them all keeps browsers from smearing it.
    return (
        f"@font-face{{font-family:{family};font-weight:300 700;font-display:swap;"
        f'src:url(fonts/{name}.woff2) format("woff2");unicode-range:{spans}}}\n'
    )


def main() -> None:
    shutil.rmtree(STATIC / "fonts", ignore_errors=True)
    (STATIC / "fonts").mkdir()
    rules = ["/* Written by `make fonts`. */\n"]
    for script in ("latin-ext", "latin"):
        source = f"{FREDOKA}/files/fredoka-{script}-wght-normal.woff2"
        shutil.copy(source, STATIC / f"fonts/fredoka-{script}.woff2")
        rules.append(rule("Fredoka", f"fredoka-{script}", TTFont(source).getBestCmap()))
    source = f"{JUA}/files/jua-korean-400-normal.woff2"
    ours = {ord(letter) for letter in KOREAN.read_text() if ord(letter) in HANGUL}
    for number, start in enumerate(HANGUL[::SLICE]):
        codes = range(start, min(start + SLICE, HANGUL.stop))
        cut(source, f"jua-{number}", set(codes) - ours)
        rules.append(rule("Jua", f"jua-{number}", codes))
    cut(source, "jua", ours)
    rules.append(rule("Jua", "jua", ours))  # the last rule is tried first
    (STATIC / "fonts/faces.css").write_text("".join(rules))
    for family, folder in (("Fredoka", FREDOKA), ("Jua", JUA)):
        shutil.copy(folder / "LICENSE", STATIC / f"fonts/{family}-OFL.txt")


if __name__ == "__main__":
    main()
