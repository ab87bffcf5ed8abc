"""`python -m tools.art` writes the sprite, the scenery, the app's icons and docs/images/cards.png."""

from playwright.sync_api import sync_playwright

from tools.chromium import launch

from .scenery import SCENERY
from .sprite import CARDS, STATIC, sprite


def picture(name: str, view: str, style: str) -> str:
    return f'<svg viewBox="{view}" style="{style}"><use href="#{name}"/></svg>'


(STATIC / "art.svg").write_text(sprite())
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
    for size in (192, 512):
        page.set_viewport_size({"width": size, "height": size})
        page.set_content(defs + picture("moon", "0 3 100 100", "display:block"))
        page.screenshot(path=STATIC / f"icon-{size}.png")
