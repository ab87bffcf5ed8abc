"""`python -m tools.screenshots [NAME…]` makes contact sheets in build/screenshots/.

They show every page and state of the table, on a phone and a desktop, in both themes, and in
English and Korean or the `LANGUAGES` of the environment.
It also retakes the README's pictures.
"""

import io
import os
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

from . import scenes
from .chromium import launch
from .clicking import DESKTOP, PHONE, forget, open_page, sign_in
from .stack import ROOT, Stack

SHEETS = ROOT / "build/screenshots"
DEVICES = {"phone": (PHONE | {"device_scale_factor": 1}, 6, 1.0), "desktop": (DESKTOP, 3, 0.5)}
# What to press on a table, for the states that no address leads to.
PRESSED = {
    "knight": ("five", "#card-knight-0"),
    "sum": ("two", "#card-2-0", "#card-3-0"),
    "explain": ("five", "#explain", "#card-dragon-0"),
    "talk": ("five", "#open-talk"),
    "leave-a-note": ("noted", "#open-talk"),
    "remind-me": ("planned", "#remind-me"),
    "planning": ("three", "#card-1-0"),
    "more-choices": ("lonely-room", "#more summary"),
    "options": ("five", "#open-orders"),
    "drawer": ("attacked", "#open-drawer"),
    "menu": ("five", ".menu summary"),
    "give-seat": ("lonely-room", ".spare"),
    "player": ("three", "[data-person] .who"),
    "other-device": ("five", ".menu summary", "#other-device"),
    "read-aloud": ("four", "#read-aloud:visible"),
    "close-up": ("crowded", "#card-potion-0", ".crowded:not(.bottom) .peek"),
}
README = {"desktop-dark-en": "knight", "phone-dark-ko": "knight", "phone-light-en": "won"}
# This browser has no voice, and without one there is no switch to show.
_VOICE = "speechSynthesis.getVoices = () => [{ lang: navigator.language, localService: true }]"
LANGUAGES = (os.environ.get("LANGUAGES") or "en ko").split()
Shot = tuple[str, Image.Image]


def show(page: Page, path: str, *pressed: str) -> None:
    page.goto(path)
    if page.locator("#felt").count():
        page.wait_for_selector("#prompt[data-given]", state="attached")
        page.keyboard.press("Escape")  # skips the show
    for selector in pressed:
        if page.locator(selector).count():
            page.locator(selector).first.click()
    page.evaluate("document.fonts.ready")


def shoot(page: Page, path: str, *pressed: str) -> Image.Image:
    show(page, path, *pressed)
    return Image.open(io.BytesIO(page.screenshot()))


def shots(page: Page, tables: dict[str, str], wanted: list[str]) -> Iterator[Shot]:
    states = {name: (tables[table], *pressed) for name, (table, *pressed) in PRESSED.items()}
    for reader, paths in (
        (None, scenes.PUBLIC | {"watching": tables["five"], "link": tables["friends-room"]}),
        ("newcomer", scenes.EMPTY),
        ("Owner", scenes.OWNERS),
        (scenes.READER, tables | states | scenes.PRIVATE),
    ):
        forget(page)
        if reader:
            sign_in(page, reader)
        for name, steps in paths.items():
            if not wanted or name in wanted:
                yield name, shoot(page, *([steps] if isinstance(steps, str) else steps))


def unscripted_shots(
    plain: Page, table: str, mails: dict[str, str], wanted: list[str]
) -> Iterator[Shot]:
    for name, html in mails.items():
        if not wanted or name in wanted:
            plain.set_content(html)
            yield name, Image.open(io.BytesIO(plain.screenshot()))
    if not wanted or "no-scripts" in wanted:
        sign_in(plain, scenes.READER)
        plain.goto(table)
        yield "no-scripts", Image.open(io.BytesIO(plain.screenshot()))


def contact_sheet(found: list[Shot], columns: int, scale: float) -> Image.Image:
    width, height = (round(side * scale) for side in found[0][1].size)
    rows = -(-len(found) // columns)
    sheet = Image.new("RGB", (columns * (width + 8), rows * (height + 22)), "white")
    for number, (name, picture) in enumerate(found):
        left, top = number % columns * (width + 8), number // columns * (height + 22)
        ImageDraw.Draw(sheet).text((left + 2, top + 4), name, "black")
        sheet.paste(picture.resize((width, height), Image.Resampling.LANCZOS), (left, top + 18))
    return sheet


def make_sheets(browser: Browser, site: Stack, tables: dict[str, str], wanted: list[str]) -> None:
    SHEETS.mkdir(parents=True, exist_ok=True)
    for kind, theme, language in product(DEVICES, ("dark", "light"), LANGUAGES):
        device, columns, scale = DEVICES[kind]
        options = {"color_scheme": theme, "locale": language, "reduced_motion": "reduce"}
        page = open_page(browser, site.url, device, **options)
        page.add_init_script(_VOICE)
        plain = open_page(browser, site.url, device, java_script_enabled=False, **options)
        found, name = list(shots(page, tables, wanted)), f"{kind}-{theme}-{language}"
        found += unscripted_shots(
            plain, tables["five"], scenes.mails(site, tables, language), wanted
        )
        page.context.close()
        plain.context.close()
        for number, start in enumerate(range(0, len(found), 12), 1):
            sheet = contact_sheet(found[start : start + 12], columns, scale)
            sheet.save(SHEETS / f"{name}-{number}.png")
        if name in README and README[name] in dict(found):
            dict(found)[README[name]].save(ROOT / f"docs/images/{name}.png", optimize=True)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        tables = scenes.fill(site)
        make_sheets(launch(playwright), site.serve(), tables, sys.argv[1:])
    print(f"The contact sheets are in {SHEETS}")
