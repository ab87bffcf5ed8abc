"""`python -m tools.art` writes the sprite, the scenery, the app's pictures and docs/images/cards.png."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tools.chromium import launch

from .badges import BADGES
from .moments import MOMENTS
from .scenery import SCENERY
from .sprite import CARDS, STATIC, sprite


def picture(name: str, view: str, style: str) -> str:
    return f'<svg viewBox="{view}" style="{style}"><use href="#{name}"/></svg>'


def invitation() -> str:
    """What a chat app shows beside a table's link. The middle makes a square picture too."""
    card = "position:absolute;left:475px;top:105px;width:230px;border:10px solid #fffdf7;border-radius:24px;box-shadow:0 8px 24px #0008;transform-origin:50% 290%"
    fan = {"starfish": -24, "cat": -12, "peacock": 24, "moon": 12, "heart": 0}
    cards = (
        picture(q, "0 0 100 140", f"{card};transform:rotate({turn}deg)") for q, turn in fan.items()
    )
    sky = "position:fixed;inset:0;background:radial-gradient(at 50% 0,#46308f,#150e36)"
    stars = SCENERY["stars"].replace("<svg ", '<svg style="width:1200px;height:auto" ', 1)
    return f'<div style="{sky}">{stars}{"".join(cards)}</div>'


(STATIC / "art.svg").write_text(sprite())
(STATIC / "badges.svg").write_text(sprite(BADGES))
(STATIC / "moments.svg").write_text(sprite(MOMENTS))
(STATIC / "scenery").mkdir(exist_ok=True)
for name, drawing in SCENERY.items():
    (STATIC / f"scenery/{name}.svg").write_text(drawing)
defs = f'<body style="margin:0;background:#fbf3e4"><div style="height:0">{sprite()}</div>'
with sync_playwright() as playwright:
    page = launch(playwright).new_page(viewport={"width": 1330, "height": 600})
    cards = [
        picture(name, "0 0 100 140", "width:120px;margin:6px;border-radius:10px") for name in CARDS
    ]
    thumbs = [
        picture(name, "8 8 84 84", "width:36px;margin:4px;border-radius:50%")
        for name in CARDS
        if "number" not in name
    ]
    page.set_content(defs + "".join(cards) + "<br>" + "".join(thumbs))
    page.screenshot(path=STATIC.parents[2] / "docs/images/cards.png", full_page=True)
    page.set_viewport_size({"width": 1200, "height": 630})
    page.set_content(defs + invitation())
    page.screenshot(path=STATIC / "invitation.jpg", quality=85)
    for size, colours in ((68, 32), (192, 64), (512, 64)):  # every page loads the first
        page.set_viewport_size({"width": size, "height": size})
        page.set_content(defs + picture("moon", "0 3 100 100", "display:block"))
        icon = Image.open(io.BytesIO(page.screenshot()))
        icon.quantize(colours).save(STATIC / f"icon-{size}.png", optimize=True)
