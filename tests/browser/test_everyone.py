"""Every page, for every reader: WCAG by axe, targets of 44 pixels, and ten sizes of screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tools import scenes
from tools.clicking import DESKTOP, PHONE, sign_in
from tools.screenshots import PRESSED, show

pytestmark = [pytest.mark.stack, pytest.mark.browser]
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
# A queen in a crowded seat is reached through the seat's own button.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, summary, input, textarea")]
    .filter((e) => e.checkVisibility() && !e.matches(".skip, .crowded .queen") && getComputedStyle(e).display !== "inline")
    .filter((e) => { const box = e.closest("label") ?? e; return Math.min(box.offsetWidth, box.offsetHeight) < 43.5 })
    .map((e) => e.outerHTML.slice(0, 90))"""
SIZES = [(320, 568), (360, 640), (375, 553), (390, 664), (740, 360), (844, 390),
         (768, 1024), (1024, 768), (1366, 820), (1920, 1080)]  # fmt: skip
MISFITS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const name = (e) => e.id || e.closest("[id]").id + " " + e.className;
  const found = [], page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) found.push("the page scrolls");
  const shown = ".held, .bed, .pile, .queen .card, .name, .score, #bubble, #actions button, .curtain button, .open-hand, .masthead .tool";
  for (const e of all(shown)) {
    const box = e.getBoundingClientRect();
    if (box.left < -0.5 || box.top < 0 || box.right > innerWidth + 0.5 || box.bottom > innerHeight + 0.5) found.push(`${name(e)} is cut`);
  }
  for (const e of all(".held, .bed, .pile, .seat:not(.crowded) .queen, .peek, #actions button, #bubble button, .curtain button")) {
    const box = e.getBoundingClientRect(), [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const points = e.matches(".held") ? [[0, 0]] : [[0, 0], [0, 17], [0, -17], [17, 0], [-17, 0]];
    if (!points.every(([dx, dy]) => e.contains(document.elementFromPoint(x + dx, y + dy)))) found.push(`${name(e)} is covered`);
  }
  const prompt = document.getElementById("prompt");
  if (prompt.scrollHeight > prompt.parentElement.clientHeight + 1) found.push("the prompt is cut");
  return found;
}"""


@pytest.fixture(scope="module")
def tables(site):
    return scenes.fill(site)


def faults(page):
    found = [
        (v["id"], v["nodes"][0]["html"][:120])
        for v in Axe().run(page, options=WCAG).response["violations"]
    ]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("scrolls sideways")
    return found + page.evaluate(SMALL_TARGETS)


@pytest.mark.parametrize(
    ("theme", "device"), [("light", PHONE), ("dark", DESKTOP)], ids=["light phone", "dark desktop"]
)
def test_no_page_breaks_wcag_or_has_a_small_target(visit, tables, console, theme, device):
    page, found = visit(device=device, color_scheme=theme, reduced_motion="reduce"), {}
    for name, path in (
        scenes.PUBLIC | {"watching": tables["five"], "link": tables["friends-room"]}
    ).items():
        show(page, path)
        found[name] = faults(page)
    sign_in(page, "Owner")
    for name, path in scenes.OWNERS.items():
        show(page, path)
        found[name] = faults(page)
    page.context.clear_cookies()
    sign_in(page, scenes.READER)
    long_names = {"long replay": f"{tables['lost-of-five']}replay/?ply=9&seat=1"}
    for name, path in (scenes.PRIVATE | tables | long_names).items():
        show(page, path)
        found[name] = faults(page)
    for name, (table, *pressed) in PRESSED.items():
        show(page, tables[table], *pressed)
        found[name] = faults(page)
    assert {name: problems for name, problems in found.items() if problems} == {}
    console[:] = [error for error in console if "404" not in error]


@pytest.mark.parametrize("locale", ["en", "ko"])
def test_the_table_fits_ten_screens_with_no_scrolling(visit, tables, locale):
    page, found = visit(locale=locale, reduced_motion="reduce"), {}
    sign_in(page, scenes.READER)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for table, *pressed in (
            ("attacked",),
            ("two",),
            ("three",),
            ("four",),
            ("deluxe", "#card-knight-0"),
            ("curtain",),
            ("planned",),
            ("sofa-waits",),
            ("open-hands",),
            ("three-hoards",),
            ("crowded", "#card-potion-0"),
        ):
            show(page, tables[table], *pressed)
            found[width, height, table] = page.evaluate(MISFITS) + page.evaluate(SMALL_TARGETS)
        assert [page.locator(each).count() for each in (".held", ".bed", ".queen")] == [5, 12, 10]
    assert {where: problems for where, problems in found.items() if problems} == {}
