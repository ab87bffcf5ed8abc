"""Every page, for every reader: WCAG by axe, targets of 44 pixels, and ten sizes of screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.fitting import SMALL_TARGETS, misfits
from tools import scenes
from tools.clicking import DESKTOP, PHONE, forget, sign_in
from tools.screenshots import PRESSED, show

pytestmark = [pytest.mark.stack, pytest.mark.browser]
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
# Only these cross from the browser, since axe's whole report takes long to.
VIOLATIONS = """async (options) => (await axe.run(options)).violations
    .map((violation) => [violation.id, violation.nodes[0].html.slice(0, 120)])"""
# axe cannot judge words on the quilt, which is no ancestor of theirs.
DARK_ON_THE_QUILT = """() => {
  const quilt = document.querySelector(".quilt")?.getBoundingClientRect();
  const colour = (e, name) => getComputedStyle(e)[name].match(/[\\d.]+/g).map(Number);
  const isBacked = (e) => e !== document.body && ((colour(e, "backgroundColor")[3] ?? 1) > 0.7 || isBacked(e.parentElement));
  const hasWords = (e) => [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  return [...document.querySelectorAll(".felt *, .seats *")].filter((e) => {
    const { x, y, width, height } = e.getBoundingClientRect();
    const isOnIt = x + width > quilt.left && x < quilt.right && y + height > quilt.top && y < quilt.bottom;
    return isOnIt && width > 2 && hasWords(e) && !e.closest(".sr") && colour(e, "color")[1] < 128 && !isBacked(e);
  }).map((e) => `${e.textContent.trim()} is dark on the quilt`);
}"""


@pytest.fixture(scope="module")
def tables(site):
    return scenes.fill(site)


def faults(page):
    found = page.evaluate(VIOLATIONS, WCAG)
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("scrolls sideways")
    return found + page.evaluate(SMALL_TARGETS) + page.evaluate(DARK_ON_THE_QUILT)


@pytest.mark.parametrize(
    ("theme", "device"), [("light", PHONE), ("dark", DESKTOP)], ids=["light phone", "dark desktop"]
)
def test_no_page_breaks_wcag_or_has_a_small_target(visit, tables, console, theme, device):
    page, found = visit(device=device, color_scheme=theme, reduced_motion="reduce"), {}
    page.add_init_script(Axe().axe_script)
    for name, path in (
        scenes.PUBLIC | {"watching": tables["five"], "link": tables["friends-room"]}
    ).items():
        show(page, path)
        found[name] = faults(page)
    sign_in(page, "Owner")
    for name, path in scenes.OWNERS.items():
        show(page, path)
        found[name] = faults(page)
    forget(page)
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
def test_crowded_tables_with_the_longest_names_fit_ten_screens(visit, tables, locale):
    page, found = visit(locale=locale, reduced_motion="reduce"), {}
    sign_in(page, scenes.READER)
    for table, *pressed in (
        ("attacked",),
        ("two",),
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
        found[table] = misfits(page, whole_names=False)
    assert [page.locator(each).count() for each in (".held", ".bed", ".queen")] == [5, 12, 10]
    assert {where: problems for where, problems in found.items() if problems} == {}
