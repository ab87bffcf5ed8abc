"""`python -m tools.strips [NAME…]` films each moment of the show as a strip of frames, in build/strips/.

The name `readme` retakes the README's moving picture.
"""

import base64
import io
import json
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Error, Page, sync_playwright

from .chromium import launch
from .clicking import DESKTOP, PHONE, open_page, sign_in
from .screenshots import contact_sheet
from .stack import ROOT, Stack

STRIPS = ROOT / "build/strips"
DEVICES = {"phone": (PHONE | {"device_scale_factor": 1}, 8, 0.6), "desktop": (DESKTOP, 4, 0.35)}
FRAMES, SLOWER = 16, 3
# Dad's hand, the watcher's hand, the top of the draw pile, and the moves.
MOMENTS = {
    "wake": ("king", "", "", ["king 3"]),
    "rose": ("king", "", "", ["king 1", "wake 3"]),
    "quarrel": ("king", "", "", ["king 2"]),
    "knight": ("knight", "", "", ["knight moon"]),
    "dragon": ("knight", "dragon", "", ["knight moon"]),
    "potion": ("potion", "", "", ["potion moon 12"]),
    "wand": ("potion", "wand", "", ["potion moon 12"]),
    "jester": ("jester", "", "5", ["jester"]),
    "jester-again": ("jester", "", "king", ["jester"]),
    "pair": ("6 6", "", "", ["discard 6 6"]),
    "sum": ("2 3 4 9", "", "", ["discard 2 3 4 9"]),
}
_STAGE = """
import json
from tests.helpers import *
from tests.positions import position
dad, mia = make_user("Dad", avatar="king-2"), make_user("Mia", avatar="ladybug", chose_reminders=True)
paths, beds = {}, {1: "rose", 2: "dog", 3: "peacock"}
for name, (his, hers, draw, moves) in MOMENTS.items():
    state = position(his, hers, awake=["cat", "moon cake"], beds=beds, draw=draw)
    game = start_game(dad, mia, state=state)
    for notation in moves:
        game = move(game, notation)
    paths[name] = url(game)
state = position("king 2 3 5 dragon", "knight", awake=["cake", "cat"], beds=beds)
print(json.dumps(paths | {"readme": url(start_game(mia, bots=["baseline"], state=state))}))
"""
# The page's time runs slower, so that a busy machine still catches every frame.
_SLOW_MOTION = """
const [now, later, animate] = [performance.now.bind(performance), setTimeout, Element.prototype.animate];
performance.now = () => now() / SLOWER;
window.setTimeout = (then, ms = 0) => later(then, ms * SLOWER);
Element.prototype.animate = function (...given) {
  return Object.assign(animate.apply(this, given), { playbackRate: 1 / SLOWER });
};
""".replace("SLOWER", str(SLOWER))
# A table that was seen before its first move shows the moves, and not the deal.
SEEN_THE_DEAL = """localStorage.shown = JSON.stringify([[location.pathname.split("/")[2], 0]]);"""
_AT_REST = "body:not(.opening) #live:not(.showing, .sending)"


def stage(site: Stack) -> dict[str, str]:
    """Returns the path of a table for each moment. Mia has yet to see its moves."""
    return dict(json.loads(site.python(_STAGE.replace("MOMENTS", repr(MOMENTS)))))


def film(page: Page, act: Callable[[], object]) -> Callable[[int], list[tuple[float, Image.Image]]]:
    """Returns what cuts the film into that many frames, each with its second."""
    camera, shot = page.context.new_cdp_session(page), []

    def keep(frame: dict[str, Any]) -> None:
        shot.append((frame["metadata"]["timestamp"] / SLOWER, frame["data"]))
        with suppress(Error):  # the last frame may arrive as the browser closes
            camera.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    camera.on("Page.screencastFrame", keep)
    camera.send("Page.startScreencast", {"format": "jpeg", "quality": 92})
    act()
    camera.send("Page.stopScreencast")

    def cut(count: int) -> list[tuple[float, Image.Image]]:
        start, length = shot[0][0], shot[-1][0] - shot[0][0]
        seconds = [length * number / (count - 1) for number in range(count)]
        nearest = (min(shot, key=lambda frame: abs(frame[0] - start - at))[1] for at in seconds)
        pictures = (Image.open(io.BytesIO(base64.b64decode(data))) for data in nearest)
        return list(zip(seconds, pictures, strict=True))

    return cut


def _watcher(browser: Browser, site: Stack, device: object) -> Page:
    page = open_page(browser, site.url, device, color_scheme="dark")
    sign_in(page, "Mia")
    page.add_init_script(_SLOW_MOTION + SEEN_THE_DEAL)
    return page


def make_strips(browser: Browser, site: Stack, tables: dict[str, str]) -> None:
    STRIPS.mkdir(parents=True, exist_ok=True)
    for kind, (device, columns, scale) in DEVICES.items():
        page = _watcher(browser, site, device)
        for name, path in tables.items():
            page.goto(path, wait_until="commit")
            page.wait_for_selector(".showing")
            frames = film(page, lambda: page.wait_for_selector(_AT_REST))(FRAMES)  # noqa: B023
            shots = [(f"{second:.2f} s", picture) for second, picture in frames]
            contact_sheet(shots, columns, scale).save(STRIPS / f"{name}-{kind}.png")


def make_moving_picture(browser: Browser, site: Stack, path: str) -> None:
    page = _watcher(browser, site, {"viewport": {"width": 880, "height": 600}})
    page.goto(path)
    page.wait_for_selector(_AT_REST)
    page.wait_for_timeout(500)

    def play() -> None:
        for step in ("#card-king-0", "#bed-3"):
            page.wait_for_timeout(700 * SLOWER)
            page.click(step)
        page.wait_for_selector("#live[data-ply='3']")
        page.wait_for_selector(_AT_REST)
        page.wait_for_timeout(900 * SLOWER)

    seconds, (first, *rest) = zip(*film(page, play)(90), strict=True)
    target = ROOT / "docs/images/a-turn.webp"
    first.save(
        target, save_all=True, append_images=rest, duration=round(seconds[1] * 1000), quality=60
    )


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        paths, browser = stage(site.serve()), launch(playwright)
        wanted = sys.argv[1:] or list(MOMENTS)
        make_strips(browser, site, {name: paths[name] for name in wanted if name in MOMENTS})
        if "readme" in wanted:
            make_moving_picture(browser, site, paths["readme"])
    print(f"The strips are in {STRIPS}")
