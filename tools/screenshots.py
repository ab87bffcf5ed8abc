"""`python -m tools.screenshots` retakes the README's pictures from a running site."""

import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from .chromium import launch
from .clicking import DESKTOP, PHONE, is_over, open_page, play_a_move, sign_up
from .stack import ROOT, Stack

SHOTS = [
    ("desktop", "Grandma", DESKTOP, {}),
    (
        "phone",
        "민지",
        PHONE | {"device_scale_factor": 1.5},
        {"color_scheme": "dark", "locale": "ko"},
    ),
]


def reach_a_lively_turn(page: Page) -> None:
    while True:
        page.goto("/")
        page.check("[name=bots][value='4']")
        page.click("[name=level][value=easy]")
        while not is_over(page):
            page.wait_for_selector("#move, #result")
            if (
                page.locator(".queen").count() >= 6
                and page.locator("#card-knight-0.playable").count()
            ):
                page.click("#card-knight-0")
                return
            play_a_move(page, page.click)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        site.serve()
        for name, player, device, options in SHOTS:
            page = open_page(browser, site.url, device, reduced_motion="reduce", **options)
            sign_up(page, player)
            reach_a_lively_turn(page)
            page.screenshot(path=ROOT / f"docs/images/{name}.png")
